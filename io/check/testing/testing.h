#pragma once

#include <functional>
#include <map>
#include <optional>
#include <variant>
#include <vector>

#include "engine/core/function_ref.h"
#include "engine/generate/suites.h"
#include "engine/parallel/shard.h"
#include "io/check/testing/judge.h"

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

// A hunt tries new puzzles on each solver that has passed its tests, until either limit is reached.
struct HuntPlan {
  double seconds = 0;
  std::uint64_t count = UINT64_MAX;
  std::uint64_t seed = 0;
  std::optional<Recipe> only;
  bool feeds_streams = false;  // and not just batches like those of the tests
};

struct TestPlan {
  std::vector<TestStream> streams;  // saved or replayed, which go first
  std::vector<Puzzle> puzzles;
  // If those are a user's own streams: the length of each, which is given whole to one process.
  std::vector<std::size_t> stream_lengths;
  HuntPlan hunt;
  Shard shard;
  std::size_t batch_size = 1;
  bool all_tests = false;  // and not just up to the first failure
  int threads = 1;
  std::function<void(std::size_t puzzles)> on_progress = [](std::size_t /*puzzles*/) {};  // from any thread
};

// It takes memory to tell puzzles apart, so a hunt stops counting them here.
constexpr std::uint64_t kMostDistinctInHunt = 100'000;

struct Passed {
  std::uint64_t distinct = 0;
  std::map<Answer, std::uint64_t> answers;
  // Of the slowest process: its first test, how many it had, and its time.
  std::uint64_t slowest_test = 0;
  std::uint64_t slowest_puzzles = 1;
  double slowest_seconds = 0;
};

struct FailedTest {
  std::uint64_t test = 0;  // counted from 1, over all shards
  TestStream stream;       // all that its process got
  RunResult outcome;
  std::optional<double> pace;  // as for a StreamRun

  // Gives the index of the test in its stream. After a crash or a hang, the fault may lie further on.
  [[nodiscard]] std::uint64_t index() const { return std::min(outcome.right, stream.size() - 1); }
};

struct TestResult {
  std::uint64_t test = 0;  // counted from 1, over all shards
  Verdict verdict = Verdict::kAC;
  Answer expected = kNoPath;
  std::string got;  // printable
  double seconds = 0;
  TestKind kind = TestKind::kTwelve;
};

struct Hunted {
  std::uint64_t puzzles = 0;
  double seconds = 0;
  double solver_seconds = 0;  // of CPU time
};

// A stream that a solver failed only for its length.
struct Excused {
  std::uint64_t puzzles = 0;
  std::string detail;  // the limit that it passed
};

// What has been done so far, which is kept up to date in case of an interruption.
struct TestLog {
  std::uint64_t tests_run = 0;
  std::vector<TestResult> results;  // in order, and only for all_tests
  double solver_seconds = 0;        // of CPU time, in a hunt
  std::optional<Hunted> hunted;
  std::vector<Excused> excused;
};

// How many of the plan's tests are its shard's: every N-th, so that each shard meets the most revealing
// early.
std::uint64_t tests_in_shard(const TestPlan& plan);
std::uint64_t index_of_test(const TestPlan& plan, std::uint64_t place_in_shard);

// Runs the shard's tests, and then hunts if they all pass. Gives the first failure in test order.
std::variant<Passed, FailedTest> run_tests(const Judge& judge, const TestPlan& plan, TestLog& log);

}  // namespace platemaze::internal
