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

// For a run under a sanitizer that failed with no objection from it, and so shows nothing.
SystemError unfinished_error(const RunResult& run);

// A solver that is built again with a sanitizer.
class Sanitized {
 public:
  // Throws SystemError if it cannot be built so.
  Sanitized(const Judge& judge, Sanitizer sanitizer);

  // It gives RE, with what went wrong as the `detail`, if the sanitizer objects. The answers do not matter.
  [[nodiscard]] const Judge& judge() const { return judge_; }
  [[nodiscard]] Sanitizer sanitizer() const { return sanitizer_; }

  // What the solver uses that would make this sanitizer object to right code, if anything.
  [[nodiscard]] std::optional<std::string_view> blind_spot() const;

 private:
  const Solver& plain_;
  Sanitizer sanitizer_;
  Solver solver_;
  Judge judge_;
};

}  // namespace platemaze::internal
