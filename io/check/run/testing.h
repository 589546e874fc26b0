#pragma once

#include <optional>
#include <vector>

#include "io/check/explain/explain.h"

namespace platemaze::internal {

struct FailedTest {
  std::uint64_t test;           // counted from 1, over all shards
  std::vector<Puzzle> puzzles;  // one, unless it fails only after others in a batch
  RunResult outcome;
};

// Runs the shard's part of the plan's tests and then hunts, up to the first failure in test order. Keeps
// the result's `tests_run` up to date, and fills in `passed` if all pass.
std::optional<FailedTest> run_tests(const Solver& solver, const CheckPlan& plan, int threads,
                                    SolverResult& result);

}  // namespace platemaze::internal
