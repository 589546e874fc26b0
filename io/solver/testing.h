#pragma once

#include <functional>
#include <map>
#include <variant>
#include <vector>

#include "engine/generate/suites.h"
#include "engine/parallel/shard.h"
#include "io/solver/judging.h"

namespace platemaze::internal {

struct TestPlan {
  std::vector<Puzzle> puzzles;
  double hunt_seconds = 0;  // for each solver, after the tests
  std::uint64_t seed = 0;
  Shard shard;
  std::size_t batch_size = 1;
  bool all_tests = false;  // and not just up to the first failure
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

struct TestResult {
  std::uint64_t test = 0;  // counted from 1, over all shards
  Verdict verdict = Verdict::kAC;
  Answer expected = kNoPath;
  std::string got;  // printable
  double seconds = 0;
  TestKind kind = TestKind::kTwelve;
};

// What has been done so far, which is kept up to date in case of an interruption.
struct TestLog {
  std::uint64_t tests_run = 0;
  std::vector<TestResult> results;  // in order, and only for all_tests
};

// How many of the plan's tests are its shard's: every N-th, so that each shard meets the most revealing
// early.
std::uint64_t tests_in_shard(const TestPlan& plan);
std::uint64_t index_of_test(const TestPlan& plan, std::uint64_t place_in_shard);

// Runs the shard's tests, and then hunts if they all pass. Gives the first failure in test order.
std::variant<Passed, FailedTest> run_tests(const Judge& judge, const TestPlan& plan, TestLog& log);

}  // namespace platemaze::internal
