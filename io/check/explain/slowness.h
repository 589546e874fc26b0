#pragma once

#include <optional>
#include <string>

#include "io/check/experiments/trial_runner.h"
#include "io/check/testing/testing.h"

// What can be said of a solver that ran out of time.
namespace platemaze::internal {

// A test that timed out is run once more, with this many times the limit.
constexpr double kRetryTimeFactor = 5;

// How far over the limit that run was, and whether its answer was right.
std::string describe_longer_run(const RunResult& run, const Solver& solver);

// Runs the tests that are not of the slow kind, cheapest first, and gives the first that it answers wrongly.
// Those before the failed test have passed, and are not run again.
struct CheapTests {
  std::optional<Puzzle> wrong;
  std::size_t count = 0;
  std::size_t right = 0;
  std::size_t too_slow = 0;
};
CheapTests run_cheap_tests(TrialRunner& runner, const TestPlan& plan, std::uint64_t failed_test);

std::string describe_cheap_tests(const CheapTests& tests, const Puzzle& timed_out);

}  // namespace platemaze::internal
