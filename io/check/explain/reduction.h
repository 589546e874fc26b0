#pragma once

#include "io/check/testing/testing.h"

namespace platemaze::internal {

enum class FailureKind {
  kPuzzle,    // one puzzle shows it
  kHistory,   // it needs certain other puzzles in the same process
  kPosition,  // it needs a place in the stream, or a pipe
  kFlaky,     // the same input does not always show it
};
constexpr auto names_of(FailureKind /*any*/) {
  return std::to_array<std::string_view>({"puzzle", "history", "position", "flaky"});
}

// A stream's failure, cut down.
struct Reduction {
  FailureKind kind = FailureKind::kHistory;
  TestStream stream;
  RunResult run;
  std::uint64_t index = 0;           // of the puzzle that it fails
  std::uint64_t original_index = 0;  // the same in the stream that first failed
  std::uint64_t fillers = 0;         // puzzles that are there only to take up room
  std::uint64_t distance = 0;        // back to the one other puzzle that it needs, if that is so
  bool needs_pipe = false;
  bool needs_many = false;  // no small set of the other puzzles is enough
  bool ran_out = false;     // of budget
  std::uint64_t shrink_runs = 0;
  std::uint64_t runs = 1;  // of this very stream
  std::uint64_t failures = 1;
};

struct ReductionBudget {
  std::uint64_t runs;
  double seconds;           // for shrinking
  double seconds_if_flaky;  // for seeing how often it fails
};

// Finds a failure's kind by experiment, and the least stream that shows it. `found` starts as the whole
// failure, and is cut down in place, so that an interruption keeps whatever is known by then.
void reduce(const Judge& judge, const TestPlan& plan, ReductionBudget budget, std::optional<double> pace,
            Reduction& found);

// What was seen, in sentences. It is for any kind but kPuzzle.
std::string describe(const Reduction& found, Batching batching);

}  // namespace platemaze::internal
