// How much work each solver gets in a round.

#include "io/measure/bench/steps.h"

#include <cmath>

#include "io/base/text/numbers.h"
#include "io/puzzles/formats/format.h"

namespace platemaze::internal {
namespace {

// A run must be long enough to hide the scheduler's ticks, and short enough that two solvers meet the same
// noise.
constexpr double kRunSeconds = 0.2;
// A solver with this share of that to do is no longer timed mostly on its start-up.
constexpr double kNearlyEnough = 0.25;

// Solvers that share an input, which grows until one of them has enough to do.
class SolverGroup {
 public:
  using MakeInput = FunctionRef<std::shared_ptr<const BenchInput>(std::size_t size)>;

  // Later runs will have `growth` times as many puzzles. `length` stretches what is enough.
  SolverGroup(std::span<SolverEntry> entries, bool is_batch, Placement placement, int growth, double length)
      : is_batch_(is_batch), placement_(std::move(placement)), growth_(growth), length_(length) {
    for (SolverEntry& entry : entries) members_.push_back({&entry});
  }

  [[nodiscard]] bool is_empty() const { return members_.empty(); }
  [[nodiscard]] bool has_nearly_enough() const { return fullest() >= kNearlyEnough; }

  // Returns false if a solver is short of memory or file space for it, which is its failure unless there is a
  // smaller one.
  bool try_input(const std::shared_ptr<const BenchInput>& input, bool can_shrink) {
    bool fits = true;
    for (Member& member : members_) {
      member.entry->input = input;
      member.entry->result->attempt([&] {
        if (run(member, can_shrink)) return;
        member.is_short_of_room = true;
        fits = false;
      });
    }
    std::erase_if(members_, [](const Member& member) { return !member.entry->result->is_passing(); });
    return fits;
  }

  // The latest input had this size. Returns the size that they are left with.
  std::size_t grow(std::size_t size, std::size_t most, MakeInput make) {
    const std::size_t least = size;
    while (!is_empty() && fullest() < 1 && size < most) {
      const double factor = std::clamp(1.25 / fullest(), 1.5, 30.0);
      size = std::min(most, static_cast<std::size_t>(std::ceil(static_cast<double>(size) * factor)));
      while (!try_input(make(size), size > least)) size = most = std::max(size / 2, least);
    }
    return size;
  }

  // Those that are not much faster than one with nearly enough to do keep their input, as do those that have
  // no room for more. Returns whether there were any.
  bool drop_satisfied() {
    const double least = has_nearly_enough() ? kNearlyEnough * std::min(fullest(), 1.0) : HUGE_VAL;
    return std::erase_if(members_, [&](const Member& member) {
             return member.is_short_of_room || member.fullness > least;
           }) > 0;
  }

 private:
  struct Member {
    SolverEntry* entry;
    double fullness = 0;  // its latest time, over what is enough
    std::optional<double> least_bytes;
    bool is_short_of_room = false;
  };

  [[nodiscard]] double fullest() const {
    double most = 1e-9;
    for (const Member& member : members_) most = std::max(most, member.fullness);
    return most;
  }

  // In a batch, start-up should be at most a fifth of a run.
  [[nodiscard]] double fullness_of(const Member& member, double seconds) const {
    const double startup = is_batch_ ? member.entry->result->startup_seconds.value_or(0) : 0;
    return (seconds - startup) / std::clamp(4 * startup, kRunSeconds, 10 * kRunSeconds) / length_;
  }

  bool run(Member& member, bool can_shrink) {
    const Solver& solver = *member.entry->solver;
    try {
      TimedRun ran = run_timed(solver, *member.entry->input, placement_);
      // A cold cache or a hiccup must not end the growth.
      if (fullness_of(member, ran.timing.seconds) >= kNearlyEnough && ran.timing.seconds < 10 * kRunSeconds)
        ran.timing.seconds =
            std::min(ran.timing.seconds, run_timed(solver, *member.entry->input, placement_).timing.seconds);
      member.fullness = fullness_of(member, ran.timing.seconds);
      // A quarter of its room stays free, as its peak varies from run to run.
      const auto bytes = static_cast<double>(ran.memory.is_bound ? 0 : ran.memory.bytes);
      if (!member.least_bytes) member.least_bytes = bytes;
      const double room = static_cast<double>(solver.limits().megabytes) * kMebibyte - *member.least_bytes;
      return !can_shrink || !is_batch_ || (bytes - *member.least_bytes) * growth_ <= 0.75 * room;
    } catch (const BenchFailure& failure) {
      if (!can_shrink || !is_batch_ || (failure.verdict != Verdict::kMLE && failure.verdict != Verdict::kOLE))
        throw;
      return false;
    }
  }

