#pragma once

#include <optional>
#include <string>

#include "io/solver/testing.h"

namespace platemaze::internal {

// A C or C++ solver, built again with the address and undefined-behaviour sanitizers.
class Sanitized {
 public:
  static bool is_possible(const Solver& solver) {
    return solver.language() != nullptr && solver.language()->takes_gcc_options;
  }

  // Throws SystemError if it cannot be built so.
  explicit Sanitized(const Judge& judge);

  // RE, with what went wrong as its `detail`, if a sanitizer objects. Otherwise AC, whatever the solver does.
  struct Result {
    RunResult run;
    std::optional<std::string> line;  // of the solver's own source
  };
  [[nodiscard]] Result run(std::span<const Puzzle> puzzles, const IsCancelled& is_cancelled = {}) const;

  // The first of the shard's tests that a sanitizer objects to.
  [[nodiscard]] std::optional<FailedTest> run_tests(const TestPlan& plan) const;

 private:
  Solver solver_;
  Judge judge_;
};

}  // namespace platemaze::internal
