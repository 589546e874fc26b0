#include "io/check/explain/reduction.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <mutex>
#include <set>

#include "engine/core/stopwatch.h"
#include "io/puzzles/formats/format.h"

namespace platemaze::internal {
namespace {

// Part of the stream that is being shrunk.
struct Part {
  enum Role { kSuspect, kFiller, kTarget };

  Role role;
  TestStream stream;
};
using Parts = std::vector<Part>;

std::uint64_t count_of(Part::Role role, const Parts& parts) {
  std::uint64_t count = 0;
  for (const Part& part : parts) count += part.role == role ? part.stream.size() : 0;
  return count;
}

class Reducer {
 public:
  Reducer(const Judge& judge, const TestPlan& plan, ReductionBudget budget, std::optional<double> pace,
          Reduction& found)
      : judge_(judge), plan_(plan), budget_(budget), pace_(pace), found_(found) {}

  void reduce() {
    // Only the last run of a deadlock waits out the whole limit.
    if (found_.run.is_asleep) seconds_asleep_ = kBriefWait;
    if (fails_alone()) return;
    if (!fails_in_pieces() && !is_reproducible(3) && !find_reproducible_part()) return measure_flakiness();
    if (found_.run.verdict != Verdict::kWA) {
      locate();
      if (fails_alone()) return;
    }
    split_at_target(Part::kSuspect);
    try_other_deliveries();
    if (!fill_all()) eliminate();
    shorten_fillers();
    try_other_deliveries();
    seconds_asleep_.reset();
    if (!is_reproducible(found_.run.verdict == Verdict::kTLE ? 1 : 10)) return measure_flakiness();

    // One earlier puzzle of any sort is still something that it remembers. And a puzzle that must come a
    // little earlier may only have to reach the same thread.
    constexpr std::uint64_t kNear = 200;
    found_.fillers = count_of(Part::kFiller, parts_);
    found_.distance = distance_to_only_suspect();
    const bool is_near = found_.fillers <= (count_of(Part::kSuspect, parts_) > 0 ? kNear : 1);
    const bool is_unfinished = found_.ran_out && count_of(Part::kSuspect, parts_) > 1;
    if (found_.needs_pipe || found_.needs_many || !(is_near || is_unfinished))
      found_.kind = FailureKind::kPosition;
  }

 private:
  [[nodiscard]] RunResult run(const TestStream& stream, bool alone = false) const {
    plan_.on_progress(1);
    return judge_.run(stream, {.pace = pace_,
                               .spare_seconds_asleep = seconds_asleep_,
                               .alone = alone,
                               .to_the_end = found_.run.verdict != Verdict::kWA});
  }

  [[nodiscard]] std::uint64_t distance_to_only_suspect() const {
    const auto suspect = std::ranges::find_if(
        parts_, [](const Part& part) { return part.role == Part::kSuspect && part.stream.size() > 0; });
    const std::uint64_t place = count_of(Part::kFiller, Parts(parts_.begin(), suspect));
    return count_of(Part::kSuspect, parts_) == 1 && place < found_.index ? found_.index - place : 0;
  }

  void adopt(TestStream stream, const RunResult& run, std::uint64_t index) {
    found_.stream = std::move(stream);
    found_.run = run;
    found_.index = run.verdict == Verdict::kWA ? std::min(run.right, found_.stream.size() - 1) : index;
    found_.runs = found_.failures = 1;
  }

  [[nodiscard]] bool is_the_same(const RunResult& run, std::uint64_t index, std::uint64_t size) const {
    return run.fails_like(found_.run) &&
           (run.verdict != Verdict::kWA || std::min(run.right, size - 1) == index);
  }

  bool fails_alone() {
    const Puzzle puzzle = found_.stream.at(found_.index);
    const RunResult alone = judge_.run({&puzzle, 1});
    if (alone.verdict == Verdict::kAC) return false;
    adopt(TestStream({puzzle}), alone, 0);
    found_.kind = FailureKind::kPuzzle;
    return true;
  }

  // Runs the stream again, and counts each run. Returns whether it failed as before.
  bool repeats(bool alone) {
    const RunResult again = run(found_.stream, alone);
    const std::scoped_lock lock(mutex_);
    ++found_.runs;
    found_.failures += again.verdict != Verdict::kAC ? 1 : 0;
    return is_the_same(again, found_.index, found_.stream.size());
  }