  bool is_batch_;
  Placement placement_;
  int growth_;
  double length_;
  std::vector<Member> members_;
};

}  // namespace

// That is no puzzle, where the solver can take that, or else the easier of two extremes.
std::optional<double> time_startup(const Solver& solver, Batching batching, const Placement& placement) {
  std::vector<std::vector<Puzzle>> easy = {{Puzzle()}, {kOpenPuzzle}};
  if (batching != Batching::kOff) easy.insert(easy.begin(), std::vector<Puzzle>());
  std::optional<double> least;
  for (const std::vector<Puzzle>& puzzles : easy) {
    const BenchInput input(puzzles, batching, 1);
    const auto limit = least ? std::optional(2 * *least + 0.1) : std::nullopt;
    try {
      std::vector<double> samples;
      do samples.push_back(run_timed(solver, input, placement, limit).timing.seconds);
      while (samples.size() < 3 && samples.back() < kRunSeconds);
      least = std::min(median_of(samples), least.value_or(HUGE_VAL));
    } catch (const BenchFailure& failure) {
      if (failure.verdict == Verdict::kWA && !puzzles.empty())
        throw BenchFailure{failure.verdict,
                           "on the trivial input that measures start-up, " + failure.message};
    }
  }
  return least;
}

void choose_inputs(std::span<SolverEntry> entries, const BenchPlan& plan, const Placement& placement,
                   BenchReport& report, std::size_t workload) {
  const PuzzleSource& source = plan.sources[workload];
  Comparison& comparison = report.workloads[workload];
  BenchSetting& setting = comparison.setting;
  const std::optional<BenchBaseline>& stored = comparison.stored;
  const bool is_batch = setting.batching != Batching::kOff;
  // The inputs of all the workloads wait on disk together, and this is half a gigabyte.
  const std::size_t most = is_batch ? 2'000'000 / report.workloads.size() : 500;
  const int growth = report.is_weak ? setting.threads : 1;

  std::vector<Puzzle> puzzles;
  const auto with_copies = [&](std::size_t copies) {
    return std::make_shared<const BenchInput>(puzzles, setting.batching, setting.batch_size, copies);
  };
  const auto with_count = [&](std::size_t count) {
    puzzles = source.puzzles(count);
    setting.count = puzzles.size();
    setting.hash = hash_of(puzzles);
    if (stored && stored->setting.hash != setting.hash) {
      const BenchSetting& then = stored->setting;
      throw BadInput("the baseline was timed on other puzzles: " + counted(then.count, "puzzle") + " of " +
                     then.workload + (then.is_built_in ? " with seed " + std::to_string(then.seed) : "") +
                     ". Give the same ones. If another release bred them, measure the baseline again");
    }
    return with_copies(1);
  };

  // A solver gets as many copies as a stored baseline had, unless that would take it far longer.
  SolverGroup group(entries, is_batch, placement, growth, stored ? 8 : 1);
  group.try_input(with_count(source.count.value_or(3)), false);
  if (!source.count) group.grow(setting.count, most, with_count);
  if (plan.copying == Copying::kNone || (plan.copying == Copying::kFastOnes && !group.has_nearly_enough()))
    return;
  // Solvers of like speed get the same copies, and so do all that a gate compares with each other.
  const std::size_t most_copies = stored ? stored->copies : most / setting.count / growth;
  for (std::size_t copies = 1; copies < most_copies && !group.is_empty();) {
    if (group.drop_satisfied() && comparison.rule && !stored) return;
    copies = group.grow(copies, most_copies, with_copies);
  }
}

}  // namespace platemaze::internal
