#pragma once

#include <functional>
#include <map>
#include <variant>
#include <vector>

#include "engine/parallel/shard.h"
#include "io/check/run/judging.h"

namespace platemaze::internal {

struct TestPlan {
  std::vector<Puzzle> puzzles;
  double hunt_seconds = 0;  // for each solver, after the tests
  std::uint64_t seed = 0;
  Shard shard;
  int threads = 1;
  std::function<void(std::size_t puzzles)> on_progress = [](std::size_t /*puzzles*/) {};  // from any thread
};

struct Passed {
  std::uint64_t distinct = 0;
  std::map<Answer, std::uint64_t> answers;
  std::uint64_t slowest_test = 0;
  double slowest_seconds = 0;
};

struct FailedTest {
  std::uint64_t test;           // counted from 1, over all shards
  std::vector<Puzzle> puzzles;  // one, unless it fails only after others in a batch
  RunResult outcome;
};

// Runs the shard's part of the plan's tests and then hunts, up to the first failure in test order. Keeps
// `tests_run` up to date, in case it is interrupted.
std::variant<Passed, FailedTest> run_tests(const Judge& judge, const TestPlan& plan,
                                           std::uint64_t& tests_run);

}  // namespace platemaze::internal
