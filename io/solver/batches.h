#pragma once

#include <optional>
#include <vector>

#include "engine/core/function_ref.h"
#include "io/solver/judging.h"

namespace platemaze::internal {

// Runs some of a batch's tests in one process, with so much CPU time or else the usual.
using RunPart = FunctionRef<RunResult(std::size_t first, std::size_t count, std::optional<double> seconds)>;

// What became of one test of a batch.
struct TestOutcome {
  RunResult run;
  bool passes_alone = false;  // so the run is that of the whole batch, which went wrong here or later
};

// Runs a batch, and finds which tests are to blame if it fails. Gives an outcome for each test in order: for
// all of them, or up to the first failure. All are AC only if the whole batch passed in one process.
std::vector<TestOutcome> judge_batch(std::size_t size, double seconds_for_one, bool wants_all, RunPart run);

}  // namespace platemaze::internal
