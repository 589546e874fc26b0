#include "io/measure/bench/bench_report.h"

#include <fmt/format.h>

#include <cmath>

#include "io/base/text/numbers.h"
#include "io/base/text/strings.h"

namespace platemaze::internal {

const Comparison& BenchReport::worst() const {
  return *std::ranges::max_element(workloads, {}, [](const Comparison& workload) {
    double highest = 0;
    bool is_too_slow = false;
    for (const BenchResult& solver : workload.solvers) {
      if (!solver.is_passing()) return std::pair(true, HUGE_VAL);
      is_too_slow |= workload.is_too_slow(solver);
      if (const auto ratio = workload.ratio_of(solver); ratio && !workload.is_baseline(solver))
        highest = std::max(highest, ratio->value);
    }
    return std::pair(is_too_slow, highest);
  });
}

std::vector<std::string> BenchReport::warnings() const {
  constexpr std::size_t kFewestPuzzles = 10;
  const Comparison& first = workloads.front();
  std::vector<std::string> found;
  // Each warning comes once, and names the workloads or the solvers that it is about.
  const auto warn_of_workloads = [&](fmt::format_string<std::string> format, auto applies) {
    std::vector<std::string> names;
    for (const Comparison& workload : workloads) {
      if (applies(workload)) names.push_back(workload.setting.workload);
    }
    if (!names.empty()) found.push_back(fmt::format(format, joined_with_and(names)));
  };
  const auto warn_of_solvers = [&](fmt::format_string<std::string> format, auto applies) {
    std::vector<std::string> names;
    for (std::size_t i = 0; i < first.solvers.size(); ++i) {
      const auto applies_on = [&](const Comparison& each) {
        return each.solvers[i].is_timed() && applies(each, each.solvers[i]);
      };
      if (std::ranges::any_of(workloads, applies_on)) names.push_back(first.solvers[i].name);
    }
    if (!names.empty()) found.push_back(fmt::format(format, joined_with_and(names)));
  };

  warn_of_workloads(
      "the baseline has no times on {}, so --max-slowdown was not applied there",
      [](const Comparison& each) { return each.rule && !each.stored && !each.solvers.front().is_timed(); });
  const std::size_t rounds = std::ranges::max_element(workloads, {}, &Comparison::rounds)->rounds();
  if (rounds == 0) return found;
  warn_of_workloads(
      "too few puzzles of {} were timed to be typical; raise --count",
      [](const Comparison& each) { return each.rounds() > 0 && each.setting.count < kFewestPuzzles; });
  const bool is_scaling = first.setting.threads > 1;
  if (first.setting.threads > machine.usable_cores && first.solvers.size() + (first.stored ? 1 : 0) > 1)
    found.push_back(fmt::format(
        "the table of times{} compares the solvers on {} threads, which is more than there are cores",
        first.rule ? ", like the gate," : "", first.setting.threads));
  if (is_scaling && first.setting.batching == Batching::kOff)
    found.emplace_back(
        "each process had only one puzzle; if the solver shares many puzzles among its threads, give "
        "--batch");
  // The rows of a solver's scaling have warnings of their own for the next two.
  if (rounds < fewest_samples() && !is_scaling)
    found.push_back(
        fmt::format("with only {}, the intervals have less than 95% confidence", counted(rounds, "round")));
  warn_of_solvers("{} ran for under 70% of the time, so it was waiting or other programs had its core",
                  [&](const Comparison& /*each*/, const BenchResult& solver) {
                    return !machine.is_busy && !is_scaling &&
                           median_of(quotients_of(solver.cpu_samples, solver.samples)) < 0.7;
                  });
  warn_of_solvers("the time of {} is nearly all start-up, so the time for solving is not shown",
                  [](const Comparison& each, const BenchResult& solver) {
                    return solver.startup_seconds && !each.solving_seconds(solver);
                  });
  if (!first.stored) return found;
  if (first.stored->cpu != machine.cpu) found.push_back("the baseline was measured on " + first.stored->cpu);
  if (first.stored->version != PLATEMAZE_VERSION)
    found.push_back("the baseline is from platemaze " + first.stored->version +
                    ", whose reference job may run at another speed");
  return found;
}

ExitStatus BenchReport::exit_status() const {
  ExitStatus status = kSuccess;
  for (const Comparison& workload : workloads) {
    for (const BenchResult& solver : workload.solvers) {
      if ((solver.verdict && !solver.is_passing()) || workload.is_too_slow(solver)) return kWrongAnswer;
      if (!solver.is_timed()) status = kSystemFailed;
    }
  }
  return status;
}

}  // namespace platemaze::internal
