#include "io/solver/length_trials.h"

#include <algorithm>
#include <numeric>

#include "engine/core/stopwatch.h"

namespace platemaze::internal {
namespace {

using Blame = std::variant<FailedTest, TooLong>;

// Runs ever longer starts of a stream that timed out, each with some times what the last one's pace predicts.
// A solver that is only slow comes near the time that it had. One that hangs is stopped by one more puzzle,
// and one that hangs by chance now gets through with time to spare.
class TimeTrial {
 public:
  TimeTrial(const Judge& judge, FailedTest failure, int copies)
      : judge_(judge), failure_(std::move(failure)), copies_(copies) {}

  Blame run() {
    constexpr std::uint64_t kGrowth = 4;
    constexpr double kNear = 1.0 / 3;
    const std::uint64_t size = failure_.stream.size();
    while (longest_.passes < size) {
      std::uint64_t count = std::clamp<std::uint64_t>(kGrowth * longest_.passes, 1, size);
      RunResult run = run_start(count, true);
      if (run.verdict != Verdict::kAC) {
        count = narrowed(count);
        run = run_start(count, false);
      }
      if (run.verdict == Verdict::kTLE)
        run.right = std::clamp<std::uint64_t>(run.right, longest_.passes, count - 1);
      if (run.verdict != Verdict::kAC)
        return FailedTest{failure_.test, failure_.stream.slice(0, count), run, longest_.pace};
      if (longest_.pace > judge_.solver.limits().seconds) break;
      if (seconds_in(run) > kNear * seconds_in(failure_.outcome)) return longest_;
    }
    return failure_;
  }

 private:
  [[nodiscard]] double seconds_in(const RunResult& run) const {
    return failure_.outcome.is_asleep ? run.wall_seconds : run.seconds;
  }

  // Gives a start that fails, and is little longer than one that passes. A quarter more is no reason to take
  // four times as long, so the very place is sought only while that is quick.
  std::uint64_t narrowed(std::uint64_t fails) {
    constexpr double kPatience = 10;
    const Stopwatch stopwatch;
    while (fails - longest_.passes >
           std::max<std::uint64_t>(stopwatch.seconds() < kPatience ? 0 : longest_.passes / 4, 1)) {
      const std::uint64_t middle = std::midpoint(longest_.passes, fails);
      if (run_start(middle, true).verdict != Verdict::kAC) fails = middle;
    }
    return fails;
  }

  // A brief run only shows where to look. The copies give it the company that the failure had, since threads
  // that spin as they wait are far slower on busy cores.
  RunResult run_start(std::uint64_t count, bool is_brief) {
    StreamRun how = {.pace = longest_.pace, .alone = copies_ == 1};
    if (is_brief) how.spare_seconds = how.spare_seconds_asleep = kBriefWait;
    std::vector<RunResult> runs(copies_);
    const auto failed = find_first(copies_, copies_, [&](std::uint64_t i, const IsCancelled& /*any*/) {
      runs[i] = judge_.run(failure_.stream.slice(0, count), how);
      return runs[i].verdict != Verdict::kAC;
    });
    if (failed) return runs[*failed];
    RunResult slowest = std::ranges::max(runs, {}, &RunResult::seconds);
    longest_ = {count, slowest.pace_for(count)};
    return slowest;
  }

  const Judge& judge_;
  FailedTest failure_;
  int copies_;
  TooLong longest_;
};

// Halves a stream that ran out of memory or output, until both halves pass. If the length is to blame, a
// start that only just passes has used much of the limit: half even if its tables double, less a margin.
Blame try_halves(const Judge& judge, FailedTest failure, std::uint64_t promised) {
  constexpr double kFairShare = 0.4;
  constexpr int kBisections = 4;
  const TestStream stream = failure.stream;
  const std::uint64_t half = (stream.size() + 1) / 2;
  if (stream.size() <= promised) return failure;
  std::vector<RunResult> runs;
  for (const std::uint64_t first : {std::uint64_t{0}, half}) {
    runs.push_back(judge.run(stream.slice(first, half), {.pace = failure.pace}));
    if (runs.back().verdict != Verdict::kAC)
      return try_shorter_streams(
          judge, {failure.test + first, stream.slice(first, half), runs.back(), failure.pace}, promised, 1);
  }
  const auto share_in = [&](const RunResult& run) {
    return failure.outcome.verdict == Verdict::kOLE
               ? run.share_of_output
               : static_cast<double>(run.peak_bytes) /
                     static_cast<double>(judge.solver.limits().megabytes << 20);
  };
  const double at_start = share_in(judge.run(stream.slice(0, 1), {}));
  double most = std::max(share_in(runs[0]), share_in(runs[1]));
  std::uint64_t passes = half;
  for (int i = 0; most - at_start < kFairShare * (1 - at_start); ++i) {
    if (i == kBisections) return failure;
    const TestStream start = stream.slice(0, std::midpoint(passes, failure.stream.size()));
    const RunResult run = judge.run(start, {.pace = failure.pace});
    if (run.verdict == Verdict::kAC) {
      passes = start.size();
      most = std::max(most, share_in(run));
    } else {
      failure = {failure.test, start, run, failure.pace};
    }
  }
  return TooLong{half, runs[0].pace_for(half)};
}

}  // namespace

Blame try_shorter_streams(const Judge& judge, FailedTest failure, std::uint64_t promised, int copies) {
  if (failure.outcome.verdict == Verdict::kTLE) {
    Blame blame = TimeTrial(judge, std::move(failure), copies).run();
    const auto* const found = std::get_if<FailedTest>(&blame);
    if (found == nullptr) return blame;
    failure = *found;
  }
  const Verdict verdict = failure.outcome.verdict;
  return verdict == Verdict::kMLE || verdict == Verdict::kOLE ? try_halves(judge, failure, promised)
                                                              : failure;
}

}  // namespace platemaze::internal
