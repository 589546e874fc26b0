#include "io/check/testing/testing.h"

#include <algorithm>
#include <set>

#include "engine/core/stopwatch.h"
#include "engine/parallel/find_first.h"
#include "engine/search/solve.h"
#include "io/check/testing/hunt.h"

namespace platemaze::internal {
namespace {

bool passes(const TestOutcome& outcome) { return outcome.run.verdict == Verdict::kAC; }

// Tests that passed in one run of `size` share its time equally.
std::vector<TestOutcome> passed_together(std::size_t count, const RunResult& run, std::size_t size) {
  return std::vector<TestOutcome>(count, {{.seconds = run.seconds / static_cast<double>(size)}});
}

}  // namespace

// The answers before the first wrong or missing one stand, and that test is run alone. So is each later one,
// if all are wanted or the batch timed out. If they are all right, it is then run again with the time that
// they took and more.
std::vector<TestOutcome> judge_batch(std::size_t size, double seconds_for_one, bool wants_all, RunPart run) {
  RunResult whole = run(0, size, std::nullopt);
  if (whole.verdict == Verdict::kAC) return passed_together(size, whole, size);
  if (size == 1) return {{whole}};

  const std::size_t suspect = std::min(whole.right, size - 1);
  std::vector<TestOutcome> outcomes =
      passed_together(whole.verdict == Verdict::kTLE ? 0 : suspect, whole, size);
  const auto run_alone_up_to = [&](std::size_t end) {
    while (outcomes.size() < end && (wants_all || outcomes.empty() || passes(outcomes.back())))
      outcomes.push_back({run(outcomes.size(), 1, std::nullopt)});
  };
  run_alone_up_to(wants_all || whole.verdict == Verdict::kTLE ? size : suspect + 1);
  if (!std::ranges::all_of(outcomes, passes)) return outcomes;

  if (whole.verdict == Verdict::kTLE) {
    double room = seconds_for_one;
    for (const TestOutcome& outcome : outcomes) room += 2 * outcome.run.seconds;
    if (room > seconds_for_one * batch_allowance(size)) whole = run(0, size, room);
    if (whole.verdict == Verdict::kAC) return outcomes;
  }
  outcomes.resize(wants_all ? size : suspect + 1);
  outcomes[suspect] = {whole, true};
  return outcomes;
}

namespace {

// A batch is what one process gets: one of the shard's tests, or with --batch several.
class TestRun {
 public:
  TestRun(const Judge& judge, const TestPlan& plan, TestLog& log) : judge_(judge), plan_(plan), log_(log) {}

  std::variant<Passed, FailedTest> run() {
    const std::vector<Puzzle>& tests = plan_.puzzles;
    for (const TestStream& stream : plan_.streams) {
      if (!failure_) run_saved(stream);
    }
    const bool saved_case_failed = failure_.has_value();
    // Several files may each have one puzzle, so they are also run together.
    const bool is_settled =
        !failure_ && run_whole_streams() && plan_.shard.count == 1 && plan_.stream_lengths.size() == 1;
    if (failure_ && !plan_.all_tests) {
      log_.tests_run = failure_->test;
    } else if (is_settled && !plan_.all_tests) {
      count_passed(TestStream(tests));
    } else {
      run_batches(0, plan_.all_tests, [&](std::uint64_t index) {
        return index < tests.size() ? std::optional(tests[index]) : std::nullopt;
      });
    }
    std::ranges::sort(log_.results, {}, &TestResult::test);
    // A test that failed only in its whole stream earns no mark.
    for (TestResult& result : log_.results) {
      if (!failure_ || saved_case_failed || result.test != failure_->test || result.verdict != Verdict::kAC)
        continue;
      result.verdict = failure_->outcome.verdict;
      result.got = failure_->outcome.output;
    }
    if (!failure_ && plan_.hunt.seconds > 0) hunt();
    if (failure_) return *failure_;
    passed_.distinct = seen_.size();
    return passed_;
  }

 private:
  using PuzzleAt = FunctionRef<std::optional<Puzzle>(std::uint64_t index)>;

  // A saved stream is run in addition to the tests, and counts among them only if there are none. It gets as
  // long as the solver is seen to need.
  void run_saved(const TestStream& stream) {
    for (double pace = kFastPace; !failure_;) {
      std::optional<FailedTest> failure = run_stream(stream, 1, pace);
      if (!failure) break;
      const auto blame = failure->outcome.verdict == Verdict::kTLE && stream.size() > 1
                             ? try_shorter_streams(judge_, *failure, UINT64_MAX, 1)
                             : *failure;
      if (const auto too_long = take_failure(blame)) pace = std::max(2 * pace, too_long->pace);
    }
    if (!failure_ && plan_.puzzles.empty()) count_passed(stream);
  }