  // It gets fewer runs if they take long.
  bool is_reproducible(int runs) {
    const Stopwatch stopwatch;
    for (int i = 0; i < runs && (i < 2 || stopwatch.seconds() < budget_.seconds_if_flaky); ++i) {
      if (!repeats(i % 2 == 0)) return false;
    }
    return true;
  }

  // Adopts this stream if it fails, and then fails alike in so many more runs.
  bool fails_reproducibly(const TestStream& stream, int runs) {
    const RunResult result = run(stream);
    if (result.verdict == Verdict::kAC) return false;
    const Reduction before = found_;
    adopt(stream, result, std::min(result.right, stream.size() - 1));
    if (is_reproducible(runs)) return true;
    found_ = before;
    return false;
  }

  // How much each read of a pipe gets is luck, even if it has come out alike a few times. Pieces are fixed.
  bool fails_in_pieces() {
    constexpr std::uint64_t kEnoughPuzzles = 2000;
    if (found_.stream.delivery != Delivery::kPipe) return false;
    TestStream start = found_.stream.slice(0, kEnoughPuzzles);
    start.delivery = Delivery::kPieces;
    return fails_reproducibly(start, 3);
  }

  // Which thread gets a puzzle varies from run to run. A bug that depends on that may still show every time
  // in a shorter stream.
  bool find_reproducible_part() {
    constexpr std::uint64_t kNear = 64;
    for (const std::uint64_t before : {std::uint64_t{1}, kNear}) {
      if (found_.run.verdict != Verdict::kWA || before > found_.index) break;
      TestStream part = found_.stream.slice(found_.index - before, before + 1);
      part.delivery = Delivery::kFile;
      if (fails_reproducibly(part, 10)) return true;
    }
    return false;
  }

  // The first failure may have been luck, so it is left out of the estimate.
  void measure_flakiness() {
    constexpr std::uint64_t kMostRuns = 200;
    constexpr std::uint64_t kEnoughFailures = 10;
    constexpr double kExpectedFailures = 8;
    found_.kind = FailureKind::kFlaky;
    found_.stream.runs = kMostRuns;
    const Stopwatch stopwatch;
    try_idle_and_busy(
        std::min(kMostRuns, budget_.runs), plan_.threads, [&](bool alone, const IsCancelled& /*any*/) {
          repeats(alone);
          const std::scoped_lock lock(mutex_);
          return found_.failures >= kEnoughFailures || stopwatch.seconds() > budget_.seconds_if_flaky;
        });
    const double chance =
        std::max(static_cast<double>(found_.failures - 1), 0.5) / static_cast<double>(found_.runs);
    found_.stream.runs = static_cast<int>(std::ceil(kExpectedFailures / chance));
  }

  // Output that was lost in a buffer hides where a solver crashed or hung, so this finds the shortest start
  // of the stream that fails. That is seldom far past the last answer that was seen, so the steps start
  // small.
  void locate() {
    constexpr std::uint64_t kGrowth = 16;
    RunResult failure = found_.run;
    std::uint64_t fails = found_.stream.size();
    std::uint64_t passes = std::min(failure.right, fails - 1);
    for (std::uint64_t step = 1; fails - passes > 1; step = std::min(step * kGrowth, fails)) {
      const std::uint64_t count = passes + std::min(step, (fails - passes) / 2);
      RunResult result = spend() ? run(found_.stream.slice(0, count)) : RunResult();
      (result.verdict == Verdict::kAC ? passes : fails) = count;
      if (result.verdict != Verdict::kAC) failure = std::move(result);
    }
    const std::uint64_t index = found_.index;
    adopt(found_.stream.slice(0, fails), failure, fails - 1);
    // If the stream is no longer the first one, neither are its places.
    if (found_.original_index == index) found_.original_index = found_.index;
  }

  bool spend() {
    found_.ran_out = found_.shrink_runs >= budget_.runs || stopwatch_.seconds() > budget_.seconds;
    found_.shrink_runs += found_.ran_out ? 0 : 1;
    return !found_.ran_out;
  }

  void split_at_target(Part::Role others) {
    const TestStream& stream = found_.stream;
    parts_ = {{others, stream.slice(0, found_.index)},
              {Part::kTarget, TestStream({stream.at(found_.index)})},
              {others, stream.slice(found_.index + 1)}};
  }

