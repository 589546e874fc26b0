#include "io/check/testing/hunt.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "engine/core/stopwatch.h"
#include "engine/search/solve.h"

namespace platemaze::internal {
namespace {

using Blame = std::variant<FailedTest, TooLong>;

// Runs ever longer starts of a stream that timed out, each with some times what the last one's pace predicts.
// A solver that is only slow comes near the time that it had. One that hangs is stopped by one more puzzle,
// and one that hangs by chance now gets through with time to spare.
class TimeoutSearch {
 public:
  TimeoutSearch(const Judge& judge, FailedTest failure, int copies)
      : judge_(judge), failure_(std::move(failure)), copies_(copies) {}

  Blame run() {
    constexpr std::uint64_t kGrowth = 4;
    constexpr double kNear = 1.0 / 3;
    const std::uint64_t size = failure_.stream.size();
    while (longest_.passes < size) {
      std::uint64_t count = std::clamp<std::uint64_t>(kGrowth * longest_.passes, 1, size);
      RunResult run = run_start(count, true);
      if (run.verdict != Verdict::kAC) {
        count = bisect(count);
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
  std::uint64_t bisect(std::uint64_t fails) {
    constexpr double kPatience = 10;
    const Stopwatch stopwatch;
    while (fails - longest_.passes >
           std::max<std::uint64_t>(stopwatch.seconds() < kPatience ? 0 : longest_.passes / 4, 1)) {
      const std::uint64_t middle = std::midpoint(longest_.passes, fails);
      if (run_start(middle, true).verdict != Verdict::kAC) fails = middle;
    }
    return fails;
  }

  // A brief run only shows where to look. The copies recreate the load under which it failed, since threads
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
  constexpr double kFairShare = 0.4;  // so a runaway that begins only after this much can be excused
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
    Blame blame = TimeoutSearch(judge, std::move(failure), copies).run();
    const auto* const found = std::get_if<FailedTest>(&blame);
    if (found == nullptr) return blame;
    failure = *found;
  }
  const Verdict verdict = failure.outcome.verdict;
  return verdict == Verdict::kMLE || verdict == Verdict::kOLE ? try_halves(judge, failure, promised)
                                                              : failure;
}

namespace {

// Each is a little past a power of two, where a counter might wrap. The first has over 2^32 bytes.
constexpr std::uint64_t kLongestPipe = (1 << 25) + (1 << 16);
constexpr std::uint64_t kLongestFile = (1 << 20) + (1 << 16);
constexpr std::uint64_t kLongestOfManyFiles = (1 << 17) + (1 << 13);
constexpr std::uint64_t kLongestInPieces = (1 << 13) + 1;
// Shrinking makes a stream's puzzles many times over, which is slow for these.
constexpr std::uint64_t kLongestBred = 1 << 10;

// One way to look for bugs. The hunt goes in rounds, each for the strategy that is furthest behind its share
// of the time. A round is one stream with the machine to itself, or a stream for each thread.
struct Strategy {
  enum Length { kLong, kMedium, kBoundary, kGaps };

  Mix::Kind kind;
  Length length;
  int share;
  int share_if_slow;  // a slow solver cannot make up for easy puzzles by numbers
  double seconds_spent = 0;
  std::uint64_t rounds = 0;
};

constexpr auto kStrategies = std::to_array<Strategy>({
    {Mix::kExtremes, Strategy::kMedium, 8, 20},  // lists that overflow, and limits that are nearly safe
    {Mix::kLopsided, Strategy::kMedium, 7, 12},  // limits on one layer
    {Mix::kVaried, Strategy::kMedium, 7, 19},    // pruning rules, and caches that take twins to be equal
    {Mix::kRandom, Strategy::kLong, 57, 6},      // collisions, counters that wrap, and rare races
    {Mix::kRandom, Strategy::kBoundary, 6, 8},   // tails, and the ends of buffers
    {Mix::kRandom, Strategy::kMedium, 4, 4},     // races on busy cores, and long files
    {Mix::kBred, Strategy::kMedium, 3, 19},      // puzzles like no other
    {Mix::kEasyGaps, Strategy::kGaps, 4, 8},     // stamps that come round again
    {Mix::kBlockedGaps, Strategy::kGaps, 2, 2},
    {Mix::kHardGaps, Strategy::kGaps, 2, 2},
});

// The counts on and around each power of two and of ten, all small ones, and some with many factors.
std::vector<std::uint64_t> boundary_lengths() {
  constexpr std::uint64_t kSmall = 18;
  std::vector<std::uint64_t> lengths;
  for (std::uint64_t length = 2; length < kSmall; ++length) lengths.push_back(length);
  for (const std::uint64_t base : {2, 10}) {
    for (std::uint64_t power = base; power < kLongestOfManyFiles; power *= base) {
      if (power > kSmall) lengths.insert(lengths.end(), {power - 1, power, power + 1});
    }
  }
  // These are a whole number of chunks, for most sizes of chunk that a person would choose.
  lengths.insert(lengths.end(), {360, 3 * 5 << 8, 3 * 5 * 7 << 10, 3 * 1000 << 5, 110'880});
  std::ranges::sort(lengths);
  return lengths;
}

// What the solver took for the longest streams of one mix.
struct Timing {
  std::uint64_t length;
  double round_seconds;
  double pace;
  std::uint64_t most = UINT64_MAX;  // as longer ones were too slow
};

class Hunt {
 public:
  Hunt(const Judge& judge, const TestPlan& plan, double pace, TestLog& log,
       decltype(StreamRun::on_fed) on_fed)
      : judge_(judge),
        plan_(plan),
        hunt_(plan.hunt),
        log_(log),
        on_fed_(std::move(on_fed)),
        random_(hunt_.seed, plan.shard.number),
        count_(plan.shard.end(hunt_.count) - plan.shard.begin(hunt_.count)),
        most_(hunt_.feeds_streams ? kLongestPipe : plan.batch_size) {
    const std::uint64_t tried = std::clamp<std::uint64_t>(log.tests_run, 1, plan.batch_size);
    timings_.fill({tried, pace * static_cast<double>(tried), pace});
    // These may take far longer than the tests did, to make or to solve.
    for (const Mix::Kind kind : {Mix::kBred, Mix::kSymmetricCopies, Mix::kExtremes, Mix::kLopsided})
      timings_[kind] = {1, pace, pace};
  }

  std::optional<FailedTest> run() {
    takes_pipes_ = hunt_.feeds_streams && takes_pipes();
    std::optional<FailedTest> failure;
    while (!failure && tried_ < count_ && stopwatch_.seconds() < hunt_.seconds) {
      failure = run_round(*std::ranges::min_element(strategies_, {}, [&](const Strategy& strategy) {
        return strategy.seconds_spent / (is_slow() ? strategy.share_if_slow : strategy.share);
      }));
    }
    return failure;
  }

 private:
  // A solver that maps its input, or asks for its size, cannot read even one puzzle from a pipe.
  [[nodiscard]] bool takes_pipes() const {
    // With no input it might well print -1.
    const auto test =
        std::ranges::find_if(plan_.puzzles, [](const Puzzle& each) { return solve(each) != kNoPath; });
    TestStream stream({test != plan_.puzzles.end() ? *test : kOpenPuzzle});
    stream.delivery = Delivery::kPipe;
    return judge_.run(stream, {.pace = 0}).verdict == Verdict::kAC;
  }

  [[nodiscard]] bool is_slow() const {
    constexpr double kSlowPace = 200e-6;
    // Even a slow solver may be quick over gaps.
    return std::ranges::min(std::span(timings_).first(Mix::kEasyGaps), {}, &Timing::pace).pace > kSlowPace;
  }

  // Changing a cell would take a puzzle out of the family that was asked for, and reordering and turning its
  // plates does not.
  [[nodiscard]] Mix::Kind kind_for(const Strategy& strategy) const {
    if (!hunt_.only) return strategy.kind;
    return strategy.kind == Mix::kBred || is_slow() || is_quick(Mix::kBred) ? Mix::kBred
                                                                            : Mix::kSymmetricCopies;
  }

  [[nodiscard]] bool is_quick(Mix::Kind kind) const {
    return kind != Mix::kBred || (hunt_.only && Generator(*hunt_.only).is_quick());
  }

  // Streams grow with the time spent, so that an easy bug shows in a short one. They also grow by steps, as
  // the solver's pace may not hold.
  [[nodiscard]] std::uint64_t longest_for(Mix::Kind kind, Strategy::Length length_class) const {
    constexpr double kGrowth = 16;
    constexpr double kShortestRound = 0.25;
    constexpr double kSurelyStartUp = 0.8;
    const Timing& timing = timings_[kind];
    const bool is_long = length_class == Strategy::kLong;
    const bool has_gaps = length_class == Strategy::kGaps;
    const double share = has_gaps ? 0.1 : is_long && !is_slow() ? 0.7 : 1.0 / 16;
    const double seconds = std::min(hunt_.seconds - stopwatch_.seconds(),
                                    std::max({kShortestRound, 4 * start_up_, share * stopwatch_.seconds()}));
    const double solving = std::max(timing.round_seconds - kSurelyStartUp * start_up_, 1e-6);
    const auto length = static_cast<double>(timing.length) * std::clamp(seconds / solving, 0.0, kGrowth);
    const std::uint64_t limit = !is_quick(kind)                         ? kLongestBred
                                : is_long && takes_pipes_               ? kLongestPipe
                                : is_long || (has_gaps && takes_pipes_) ? kLongestFile
                                                                        : kLongestOfManyFiles;
    return std::clamp<std::uint64_t>(static_cast<std::uint64_t>(length), 1,
                                     hunt_.feeds_streams ? std::min({most_, timing.most, limit}) : most_);
  }

  TestStream next_stream(Strategy& strategy, Mix::Kind kind, std::uint64_t length) {
    static const std::vector<std::uint64_t> lengths = boundary_lengths();
    constexpr std::uint64_t kFew = 300;
    auto delivery =
        strategy.length == Strategy::kLong || strategy.length == Strategy::kGaps || random_.one_in(2)
            ? Delivery::kPipe
            : Delivery::kFile;
    if (hunt_.feeds_streams && strategy.length == Strategy::kBoundary) {
      // Each length comes up in turn, and with another delivery each time.
      const std::uint64_t turn = boundary_streams_++;
      delivery =
          static_cast<Delivery>((turn % lengths.size() + turn / lengths.size()) % kDeliveryNames.size());
      length = std::min(lengths[turn % lengths.size()], length);
      if (delivery == Delivery::kPieces && length > kLongestInPieces) delivery = Delivery::kFile;
      if (kind == Mix::kRandom && length < kFew) kind = Mix::kVaried;
    } else if (hunt_.feeds_streams && strategy.length != Strategy::kGaps) {
      length = random_.one_in(4) ? std::bit_floor(length) + random_.below(2)
                                 : length - random_.next() % (length / 8 + 1);
    }
    TestStream stream({kind, random_.next() >> 32, hunt_.only}, length);
    if (takes_pipes_) stream.delivery = delivery;
    return stream;
  }

  std::optional<FailedTest> run_round(Strategy& strategy) {
    const Mix::Kind kind = kind_for(strategy);
    const bool alone = hunt_.feeds_streams && (strategy.length == Strategy::kLong ||
                                               (strategy.kind == Mix::kVaried && strategy.rounds++ % 2 == 0));
    const std::uint64_t longest = longest_for(kind, strategy.length);
    std::vector<TestStream> streams;
    for (std::uint64_t left = count_ - tried_; left > 0 && std::ssize(streams) < (alone ? 1 : plan_.threads);)
      left -= streams.emplace_back(next_stream(strategy, kind, longest).slice(0, left)).size();

    // A short stream may be of a harder mix, but the limit for one puzzle leaves room for that.
    const double pace = timings_[kind].pace;
    const Stopwatch round;
    std::vector<RunResult> runs(streams.size());
    const auto hit =
        find_first(streams.size(), plan_.threads, [&](std::uint64_t i, const IsCancelled& is_cancelled) {
          // Streams that run at once already keep every core busy.
          runs[i] = judge_.run(streams[i], {.pace = pace,
                                            .alone = alone,
                                            .is_cancelled = is_cancelled,
                                            .on_fed = on_fed_,
                                            .pool = alone ? &pool_ : nullptr});
          return runs[i].verdict != Verdict::kAC;
        });
    strategy.seconds_spent += round.seconds();
    for (std::size_t i = 0; i < hit.value_or(streams.size()); ++i) {
      add_tried(streams[i].size());
      log_.solver_seconds += runs[i].seconds;
    }
    if (!hit) {
      learn(timings_[kind], streams.back().size(), runs.back(), round.seconds(), strategy.length);
      return std::nullopt;
    }
    auto blame = try_shorter_streams(judge_, {0, streams[*hit], runs[*hit], pace}, plan_.batch_size,
                                     std::ssize(streams));
    if (const auto* const too_long = std::get_if<TooLong>(&blame)) {
      excuse(streams[*hit].size(), runs[*hit], *too_long, timings_[kind]);
      return std::nullopt;
    }
    auto& failure = std::get<FailedTest>(blame);
    add_tried(failure.test + failure.index() + 1);
    log_.solver_seconds += runs[*hit].seconds;
    failure.test = plan_.puzzles.size() + index_of_test(plan_, tried_ - 1) + 1;
    return failure;
  }

  void add_tried(std::uint64_t puzzles) {
    tried_ += puzzles;
    log_.tests_run += puzzles;
  }

  void learn(Timing& timing, std::uint64_t length, const RunResult& run, double round_seconds,
             Strategy::Length length_class) {
    start_up_ = start_up_ == 0 ? run.wall_seconds : std::min(start_up_, run.wall_seconds);
    const bool is_informative = round_seconds > timing.round_seconds ||
                                (length >= timing.length && length_class != Strategy::kBoundary);
    if (is_informative) timing = {length, round_seconds, run.pace_for(length), timing.most};
  }

  // The hunt goes on with shorter streams. How long they take depends on their mix.
  void excuse(std::uint64_t size, const RunResult& run, TooLong too_long, Timing& timing) {
    log_.excused.push_back({size, run.detail});
    const std::uint64_t most = std::max<std::uint64_t>(std::min(too_long.passes, size / 2), plan_.batch_size);
    if (run.verdict == Verdict::kTLE) {
      timing = {too_long.passes, too_long.pace * static_cast<double>(too_long.passes), too_long.pace, most};
    } else {
      most_ = std::min(most_, most);
    }
  }

  const Judge& judge_;
  const TestPlan& plan_;
  const HuntPlan& hunt_;
  TestLog& log_;
  decltype(StreamRun::on_fed) on_fed_;
  ThreadPool pool_{plan_.threads};
  Stopwatch stopwatch_;
  Random random_;
  std::uint64_t count_;  // this shard's
  std::uint64_t most_;   // puzzles in a stream
  std::uint64_t tried_ = 0;
  std::uint64_t boundary_streams_ = 0;
  bool takes_pipes_ = false;
  double start_up_ = 0;  // the quickest run's time
  std::array<Strategy, kStrategies.size()> strategies_ = kStrategies;
  std::array<Timing, Mix::kNames.size()> timings_{};
};

}  // namespace

std::optional<FailedTest> hunt_in_batches(const Judge& judge, const TestPlan& plan, double pace, TestLog& log,
                                          const decltype(StreamRun::on_fed)& on_fed) {
  return Hunt(judge, plan, pace, log, on_fed).run();
}

}  // namespace platemaze::internal
