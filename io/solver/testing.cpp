#include "io/solver/testing.h"

#include <map>
#include <set>

#include "engine/core/stopwatch.h"
#include "engine/parallel/find_first.h"
#include "engine/search/solve.h"
#include "io/solver/batches.h"
#include "io/solver/hunt.h"

namespace platemaze::internal {
namespace {

// A batch is what one process gets: one of the shard's tests, or with --batch several.
class TestRun {
 public:
  TestRun(const Judge& judge, const TestPlan& plan, TestLog& log) : judge_(judge), plan_(plan), log_(log) {}

  std::variant<Passed, FailedTest> run() {
    const std::vector<Puzzle>& tests = plan_.puzzles;
    for (const TestStream& stream : plan_.streams) {
      if (!failure_) run_stream(stream);
    }
    if (!failure_ || plan_.all_tests) {
      run_batches(0, plan_.all_tests, [&](std::uint64_t index) {
        return index < tests.size() ? std::optional(tests[index]) : std::nullopt;
      });
    }
    std::ranges::sort(log_.results, {}, &TestResult::test);
    if (!failure_ && plan_.hunt.seconds > 0) hunt();
    if (failure_) return *failure_;
    passed_.distinct = seen_.size();
    return passed_;
  }

 private:
  using PuzzleAt = FunctionRef<std::optional<Puzzle>(std::uint64_t index)>;

  // A saved stream is run in addition to the tests, and counts among them only if there are none.
  void run_stream(const TestStream& stream) {
    try_idle_and_busy(stream.runs, plan_.threads, [&](bool alone, const IsCancelled& is_cancelled) {
      const RunResult run = judge_.run(stream, {.alone = alone, .is_cancelled = is_cancelled});
      if (is_cancelled() || run.verdict == Verdict::kAC) return false;
      const std::scoped_lock lock(mutex_);
      failure_ = {0, stream, run};
      failure_->test = failure_->index() + 1;
      return true;
    });
    if (failure_ && !plan_.all_tests) log_.tests_run = failure_->test;
    if (failure_ || !plan_.puzzles.empty()) return;
    log_.tests_run += stream.size();
    for (const Puzzle& puzzle : stream.slice(0, kMostDistinctInHunt).puzzles()) count(puzzle, solve(puzzle));
  }

  void hunt() {
    const HuntPlan& plan = plan_.hunt;
    const std::uint64_t run_before = log_.tests_run;
    const Stopwatch stopwatch;
    const auto log = [&] { log_.hunted = {log_.tests_run - run_before, stopwatch.seconds()}; };
    most_distinct_ = std::max<std::uint64_t>(seen_.size(), kMostDistinctInHunt);
    try {
      if (judge_.batching != Batching::kOff) {
        failure_ = hunt_in_batches(judge_, plan_, passed_.slowest_seconds, log_.tests_run,
                                   [&](std::span<const Puzzle> puzzles, std::span<const Answer> answers) {
                                     plan_.on_progress(puzzles.size());
                                     const std::scoped_lock lock(mutex_);
                                     for (std::size_t i = 0;
                                          i < puzzles.size() && seen_.size() < most_distinct_; ++i)
                                       count(puzzles[i], answers[i]);
                                   });
      } else {
        const TestStream bred({Mix::kBred, plan.seed, plan.only}, plan.count);
        run_batches(plan_.puzzles.size(), false, [&](std::uint64_t index) {
          return index < plan.count && stopwatch.seconds() < plan.seconds ? std::optional(bred.at(index))
                                                                          : std::nullopt;
        });
      }
    } catch (...) {
      log();
      throw;
    }
    log();
  }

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
        const std::uint64_t test = tests_before + index_of_test(plan_, first + i) + 1;
        record(test, batch[i], outcomes[i].run, wants_all);
        if (outcomes[i].run.verdict == Verdict::kAC || (failure_ && failure_->test <= test)) continue;
        failure_ = {test, TestStream(outcomes[i].passes_alone ? batch : std::vector{batch[i]}),
                    outcomes[i].run};
        if (outcomes[i].run.verdict == Verdict::kTLE) failure_->pace = passed_.slowest_seconds;
      }
      return !wants_all && outcomes.back().run.verdict != Verdict::kAC;
    });
    if (failure_ && !wants_all)
      log_.tests_run = run_before + (failure_->test - tests_before - 1) / plan_.shard.count + 1;
  }

  void count(const Puzzle& puzzle, Answer answer) {
    if (seen_.size() < most_distinct_ && seen_.insert(puzzle).second) ++passed_.answers[answer];
  }

  void record(std::uint64_t test, const Puzzle& puzzle, const RunResult& run, bool keeps_result) {
    const Answer answer = solve(puzzle);
    const bool passes = run.verdict == Verdict::kAC;
    ++log_.tests_run;
    if (keeps_result)
      log_.results.push_back({test, run.verdict, answer, passes ? std::to_string(answer) : run.output,
                              run.seconds, kind_of(puzzle)});
    if (!passes) return;
    count(puzzle, answer);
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
  std::uint64_t most_distinct_ = UINT64_MAX;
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