  // Adopts these parts if they show the failure.
  bool shows(const Parts& parts, std::optional<Delivery> delivery = std::nullopt) {
    TestStream stream;
    stream.delivery = delivery.value_or(found_.stream.delivery);
    std::uint64_t index = 0;
    for (const Part& part : parts) {
      if (part.role == Part::kTarget) index = stream.size();
      stream.append(part.stream);
    }
    if (!spend()) return false;
    const RunResult result = run(stream);
    if (!is_the_same(result, index, stream.size())) return false;
    adopt(stream, result, index);
    parts_ = parts;
    return true;
  }

  bool shows_with(std::size_t place, Part part) {
    Parts parts = parts_;
    parts[place] = std::move(part);
    return shows(parts);
  }

  void try_other_deliveries() {
    constexpr std::uint64_t kLongestFile = 1 << 20;
    constexpr std::uint64_t kLongestInPieces = 1 << 14;
    if (found_.stream.delivery == Delivery::kFile || found_.stream.size() > kLongestFile) return;
    found_.needs_pipe = !shows(parts_, Delivery::kFile) && !found_.ran_out;
    if (found_.stream.delivery == Delivery::kPipe && found_.stream.size() <= kLongestInPieces)
      shows(parts_, Delivery::kPieces);
  }

  // Tries a stream whose other puzzles are all fillers. One of those may be the first to fail.
  bool fails_among_fillers(TestStream stream) {
    stream.delivery = found_.stream.delivery;
    if (!spend()) return false;
    const RunResult result = run(stream);
    if (!result.fails_like(found_.run)) return false;
    const Reduction before = found_;
    adopt(stream, result, found_.index);
    if (judge_.run(std::array{found_.stream.at(found_.index)}).verdict != Verdict::kAC) {
      found_ = before;
      return false;
    }
    // If a later puzzle fails now, the one that failed before may be the cause.
    const bool only_fillers = found_.index <= before.index;
    split_at_target(only_fillers ? Part::kFiller : Part::kSuspect);
    return only_fillers;
  }

  bool fill_all() {
    TestStream stream;
    for (const Part& part : parts_)
      stream.append(part.role == Part::kTarget ? part.stream : TestStream::easy(part.stream.size()));
    return fails_among_fillers(stream);
  }

  // Delta debugging: each suspect part is dropped, or else replaced by fillers, or else cut in two.
  void eliminate() {
    constexpr std::ptrdiff_t kMany = 16;
    constexpr std::uint64_t kMostCopies = 1 << 18;
    for (bool was_cut = true; was_cut && !found_.ran_out;) {
      for (std::size_t i = parts_.size(); i-- > 0;) {
        const std::uint64_t size = parts_[i].stream.size();
        if (parts_[i].role == Part::kSuspect && size > 0 && !shows_with(i, {Part::kFiller, {}}))
          shows_with(i, {Part::kFiller, TestStream::easy(size)});
      }
      if (std::ranges::count(parts_, Part::kSuspect, &Part::role) > kMany && !found_.ran_out) {
        // It may be counting something that easy puzzles do not need.
        found_.needs_many = !fails_among_fillers(
            TestStream::copies(found_.stream.at(found_.index), std::min(found_.index + 1, kMostCopies)));
        if (found_.needs_many) trim_start();
        return;
      }
      was_cut = cut_suspects();
    }
  }

  // If a counter wraps, what is left shows how far it goes.
  void trim_start() {
    std::erase_if(parts_, [](const Part& part) { return part.stream.size() == 0; });
    for (std::uint64_t step = std::bit_floor(parts_[0].stream.size()); step > 0; step /= 2) {
      if (step < parts_[0].stream.size()) shows_with(0, {parts_[0].role, parts_[0].stream.slice(step)});
    }
  }

  // It also joins fillers that have become neighbours. Returns whether any suspect could be cut.
  bool cut_suspects() {
    Parts parts;
    bool was_cut = false;
    for (const Part& part : parts_) {
      const std::uint64_t half = part.stream.size() / 2;
      if (part.role == Part::kSuspect && half > 0) {
        parts.insert(parts.end(),
                     {{part.role, part.stream.slice(0, half)}, {part.role, part.stream.slice(half)}});
        was_cut = true;
      } else if (part.role == Part::kFiller && !parts.empty() && parts.back().role == Part::kFiller) {
        parts.back().stream.append(part.stream);
      } else if (part.stream.size() > 0) {
        parts.push_back(part);
      }
    }
    parts_ = parts;
    return was_cut;
  }