  // Returns whether there are any, and all passed. If one is too long, the tests are left to the usual
  // batches.
  bool run_whole_streams() {
    const double slowest_pace = judge_.solver.limits().seconds * kAllowanceForEach;
    const TestStream all(plan_.stream_lengths.empty() ? std::vector<Puzzle>() : plan_.puzzles);
    std::uint64_t first = 0;
    double pace = kFastPace;
    for (const std::size_t length : plan_.stream_lengths) {
      while (const auto failure = run_stream(all.slice(first, length), first + 1, pace)) {
        const auto too_long = take_failure(try_shorter_streams(judge_, *failure, plan_.batch_size, 1));
        if (!too_long) return false;
        pace = std::max(2 * pace, too_long->pace);
        if (failure->outcome.verdict == Verdict::kTLE && pace <= slowest_pace) continue;
        log_.excused.push_back({length, failure->outcome.detail});
        return false;
      }
      first += length;
    }
    return first > 0;
  }

  // A failure's test is still the stream's first.
  std::optional<FailedTest> run_stream(const TestStream& stream, std::uint64_t first_test, double pace) {
    std::optional<FailedTest> failure;
    try_idle_and_busy(stream.runs, plan_.threads, [&](bool alone, const IsCancelled& is_cancelled) {
      const RunResult run =
          stream.size() == 1 && stream.delivery == Delivery::kFile
              ? judge_.run(stream.puzzles(), is_cancelled)
              : judge_.run(stream, {.pace = pace, .alone = alone, .is_cancelled = is_cancelled});
      if (is_cancelled()) return false;
      if (run.verdict == Verdict::kAC) note_time(first_test, stream.size(), run);
      const std::scoped_lock lock(mutex_);
      if (run.verdict != Verdict::kAC) failure = {first_test, stream, run, pace};
      return run.verdict != Verdict::kAC;
    });
    return failure;
  }

  std::optional<TooLong> take_failure(const std::variant<FailedTest, TooLong>& blame) {
    if (const auto* const too_long = std::get_if<TooLong>(&blame)) return *too_long;
    failure_ = std::get<FailedTest>(blame);
    failure_->test += failure_->index();
    return std::nullopt;
  }

  void count_passed(const TestStream& stream) {
    log_.tests_run += stream.size();
    const std::uint64_t most = std::max<std::uint64_t>(plan_.puzzles.size(), kMostDistinctInHunt);
    for (const Puzzle& puzzle : stream.slice(0, most).puzzles()) count(puzzle, solve(puzzle));
  }

  // Only a whole process is timed, so nothing is claimed of one test in a batch.
  void note_time(std::uint64_t first_test, std::uint64_t puzzles, const RunResult& run) {
    const std::scoped_lock lock(mutex_);
    pace_ = std::max(pace_, run.pace_for(puzzles));
    if (passed_.slowest_test != 0 && run.seconds <= passed_.slowest_seconds) return;
    passed_.slowest_test = first_test;
    passed_.slowest_puzzles = puzzles;
    passed_.slowest_seconds = run.seconds;
  }

  void hunt() {
    const HuntPlan& plan = plan_.hunt;
    const std::uint64_t run_before = log_.tests_run;
    const Stopwatch stopwatch;
    const auto log = [&] {
      log_.hunted = {log_.tests_run - run_before, stopwatch.seconds(), log_.solver_seconds};
    };
    most_distinct_ = std::max<std::uint64_t>(seen_.size(), kMostDistinctInHunt);
    try {
      if (judge_.batching != Batching::kOff) {
        failure_ = hunt_in_batches(judge_, plan_, pace_, log_,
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
      const std::vector<TestOutcome> outcomes = judge_batch(
          batch.size(), judge_.solver.limits().seconds, wants_all,
          [&](std::size_t from, std::size_t count, std::optional<double> seconds) {
            RunResult run = judge_.run(std::span(batch).subspan(from, count), is_cancelled, seconds);
            if (run.verdict == Verdict::kAC)
              note_time(tests_before + index_of_test(plan_, first + from) + 1, count, run);
            return run;
          });
      if (is_cancelled()) return false;
      plan_.on_progress(outcomes.size());
      const std::scoped_lock lock(mutex_);
      for (std::size_t i = 0; i < outcomes.size(); ++i) {
        const std::uint64_t test = tests_before + index_of_test(plan_, first + i) + 1;
        record(test, batch[i], outcomes[i].run, wants_all);
        if (tests_before > 0 && passes(outcomes[i])) log_.solver_seconds += outcomes[i].run.seconds;
        if (outcomes[i].run.verdict == Verdict::kAC || (failure_ && failure_->test <= test)) continue;
        failure_ = {test, TestStream(outcomes[i].passes_alone ? batch : std::vector{batch[i]}),
                    outcomes[i].run};
        if (outcomes[i].run.verdict == Verdict::kTLE) failure_->pace = pace_;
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
    if (passes) count(puzzle, answer);
  }

  const Judge& judge_;
  const TestPlan& plan_;
  TestLog& log_;
  std::mutex mutex_;
  std::optional<FailedTest> failure_;  // the earliest so far
  std::set<Puzzle> seen_;
  std::uint64_t most_distinct_ = UINT64_MAX;
  double pace_ = 0;  // the slowest of any process that passed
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
