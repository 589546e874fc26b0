// A puzzle may take microseconds where a process takes milliseconds, so it is timed as a stream of its
// symmetric copies. Timing every puzzle well would take too long. So each pass times them roughly, in groups
// if there are many, and keeps the slowest quarter for a finer pass.

#include "io/measure/bench/steps.h"

#include <cmath>
#include <set>

#include "engine/generate/random.h"
#include "engine/generate/suites.h"
#include "engine/search/census.h"
#include "io/base/os/terminal/terminal.h"
#include "io/base/text/escaping.h"

namespace platemaze::internal {
namespace {

struct Candidate {
  Puzzle puzzle;
  std::uint32_t workload;
  std::uint32_t number;
  std::array<double, 2> seconds{};  // that each solver is expected to take
  std::array<bool, 2> is_known{};   // a run with it alone was so long that another would add nothing
};

// Symmetric copies count once. They come in a random order, so that any part is a fair sample.
std::vector<Candidate> candidates_of(const BenchPlan& plan, const BenchReport& report) {
  const std::size_t at_least = puzzles_of(Suite::kFull).size();
  std::vector<std::pair<std::array<Plate, kSide>, Candidate>> all;
  for (std::uint32_t workload = 0; const PuzzleSource& source : plan.sources) {
    const std::size_t count =
        source.count.value_or(std::max(at_least, report.workloads[workload].setting.count));
    for (std::uint32_t number = 0; const Puzzle& puzzle : source.puzzles(count))
      all.push_back({least_rearrangement(puzzle).plates, {puzzle, workload, ++number}});
    ++workload;
  }
  std::ranges::stable_sort(all, {}, [](const auto& each) { return each.first; });
  std::vector<Candidate> candidates;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (i == 0 || all[i].first != all[i - 1].first) candidates.push_back(all[i].second);
  }
  Random(1).shuffle(candidates);
  return candidates;
}

class PuzzleTimer {
 public:
  struct Time {
    double seconds;  // for one puzzle
    double startup;  // the part of that which is start-up
    bool is_over_limit = false;
  };

  PuzzleTimer(const Solver& solver, std::size_t index, Placement placement, BenchReport& report)
      : solver_(solver), index_(index), placement_(std::move(placement)), report_(report) {
    if (is_batch()) startup_ = report.workloads[0].solvers[index].startup_seconds.value_or(0);
  }

  [[nodiscard]] double mean_seconds_on(std::size_t workload) const {
    const Comparison& timed = report_.workloads[workload];
    return timed.seconds_a_puzzle(timed.solvers[index_]).value_or(solver_.limits().seconds);
  }
  [[nodiscard]] bool is_batch() const { return setting().batching != Batching::kOff; }
  // Solving shows through the noise of a start-up once it takes about as long.
  [[nodiscard]] double shortest_run() const { return std::max(startup_, 0.001); }

  // How many copies of so many puzzles fill a run, as far as one process can have them.
  [[nodiscard]] std::size_t copies_for(std::size_t puzzles, double seconds_for_all,
                                       double run_seconds) const {
    constexpr std::size_t kMostPuzzles = 200'000;
    const std::size_t most = std::max<std::size_t>(std::min(setting().batch_size, kMostPuzzles) / puzzles, 1);
    return static_cast<std::size_t>(
        std::clamp(run_seconds / seconds_for_all, 1.0, static_cast<double>(most)));
  }

  // Any failure but one of time goes in the report, and is thrown.
  Time time(std::span<const Candidate> group, std::size_t copies) {
    std::vector<Puzzle> puzzles(group.size());
    std::ranges::transform(group, puzzles.begin(), &Candidate::puzzle);
    const double limit = limits_for_batch(solver_, std::min(group.size(), setting().batch_size)).seconds;
    const auto count = static_cast<double>(group.size() * copies);
    try {
      BenchInput input(puzzles, setting().batching, setting().batch_size, copies);
      for (const Candidate& candidate : group) input.numbers.push_back(candidate.number);
      return {run_timed(solver_, input, placement_, limit).timing.seconds / count, startup_ / count};
    } catch (const BenchFailure& failure) {
      if (copies > 1 && (failure.verdict == Verdict::kTLE || failure.verdict == Verdict::kMLE))
        return time(group, (copies + 15) / 16);
      if (failure.verdict == Verdict::kTLE) return {limit / count, 0, true};
      result_for(group[std::min(failure.puzzle, group.size() - 1)])
          .fail(failure.verdict, "in the search for slow puzzles, " + failure.message);
    } catch (const SystemError& error) {
      result_for(group[0]).fail(std::nullopt, printable(error.what()));
    }
    throw Stopped();
  }

  // The least of three runs, without start-up. Noise only ever adds time.
  Time time_well(const Candidate& candidate) {
    const double wanted = 5 * shortest_run();
    std::size_t copies = 1;
    Time best = time({&candidate, 1}, copies);
    for (int runs = 1; runs < 3 && !best.is_over_limit; ++runs) {
      const std::size_t enough = copies_for(1, solving_part(best), wanted);
      if (enough > 2 * copies) {
        copies = enough;
        runs = 0;
      }
      const Time again = time({&candidate, 1}, copies);
      if (runs == 0 || again.seconds < best.seconds) best = again;
    }
    return {solving_part(best), 0, best.is_over_limit};
  }

  struct Stopped {};

