#include "io/measure/bench/comparison.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "io/base/text/errors.h"
#include "io/base/text/escaping.h"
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
double ratio_of_means(const Comparison& workload, const BenchResult& solver, std::size_t left_out) {
  const auto& stored = workload.stored;
  return mean_without_slowest(stored ? quotients_of(solver.samples, workload.reference) : solver.samples,
                              left_out) /
         mean_without_slowest(
             stored ? quotients_of(stored->samples, stored->reference) : workload.solvers.front().samples,
             left_out);
}

}  // namespace

void BenchResult::fail(std::optional<Verdict> how, std::string why) {
  *this = {name, confined, command, compile_command, how, std::move(why), startup_seconds};
}

void BenchResult::attempt(FunctionRef<void()> work) {
  try {
    if (is_passing()) work();
  } catch (const BenchFailure& failure) {
    fail(failure.verdict, failure.message);
  } catch (const SystemError& error) {
    fail(std::nullopt, printable(error.what()));
  }
}

std::optional<Estimate> Comparison::ratio_of(const BenchResult& solver) const {
  if (!solver.is_timed()) return std::nullopt;
  const std::size_t intervals = rule ? rule->intervals() : 1;
  if (stored)
    return unpaired_ratio(quotients_of(solver.samples, reference),
                          quotients_of(stored->samples, stored->reference), intervals);
  if (!solvers.front().is_timed()) return std::nullopt;
  return paired_ratio(solver.samples, solvers.front().samples, intervals);
}

std::optional<Gate> Comparison::gate_of(const BenchResult& solver) const {
  const auto ratio = ratio_of(solver);
  if (!rule || !ratio || is_baseline(solver)) return std::nullopt;
  const Gate gate = rule->judge(ratio->interval, rounds());
  const bool is_erratic = gate == Gate::kPassed && ratio_of_means(*this, solver, 0) > rule->limit();
  return is_erratic ? Gate::kInconclusive : gate;
}

bool Comparison::is_too_slow(const BenchResult& solver) const {
  const auto gate = gate_of(solver);
  if (gate != Gate::kInconclusive || rounds() < rule->fewest_rounds()) return gate == Gate::kFailed;
  return std::max(ratio_of(solver)->value, ratio_of_means(*this, solver, 1)) > rule->limit();
}

std::string Comparison::gate_text(const BenchResult& solver) const {
  const auto [ratio, interval] = *ratio_of(solver);
  const std::string where =
      setting.workload + (setting.threads > 1 ? fmt::format(" with {} threads", setting.threads) : "");
  if (rounds() < rule->fewest_rounds())
    return fmt::format("{:.2f} times as long as the baseline on {} after {}, which is too few to be sure",
                       ratio, where, counted(rounds(), "round"));
  const Gate gate = *gate_of(solver);
  const std::string measured =
      fmt::format("{:.2f} times as long as the baseline on {} ({:.2f} to {:.2f}) after {}", ratio, where,
                  interval.low, interval.high, counted(rounds(), "round"));
  if (gate != Gate::kInconclusive)
    return fmt::format("{}, {} the limit of {:g}%", measured, gate == Gate::kFailed ? "past" : "within",
                       rule->percent);
  return fmt::format(
      "{}, and {:.2f} times on average. That is not certain, and counts as {} the limit of {:g}%", measured,
      ratio_of_means(*this, solver, 1), is_too_slow(solver) ? "past" : "within", rule->percent);
}

std::optional<double> Comparison::seconds_a_puzzle(const BenchResult& solver) const {
  if (!solver.is_timed()) return std::nullopt;
  return median_of(solver.samples) / static_cast<double>(setting.count);
}

std::optional<double> Comparison::stored_seconds_a_puzzle() const {
  if (!stored || rounds() == 0) return std::nullopt;
  return median_of(quotients_of(stored->samples, stored->reference)) * median_of(reference) /
         static_cast<double>(setting.count);
}

// A solver with no short cuts takes as long on the easiest input as on any, so what is left would be noise.
std::optional<double> Comparison::solving_seconds(const BenchResult& solver) const {
  const auto whole = seconds_a_puzzle(solver);
  if (!whole || !solver.startup_seconds) return std::nullopt;
  const std::size_t puzzles =
      solver.scaling ? solver.scaling->rows.back().puzzles : setting.count * solver.copies;
  const std::size_t processes = (puzzles + setting.batch_size - 1) / setting.batch_size;
  const double starting =
      *solver.startup_seconds * static_cast<double>(processes) / static_cast<double>(puzzles);
  return starting > 0.8 * *whole ? std::nullopt : std::optional(*whole - starting);
}

}  // namespace platemaze::internal
