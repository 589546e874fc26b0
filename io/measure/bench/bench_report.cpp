#include "io/measure/bench/bench_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "io/base/text/numbers.h"

namespace platemaze::internal {

namespace {

double mean_without_slowest(std::vector<double> times, std::size_t left_out) {
  std::ranges::sort(times);
  times.resize(times.size() - std::min(left_out, times.size() - 1));
  return std::accumulate(times.begin(), times.end(), 0.0) / static_cast<double>(times.size());
}

// A ratio of typical rounds is blind to a solver that is very slow now and then. A ratio of means is not, but
// one hiccup of the machine can move it, so each side's slowest rounds may be left out.
double ratio_of_means(const BenchReport& report, const BenchResult& solver, std::size_t left_out) {
  const auto& stored = report.stored;
  return mean_without_slowest(stored ? quotients_of(solver.samples, report.reference) : solver.samples,
                              left_out) /
         mean_without_slowest(
             stored ? quotients_of(stored->samples, stored->reference) : report.solvers.front().samples,
             left_out);
}

}  // namespace

std::optional<Estimate> BenchReport::ratio_of(const BenchResult& solver) const {
  if (!solver.is_timed()) return std::nullopt;
  const std::size_t looks = max_slowdown ? 4 : 1;
  if (stored)
    return unpaired_ratio(quotients_of(solver.samples, reference),
                          quotients_of(stored->samples, stored->reference), looks);
  if (!solvers.front().is_timed()) return std::nullopt;
  return paired_ratio(solver.samples, solvers.front().samples, looks);
}

std::optional<Gate> BenchReport::gate_of(const BenchResult& solver) const {
  const auto ratio = ratio_of(solver);
  if (!max_slowdown || !ratio || (!stored && &solver == &solvers.front())) return std::nullopt;
  const Gate gate = gate_for(ratio->interval, reference.size(), *max_slowdown);
  const bool is_erratic =
      gate == Gate::kPassed && ratio_of_means(*this, solver, 0) > limit_for(*max_slowdown);
  return is_erratic ? Gate::kInconclusive : gate;
}

bool BenchReport::is_too_slow(const BenchResult& solver) const {
  const auto gate = gate_of(solver);
  if (gate != Gate::kInconclusive) return gate == Gate::kFailed;
  return std::max(ratio_of(solver)->value, ratio_of_means(*this, solver, 1)) > limit_for(*max_slowdown);
}

std::string BenchReport::gate_text(const BenchResult& solver) const {
  const auto [ratio, interval] = *ratio_of(solver);
  if (reference.size() < kFewestGateRounds)
    return fmt::format("{:.2f} times the baseline's time after {}, which are too few to be sure", ratio,
                       counted(reference.size(), "round"));
  const Gate gate = *gate_of(solver);
  const std::string measured =
      fmt::format("{:.2f} times the baseline's time ({:.2f} to {:.2f}) after {}", ratio, interval.low,
                  interval.high, counted(reference.size(), "round"));
  if (gate != Gate::kInconclusive)
    return fmt::format("{}, {} the limit of {:g}%", measured, gate == Gate::kFailed ? "past" : "within",
                       *max_slowdown);
  return fmt::format(
      "{}, and {:.2f} times on average; that is not certain, and counts as {} the limit of {:g}%", measured,
      ratio_of_means(*this, solver, 1), is_too_slow(solver) ? "past" : "within", *max_slowdown);
}

// A solver with no short cuts takes as long on the easiest input as on any, so what is left would be noise.
std::optional<double> BenchReport::solving_seconds(const BenchResult& solver) const {
  if (!solver.is_timed() || solver.startup_samples.empty()) return std::nullopt;
  const double whole = median_of(solver.samples);
  const double starting = median_of(solver.startup_samples) * static_cast<double>(setting.processes());
  return starting > 0.8 * whole ? std::nullopt
                                : std::optional((whole - starting) / static_cast<double>(setting.count));
}

std::vector<std::string> BenchReport::warnings() const {
  constexpr std::size_t kFewestPuzzles = 10;
  std::vector<std::string> found;
  if (max_slowdown && !stored && !solvers.front().is_timed())
    found.emplace_back("the baseline was not timed, so the gate was not applied");
  if (reference.empty()) return found;
  if (setting.threads > machine.usable_cores)
    found.emplace_back("solvers are compared on more threads than there are cores");
  if (setting.count < kFewestPuzzles)
    found.push_back(fmt::format("times on only {} may not hold for others; raise --count",
                                counted(setting.count, "puzzle")));
  if (reference.size() < fewest_samples())
    found.push_back(fmt::format("with only {}, the intervals have less than 95% confidence",
                                counted(reference.size(), "round")));
  for (const BenchResult& solver : solvers) {
    if (!solver.is_timed()) continue;
    if (const double share = median_of(quotients_of(solver.cpu_samples, solver.samples)); share < 0.7)
      found.push_back(fmt::format("{} ran for only {:.0f}% of its time: it waits, or the machine is busy",
                                  solver.name, 100 * share));
    if (!solver.startup_samples.empty() && !solving_seconds(solver))
      found.push_back(
          solver.name +
          " is hardly quicker on the easiest input, so its solving cannot be told from its start-up");
  }
  if (!stored) return found;
  if (stored->cpu != machine.cpu) found.push_back("the baseline was measured on " + stored->cpu);
  if (stored->version != PLATEMAZE_VERSION)
    found.push_back("the baseline is from platemaze " + stored->version +
                    ", whose reference job may run at another speed");
  return found;
}

ExitStatus BenchReport::exit_status() const {
  const auto fails = [&](const BenchResult& solver) {
    return solver.verdict.value_or(Verdict::kAC) != Verdict::kAC || is_too_slow(solver);
  };
  if (std::ranges::any_of(solvers, fails)) return kWrongAnswer;
  return std::ranges::all_of(solvers, &BenchResult::is_timed) ? kSuccess : kSystemFailed;
}

}  // namespace platemaze::internal
