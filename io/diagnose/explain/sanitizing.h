#pragma once

#include <vector>

#include "io/solver/judge.h"

namespace platemaze::internal {

enum class Sanitizer {
  kMemory,  // the address and undefined-behaviour sanitizers
  kThreads,
};

// Those that can test this solver, which must be compiled. They are for C and C++.
std::vector<Sanitizer> sanitizers_for(const Judge& judge);

// A solver that is built again with a sanitizer.
class Sanitized {
 public:
  // Throws SystemError if it cannot be built so.
  Sanitized(const Judge& judge, Sanitizer sanitizer);

  // It gives RE, with what went wrong as the `detail`, if the sanitizer objects. Otherwise it gives AC,
  // whatever the solver does.
  [[nodiscard]] const Judge& judge() const { return judge_; }
  [[nodiscard]] Sanitizer sanitizer() const { return sanitizer_; }

 private:
  Sanitizer sanitizer_;
  Solver solver_;
  Judge judge_;
};

}  // namespace platemaze::internal
