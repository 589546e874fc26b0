#include "io/measure/bench/findings.h"

#include <fmt/format.h>

#include <algorithm>

#include "io/base/text/strings.h"

namespace platemaze::internal {
namespace {

// Half a percent would be written as 1.00.
bool is_unclear(Estimate ratio) {
  return ratio.interval.contains(1) || Interval{0.995, 1.005}.contains(ratio.value);
}

// The workloads on which a solver has a value, from the lowest value to the highest.
std::vector<const Comparison*> sorted_by(const BenchReport& report,
                                         FunctionRef<std::optional<double>(const Comparison&)> value) {
  std::vector<const Comparison*> sorted;
  for (const Comparison& workload : report.workloads) {
    if (value(workload)) sorted.push_back(&workload);
  }
  std::ranges::stable_sort(sorted, {}, [&](const Comparison* each) { return *value(*each); });
  return sorted;
}

// How it compares with the baseline where it does best and worst, or else which workloads suit it.
std::optional<std::string> speed_finding(const BenchReport& report, std::size_t i) {
  const std::string& name = report.workloads[0].solvers[i].name;
  const auto by_ratio = sorted_by(report, [&](const Comparison& each) {
    const auto ratio = shown_ratio(each, each.solvers[i]);
    return ratio ? std::optional(ratio->value) : std::nullopt;
  });
  if (!by_ratio.empty()) {
    const Comparison& best = *by_ratio.front();
    const Comparison& worst = *by_ratio.back();
    const std::string at_worst = ratio_text(*worst.ratio_of(worst.solvers[i]), baseline_name(worst));
    const std::string threads =
        worst.setting.threads > 1 ? fmt::format(" on {} threads", worst.setting.threads) : "";
    if (report.workloads.size() == 1) return fmt::format("{} is {}{}.", name, at_worst, threads);
    if (&best == &worst)
      return fmt::format("On {}, {} is {}{}.", worst.setting.workload, name, at_worst, threads);
    return fmt::format("At worst, on {}, {} is {}{}. At best, on {}, it is {}.", worst.setting.workload, name,
                       at_worst, threads, best.setting.workload, ratio_text(*best.ratio_of(best.solvers[i])));
  }
  const auto seconds_on = [&](const Comparison& each) { return each.seconds_a_puzzle(each.solvers[i]); };
  const auto by_time = sorted_by(report, seconds_on);
  if (by_time.empty() || report.workloads[0].solvers.size() > 1) return std::nullopt;
  const double spread = *seconds_on(*by_time.back()) / *seconds_on(*by_time.front());
  if (spread < 1.25) return std::nullopt;
  return fmt::format("{} is slowest on {}, where a puzzle takes {} times as long as on {}.", name,
                     by_time.back()->setting.workload, rounded_text(spread),
                     by_time.front()->setting.workload);
}

// It compares a solver with the baseline on the most threads that had a core each, and on one. That tells
// better use of the threads from better code.
std::optional<std::string> threads_finding(const Comparison& workload, const BenchResult& solver) {
  const BenchResult& baseline = workload.solvers.front();
  if (workload.stored || &solver == &baseline || !solver.scaling || !baseline.scaling) return std::nullopt;
  const auto ratio_in = [&](std::size_t row) {
    std::vector<double> times = solver.scaling->rows[row].samples();
    for (double& time : times)
      time *= static_cast<double>(baseline.copies) / static_cast<double>(solver.copies);
    return paired_ratio(times, baseline.scaling->rows[row].samples());
  };
  const ScaleRow& widest = solver.scaling->widest_row();
  // A row has no losses if the thread count is ignored, and then "on one" would be false.
  if (!widest.has_losses() || !baseline.scaling->widest_row().has_losses()) return std::nullopt;
  return fmt::format("On {} threads, {} is {}. On one, it is {}.", widest.threads, solver.name,
                     ratio_text(ratio_in(&widest - solver.scaling->rows.data()), baseline.name),
                     ratio_text(ratio_in(0)));
}

std::string slowest_finding(const BenchReport& report) {
  if (report.slowest->puzzles.empty()) return "The search for the slowest puzzles was not finished.";
  const SlowPuzzle& slow = report.slowest->puzzles.front();
  const Comparison& workload = report.workloads[slow.workload];
  const std::string start = fmt::format("Puzzle {} of {} takes {} {}{}", slow.number,
                                        workload.setting.workload, workload.solvers.back().name,
                                        slow.is_over_limit ? "over " : "", duration_text(slow.seconds));
  if (!slow.ratio()) return start + ", which is the longest found.";
  return fmt::format("{}, which is {} times as long as it takes {}.", start, rounded_text(*slow.ratio()),
                     workload.solvers.front().name);
}

bool is_always_accepted(const BenchReport& report, std::size_t i) {
  return std::ranges::all_of(report.workloads,
                             [&](const Comparison& each) { return each.solvers[i].is_passing(); });
}

void add_failures(std::vector<std::string>& findings, const BenchReport& report, std::size_t i) {
  std::vector<std::string_view> messages;
  for (const Comparison& workload : report.workloads) {
    const BenchResult& solver = workload.solvers[i];
    if (solver.is_passing() || std::ranges::count(messages, solver.message) > 0) continue;
    messages.emplace_back(solver.message);
    std::vector<std::string> names;
    for (const Comparison& each : report.workloads) {
      if (each.solvers[i].message == solver.message) names.push_back(each.setting.workload);
    }
    findings.push_back(fmt::format(
        "{} {}{}: {}", solver.name, solver.verdict ? "got " + solver.verdict_text() : "was not judged",
        names.size() < report.workloads.size() ? " on " + joined_with_and(names) : "", solver.message));
    if (solver.verdict == Verdict::kWA && messages.size() == 1)
      findings.emplace_back("Run platemaze check on it to find out why.");
  }
}

// A line for each workload that fails it, or else for the one that comes nearest, unless it has failed
// otherwise.
void add_gate(std::vector<std::string>& findings, const BenchReport& report, std::size_t i) {
  std::vector<const Comparison*> gated;
  for (const Comparison& workload : report.workloads) {
    if (workload.gate_of(workload.solvers[i])) gated.push_back(&workload);
  }
  std::ranges::sort(gated, std::greater(), [&](const Comparison* each) {
    const BenchResult& solver = each->solvers[i];
    return std::tuple(each->is_too_slow(solver), each->gate_of(solver), each->ratio_of(solver)->value);
  });
  for (const Comparison* workload : gated) {
    const BenchResult& solver = workload->solvers[i];
    if ((workload != gated[0] || !is_always_accepted(report, i)) &&
        workload->gate_of(solver) != Gate::kFailed)
      break;
    findings.push_back(fmt::format("{}: {} takes {}", name_of(*workload->gate_of(solver)), solver.name,
                                   workload->gate_text(solver)));
  }
}

}  // namespace

std::string baseline_name(const Comparison& workload) {
  return workload.stored ? "the stored " + workload.stored->name : workload.solvers.front().name;
}

std::optional<Estimate> shown_ratio(const Comparison& workload, const BenchResult& solver) {
  return workload.is_baseline(solver) ? std::nullopt : workload.ratio_of(solver);
}

std::string short_ratio_text(Estimate ratio) {
  if (is_unclear(ratio)) return "not clearly faster or slower";
  return ratio.value < 1 ? rounded_text(1 / ratio.value) + " times faster"
                         : rounded_text(ratio.value) + " times slower";
}

std::string ratio_text(Estimate ratio, const std::string& other) {
  std::string words = short_ratio_text(ratio) + (other.empty() ? "" : " than " + other);
  const auto [low, high] = ratio.value < 1 && !is_unclear(ratio)
                               ? Interval{1 / ratio.interval.high, 1 / ratio.interval.low}
                               : ratio.interval;
  if (low == high) return words;
  const auto end_text = [](double end) {
    return Interval{0.1, 10}.contains(end) ? fmt::format("{:.2f}", end) : rounded_text(end);
  };
  return fmt::format("{} ({} to {}{})", words, end_text(low), end_text(high),
                     is_unclear(ratio) ? " times the time" : "");
}

std::vector<std::string> findings_of(const BenchReport& report) {
  const Comparison& first = report.workloads[0];
  std::vector<std::string> findings;
  for (std::size_t i = 0; i < first.solvers.size(); ++i) add_failures(findings, report, i);
  for (std::size_t i = 0; i < first.solvers.size(); ++i) add_gate(findings, report, i);
  for (std::size_t i = 0; i < first.solvers.size(); ++i) {
    if (!is_always_accepted(report, i)) continue;
    const auto on_threads =
        report.workloads.size() == 1 ? threads_finding(first, first.solvers[i]) : std::nullopt;
    if (const auto finding = on_threads ? on_threads : speed_finding(report, i)) findings.push_back(*finding);
  }
  if (report.slowest) findings.push_back(slowest_finding(report));
  return findings;
}

}  // namespace platemaze::internal
