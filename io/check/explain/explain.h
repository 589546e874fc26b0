#pragma once

#include <functional>
#include <vector>

#include "io/check/submit/solver.h"

namespace platemaze::internal {

struct CheckPlan {
  std::vector<Puzzle> tests;
  double hunt_seconds = 0;  // for each solver, after the tests
  std::uint64_t seed = 0;
  Shard shard;
  std::uint64_t shrink_budget = 500;
  RunOptions run;
  Arguments replay_options;
  std::function<void(std::size_t puzzles)> on_progress = [](std::size_t /*puzzles*/) {};  // from any thread
};

// Compiles and tests one solver, and explains its first failure. Whatever goes wrong, an interruption
// too, ends up in the result.
SolverResult examine(const Submission& submission, const CheckPlan& plan, Supervisor& supervisor);

}  // namespace platemaze::internal