  // A bug may show from some count on, or only at certain counts. So this tries those near a power of two and
  // those with the same remainder by one, and only then bisects.
  void shorten_fillers() {
    for (std::size_t i = parts_.size(); i-- > 0;) {
      if (parts_[i].role != Part::kFiller || parts_[i].stream.size() == 0) continue;
      const auto size = [&] { return parts_[i].stream.size(); };
      const auto shows_at = [&](std::uint64_t count) {
        return shows_with(i, {Part::kFiller, parts_[i].stream.slice(0, count)});
      };
      std::set<std::uint64_t> counts;
      for (std::uint64_t power = 1; power <= size(); power *= 2)
        counts.insert({power - 1, power, size() % power});
      std::uint64_t passes = 0;
      for (const std::uint64_t count : counts) {
        if (count >= size() || shows_at(count)) break;
        passes = count;
      }
      for (std::uint64_t count = size() - 1; size() > passes + 1; count = (passes + size()) / 2) {
        if (!shows_at(count)) passes = count;
      }
    }
  }

  const Judge& judge_;
  const TestPlan& plan_;
  ReductionBudget budget_;
  std::optional<double> pace_;
  std::optional<double> seconds_asleep_;
  Reduction& found_;
  Parts parts_;
  Stopwatch stopwatch_;
  std::mutex mutex_;
};

std::string number_text(std::uint64_t number) { return fmt::format("{}", fmt::group_digits(number)); }

std::string bytes_of(const Reduction& found, Batching batching) {
  constexpr std::uint64_t kSmallestBuffer = 4096;
  const std::uint64_t size = judge_text(Puzzle()).size();
  const std::uint64_t first = header_for(found.stream.size(), batching).size() + found.index * size;
  // The highest bit in which its first and last bytes differ.
  const std::uint64_t boundary = std::bit_floor(first ^ (first + size - 1));
  return fmt::format(
      "The puzzle starts {} bytes into the input{}.", number_text(first),
      boundary < kSmallestBuffer ? "" : fmt::format(", and spans a multiple of {}", number_text(boundary)));
}

}  // namespace

void reduce(const Judge& judge, const TestPlan& plan, ReductionBudget budget, std::optional<double> pace,
            Reduction& found) {
  Reducer(judge, plan, budget, pace, found).reduce();
}

std::string describe(const Reduction& found, Batching batching) {
  const std::uint64_t size = found.stream.size();
  const std::string place = fmt::format("puzzle {} of {}", number_text(found.index + 1),
                                        found.index + 1 == size ? "a batch" : number_text(size));
  if (found.kind == FailureKind::kFlaky) {
    return fmt::format(
        "One input of {} puzzles failed in {} of {} runs, and not always in the same way. It first went "
        "wrong at puzzle {}. That puzzle passes alone, so it may not be the cause.",
        number_text(size), found.failures, found.runs, number_text(found.index + 1));
  }
  const std::uint64_t needed = size - 1 - found.fillers;
  std::string text = size == 1 ? "It passes this puzzle from a file."
                               : fmt::format("It passes this puzzle alone, but fails it as {}.", place);
  if (found.needs_many) {
    text += " The failure needs many of the others, as it passes if easy puzzles take their place.";
  } else if (found.distance > 1 && !found.ran_out) {
    text += fmt::format(" The failure needs one other puzzle, {} places earlier. The rest are only filler.",
                        number_text(found.distance));
  } else if (needed > 0 && !found.ran_out) {
    text += fmt::format(" The failure needs {} of the others{}.",
                        needed == size - 1 && needed > 1 ? "each" : number_text(needed),
                        found.fillers > 0 ? ". The rest are only filler" : "");
    if (size == 2)
      text =
          "It passes this puzzle alone, but fails it when one particular other puzzle is in the same input.";
  } else if (needed == 0 && found.fillers > 1) {
    text += found.ran_out ? " The others are only filler."
                          : " The others are only filler, and it passes with one fewer.";
  }
  if (found.needs_pipe) text += " It fails only through a pipe, where a read may get less than it asks for.";
  if (found.kind == FailureKind::kPosition && found.index > 0) text += ' ' + bytes_of(found, batching);
  return text;
}

}  // namespace platemaze::internal
