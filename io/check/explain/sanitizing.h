#pragma once

#include <vector>

#include "io/check/testing/judge.h"

namespace platemaze::internal {

enum class Sanitizer {
  kMemory,  // the address and undefined-behaviour sanitizers
  kThreads,
};

// Lists the sanitizers that can test this solver, which must have been compiled. They are for C and C++.
std::vector<Sanitizer> sanitizers_for(const Judge& judge);

// This error is for a run under a sanitizer that failed with no report from it, and so shows nothing.
SystemError unfinished_error(const RunResult& run);

// A solver that is built again with a sanitizer.
class SanitizedSolver {
 public:
  // Throws SystemError if it cannot be built so.
  SanitizedSolver(const Judge& judge, Sanitizer sanitizer);

  // It gives RE, with what went wrong as the `detail`, if the sanitizer reports a fault. The answers do not
  // matter.
  [[nodiscard]] const Judge& judge() const { return judge_; }
  [[nodiscard]] Sanitizer sanitizer() const { return sanitizer_; }

  // What the solver uses that would make this sanitizer report faults in correct code, if anything.
  [[nodiscard]] std::optional<std::string_view> unsupported_feature() const;

 private:
  const Solver& plain_;
  Sanitizer sanitizer_;
  Solver solver_;
  Judge judge_;
};

}  // namespace platemaze::internal