 private:
  [[nodiscard]] const BenchSetting& setting() const { return report_.workloads[0].setting; }
  static double solving_part(Time time) { return std::max(time.seconds - time.startup, time.seconds / 10); }
  BenchResult& result_for(const Candidate& candidate) {
    return report_.workloads[candidate.workload].solvers[index_];
  }

  const Solver& solver_;
  std::size_t index_;
  Placement placement_;
  BenchReport& report_;
  double startup_ = 0;  // of a batch; a process for each puzzle is timed whole
};

struct Pass {
  std::size_t groups;
  double length;          // of each run, as a multiple of the shortest
  std::size_t kept;       // at least so many groups
  double budget_seconds;  // after which the rest are left out
};

// Keeps the candidates of the slowest groups, and returns how many were timed.
std::size_t keep_slowest(std::vector<Candidate>& candidates, std::span<PuzzleTimer> timers,
                         const Pass& pass) {
  const std::size_t size = (candidates.size() + pass.groups - 1) / pass.groups;
  std::vector<std::span<Candidate>> groups;
  Progress progress;
  std::size_t done = 0;
  while (done < candidates.size() && progress.seconds() < pass.budget_seconds) {
    const auto group =
        groups.emplace_back(std::span(candidates).subspan(done, std::min(size, candidates.size() - done)));
    for (std::size_t i = 0; i < timers.size(); ++i) {
      if (size == 1 && group[0].is_known[i]) continue;
      double expected = 0;
      for (const Candidate& candidate : group) expected += candidate.seconds[i];
      const std::size_t copies =
          timers[i].copies_for(group.size(), expected, pass.length * timers[i].shortest_run());
      const double seconds = timers[i].time(group, copies).seconds;
      for (Candidate& candidate : group) candidate.seconds[i] = seconds;
      group[0].is_known[i] = size == 1 && seconds > 30 * timers[i].shortest_run();
    }
    done += group.size();
    progress.update(done, static_cast<double>(done) / static_cast<double>(candidates.size()));
  }
  std::ranges::sort(groups, std::greater(), [&](std::span<const Candidate> group) {
    const auto [first, last] = group[0].seconds;
    return timers.size() > 1 ? last / first : first;
  });
  groups.resize(std::min(groups.size(), std::max(groups.size() / 4, pass.kept)));
  std::vector<Candidate> kept;
  for (const auto group : groups) std::ranges::copy(group, std::back_inserter(kept));
  Random(kept.size()).shuffle(kept);
  candidates = std::move(kept);
  return done;
}

SlowestPuzzles search_slowest(std::vector<Candidate> candidates, std::span<PuzzleTimer> timers,
                              const BenchPlan& plan) {
  constexpr double kSecondsOfStartups = 15;
  constexpr double kSecondsOfFirstPass = 60;
  const std::size_t finalists = 2 * plan.slowest + 4;
  double shortest = 0;
  for (std::size_t i = 0; i < timers.size(); ++i) {
    shortest = std::max(shortest, timers[i].shortest_run());
    for (Candidate& candidate : candidates)
      candidate.seconds[i] = timers[i].mean_seconds_on(candidate.workload);
  }
  Pass pass = {.groups = timers[0].is_batch() ? static_cast<std::size_t>(kSecondsOfStartups / (2 * shortest))
                                              : candidates.size(),
               .length = 1,
               .kept = finalists,
               .budget_seconds = plan.sources[0].count ? HUGE_VAL : kSecondsOfFirstPass};
  SlowestPuzzles slowest = {.candidates = candidates.size(), .tried = candidates.size()};
  while (candidates.size() > finalists) {
    pass.groups = std::max(pass.groups, 4 * finalists);
    const std::size_t before = candidates.size();
    slowest.tried -= before - keep_slowest(candidates, timers, pass);
    pass = {timers[0].is_batch() ? pass.groups / 2 : pass.groups, std::min(2 * pass.length, 4.0), finalists,
            HUGE_VAL};
  }
  for (const Candidate& candidate : candidates) {
    const PuzzleTimer::Time time = timers.back().time_well(candidate);
    slowest.puzzles.push_back(
        {candidate.puzzle, candidate.workload, candidate.number, time.seconds, time.is_over_limit,
         timers.size() > 1 ? std::optional(timers[0].time_well(candidate).seconds) : std::nullopt,
         take_census(candidate.puzzle)});
  }
  std::ranges::sort(slowest.puzzles, std::greater(),
                    [](const SlowPuzzle& each) { return each.ratio().value_or(each.seconds); });
  slowest.puzzles.resize(std::min(slowest.puzzles.size(), plan.slowest));
  return slowest;
}

}  // namespace

void find_slowest(std::span<const SolverEntry> entries, const BenchPlan& plan, const Placement& placement,
                  BenchReport& report) {
  std::vector<PuzzleTimer> timers;
  for (const std::size_t i : std::set<std::size_t>{0, entries.size() - 1}) {
    const auto can_run = [&](const Comparison& workload) {
      return workload.solvers[i].is_passing() || workload.solvers[i].verdict == Verdict::kTLE;
    };
    if (!std::ranges::all_of(report.workloads, can_run)) return;
    timers.emplace_back(*entries[i].solver, i, placement, report);
  }
  try {
    report.slowest = search_slowest(candidates_of(plan, report), timers, plan);
  } catch (const PuzzleTimer::Stopped&) {
    // The report has the solver's failure.
  }
}

}  // namespace platemaze::internal
