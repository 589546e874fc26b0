#include "io/solver/testing.h"

#include <map>
#include <set>

#include "engine/core/stopwatch.h"
#include "engine/generate/families.h"
#include "engine/parallel/find_first.h"
#include "engine/search/solve.h"
#include "io/solver/batches.h"

namespace platemaze::internal {
namespace {

Puzzle hunted_puzzle(std::uint64_t seed, std::uint64_t index) {
  return Generator({.family = static_cast<Family>(index % kFamilyNames.size()), .seed = seed}).puzzle(index);
}

// A batch is what one process gets: one of the shard's tests, or with --batch several.
class TestRun {
 public:
  TestRun(const Judge& judge, const TestPlan& plan, TestLog& log) : judge_(judge), plan_(plan), log_(log) {}

  std::variant<Passed, FailedTest> run() {
    const std::vector<Puzzle>& tests = plan_.puzzles;
    run_batches(0, plan_.all_tests, [&](std::uint64_t index) {
      return index < tests.size() ? std::optional(tests[index]) : std::nullopt;
    });
    std::ranges::sort(log_.results, {}, &TestResult::test);
    const Stopwatch hunt;
    if (!failure_ && plan_.hunt_seconds > 0) {
      run_batches(tests.size(), false, [&](std::uint64_t index) {
        return hunt.seconds() < plan_.hunt_seconds ? std::optional(hunted_puzzle(plan_.seed, index))
                                                   : std::nullopt;
      });
    }
    if (failure_) return *failure_;
    passed_.distinct = seen_.size();
    return passed_;
  }

 private:
  using PuzzleAt = FunctionRef<std::optional<Puzzle>(std::uint64_t index)>;

  // Runs batches until one is empty, or unless all are wanted, until one fails.
  void run_batches(std::uint64_t tests_before, bool wants_all, PuzzleAt puzzle_at) {
    const std::uint64_t run_before = log_.tests_run;
    find_first(UINT64_MAX, plan_.threads, [&](std::uint64_t turn, const IsCancelled& is_cancelled) {
      const std::uint64_t first = turn * plan_.batch_size;
      std::vector<Puzzle> batch;
      for (std::optional<Puzzle> next;
           batch.size() < plan_.batch_size && (next = puzzle_at(index_of_test(plan_, first + batch.size())));)
        batch.push_back(*next);
      if (batch.empty()) return true;
      const std::vector<TestOutcome> outcomes =
          judge_batch(batch.size(), judge_.solver.limits().seconds, wants_all,
                      [&](std::size_t from, std::size_t count, std::optional<double> seconds) {
                        return judge_.run(std::span(batch).subspan(from, count), is_cancelled, seconds);
                      });
      if (is_cancelled()) return false;
      plan_.on_progress(outcomes.size());
      const std::scoped_lock lock(mutex_);
      for (std::size_t i = 0; i < outcomes.size(); ++i) {
        record(tests_before + index_of_test(plan_, first + i) + 1,
               std::span(batch).subspan(i - outcomes[i].run_up, outcomes[i].run_up + 1), outcomes[i].run,
               wants_all);
      }
      return !wants_all && outcomes.back().run.verdict != Verdict::kAC;
    });
    if (failure_ && !wants_all)
      log_.tests_run = run_before + (failure_->test - tests_before - 1) / plan_.shard.count + 1;
  }

  // The test's puzzle is the last of these.
  void record(std::uint64_t test, std::span<const Puzzle> puzzles, const RunResult& run, bool keeps_result) {
    const Answer answer = solve(puzzles.back());
    const bool passes = run.verdict == Verdict::kAC;
    ++log_.tests_run;
    if (keeps_result)
      log_.results.push_back({test, run.verdict, answer, passes ? std::to_string(answer) : run.output,
                              run.seconds, kind_of(puzzles.back())});
    if (!passes) {
      if (!failure_ || test < failure_->test) failure_ = {test, {puzzles.begin(), puzzles.end()}, run};
      return;
    }
    if (seen_.insert(puzzles.back()).second) ++passed_.answers[answer];
    if (passed_.slowest_test == 0 || run.seconds > passed_.slowest_seconds) {
      passed_.slowest_seconds = run.seconds;
      passed_.slowest_test = test;
    }
  }

  const Judge& judge_;
  const TestPlan& plan_;
  TestLog& log_;
  std::mutex mutex_;
  std::optional<FailedTest> failure_;  // the earliest so far
  std::set<Puzzle> seen_;
  Passed passed_;
};

}  // namespace

std::uint64_t tests_in_shard(const TestPlan& plan) {
  return (plan.puzzles.size() + plan.shard.count - plan.shard.number) / plan.shard.count;
}

std::uint64_t index_of_test(const TestPlan& plan, std::uint64_t place_in_shard) {
  return place_in_shard * plan.shard.count + plan.shard.number - 1;
}

std::variant<Passed, FailedTest> run_tests(const Judge& judge, const TestPlan& plan, TestLog& log) {
  return TestRun(judge, plan, log).run();
}

}  // namespace platemaze::internal
