// What a run of `bench` shows people: its findings in sentences, and its tables and figures.

#include <fmt/format.h>

#include <algorithm>

#include "io/base/text/numbers.h"
#include "io/base/text/strings.h"
#include "io/measure/bench/bench_report.h"
#include "io/measure/figures.h"
#include "io/puzzles/formats/format.h"

namespace platemaze::internal {
namespace {

std::string baseline_name(const Comparison& workload) {
  return workload.stored ? "the stored " + workload.stored->name : workload.solvers.front().name;
}

// There is none for the baseline itself.
std::optional<Estimate> shown_ratio(const Comparison& workload, const BenchResult& solver) {
  return workload.is_baseline(solver) ? std::nullopt : workload.ratio_of(solver);
}

// Half a percent would be written as 1.00.
bool is_unclear(Estimate ratio) {
  return ratio.interval.contains(1) || Interval{0.995, 1.005}.contains(ratio.value);
}

// Such as "5.2 times faster".
std::string short_ratio_text(Estimate ratio) {
  if (is_unclear(ratio)) return "not clearly faster or slower";
  return ratio.value < 1 ? rounded_text(1 / ratio.value) + " times faster"
                         : rounded_text(ratio.value) + " times slower";
}

// Such as "5.2 times faster than mine.cpp (4.9 to 5.5)", if the other has a name.
std::string ratio_text(Estimate ratio, const std::string& other = "") {
  std::string words = short_ratio_text(ratio) + (other.empty() ? "" : " than " + other);
  const auto [low, high] = ratio.value < 1 && !is_unclear(ratio)
                               ? Interval{1 / ratio.interval.high, 1 / ratio.interval.low}
                               : ratio.interval;
  if (low == high) return words;
  const auto end_text = [](double end) {
    return Interval{0.1, 10}.contains(end) ? fmt::format("{:.2f}", end) : rounded_text(end);
  };
  return fmt::format("{} ({} to {}{})", words, end_text(low), end_text(high),
                     is_unclear(ratio) ? " times as long" : "");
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
      findings.emplace_back(
          "To find out why, run `platemaze check` on it, with --batch if you gave that here.");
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

std::string setting_text(const Comparison& workload) {
  const BenchSetting& setting = workload.setting;
  if (workload.rounds() == 0) return setting.workload + ": nothing was timed";
  return fmt::format("{}: {} {}, {}{}", setting.workload, counted(setting.count, "puzzle"),
                     setting.batching == Batching::kOff ? "with one process each"
                     : setting.processes() == 1         ? "in one process"
                                                        : fmt::format("in batches of {}", setting.batch_size),
                     counted(workload.rounds(), "round"),
                     setting.threads > 1 ? fmt::format(", {} threads", setting.threads) : "");
}

StudyTable table_for(const Comparison& workload, bool is_only) {
  StudyTable table = {setting_text(workload),
                      {{"solver", true},
                       {"verdict", true},
                       {"per puzzle"},
                       {"puzzles/s"},
                       {"start-up"},
                       {"solving"},
                       {"memory"},
                       {"copies"},
                       {"compared with the baseline (95% interval)", true}}};
  table.is_in_summary = is_only;
  if (const auto seconds = workload.stored_seconds_a_puzzle()) {
    table.rows = {{baseline_name(workload), "", duration_text(*seconds), rounded_text(1 / *seconds)}};
    table.rows[0].resize(table.headings.size());
  }
  for (const BenchResult& solver : workload.solvers) {
    auto& row = table.rows.emplace_back(std::vector{solver.name, solver.verdict_text()});
    if (const auto seconds = workload.seconds_a_puzzle(solver)) {
      const auto solving = workload.solving_seconds(solver);
      const auto ratio = shown_ratio(workload, solver);
      row.insert(
          row.end(),
          {duration_text(*seconds), rounded_text(1 / *seconds),
           solver.startup_seconds ? (solving ? "" : "< ") + duration_text(*solver.startup_seconds) : "-",
           solving ? duration_text(*solving) : "-",
           fmt::format("{}{:.1f} MB", solver.memory.is_bound ? "< " : "",
                       static_cast<double>(solver.memory.bytes) / kMebibyte),
           solver.copies > 1 ? std::to_string(solver.copies) : "", ratio ? ratio_text(*ratio) : ""});
    }
    row.resize(table.headings.size());
  }
  return table;
}

StudyTable overview_of(const BenchReport& report) {
  StudyTable table = {"time per puzzle", {{"solver", true}}};
  for (const BenchResult& solver : report.workloads[0].solvers) table.rows.push_back({solver.name});
  for (const Comparison& workload : report.workloads) {
    table.headings.push_back({workload.setting.workload});
    for (std::size_t i = 0; const BenchResult& solver : workload.solvers) {
      const auto seconds = workload.seconds_a_puzzle(solver);
      table.rows[i++].push_back(seconds               ? duration_text(*seconds)
                                : solver.is_passing() ? "-"
                                                      : solver.verdict_text());
    }
  }
  return table;
}

StudyTable slowest_table(const BenchReport& report) {
  const auto& [puzzles, candidates, tried] = *report.slowest;
  const std::vector<BenchResult>& solvers = report.workloads[0].solvers;
  StudyTable table = {fmt::format("the slowest of {} for {}{}", counted(tried, "puzzle"), solvers.back().name,
                                  solvers.size() > 1 ? ", compared with " + solvers.front().name : ""),
                      {{"workload", true},
                       {"puzzle"},
                       {"time"},
                       {"baseline"},
                       {"ratio"},
                       {"answer"},
                       {"paths"},
                       {"saved as", true},
                       {"cells", true}}};
  for (const SlowPuzzle& slow : puzzles) {
    table.rows.push_back({report.workloads[slow.workload].setting.workload, std::to_string(slow.number),
                          (slow.is_over_limit ? "over " : "") + duration_text(slow.seconds),
                          slow.ratio() ? duration_text(*slow.baseline_seconds) : "",
                          slow.ratio() ? rounded_text(*slow.ratio()) : "", std::to_string(slow.census.best()),
                          std::to_string(slow.census.with_path()), slow.saved_as.value_or(""),
                          slow.saved_as ? "" : digits_of(slow.puzzle)});
  }
  if (tried < candidates)
    table.notes = {
        fmt::format("the search ran out of time; to try every puzzle, give --count {}", candidates)};
  return table;
}

std::vector<TimeBar> time_bars(const BenchReport& report) {
  std::vector<TimeBar> bars;
  for (const Comparison& workload : report.workloads) {
    // A lone solver's workloads are compared with each other.
    const bool is_alone = workload.solvers.size() == 1 && !workload.stored;
    const std::string group = report.workloads.size() > 1 && !is_alone ? workload.setting.workload : "";
    const auto count = static_cast<double>(workload.setting.count);
    if (const auto seconds = workload.stored_seconds_a_puzzle())
      bars.push_back({group, figure_name(baseline_name(workload)), workload.solvers.size(),
                      Estimate{*seconds}, "adjusted to this run"});
    for (std::size_t i = 0; const BenchResult& solver : workload.solvers) {
      TimeBar& bar = bars.emplace_back(TimeBar{
          group, figure_name(solver.name), i++, {}, solver.is_passing() ? "" : solver.verdict_text()});
      if (is_alone) bar.name += " on " + workload.setting.workload;
      if (!solver.is_timed()) continue;
      const auto [low, high] = typical_value(solver.samples).interval;
      bar.seconds = {*workload.seconds_a_puzzle(solver), {low / count, high / count}};
      if (const auto ratio = shown_ratio(workload, solver)) bar.note = short_ratio_text(*ratio);
    }
  }
  return bars;
}

void add_method(SpeedStudy& study, const BenchReport& report) {
  const Comparison& first = report.workloads[0];
  for (const BenchResult& solver : first.solvers) {
    if (!solver.compile_command.empty())
      study.method.push_back(solver.name + " was built with: " + solver.compile_command);
    if (solver.command)
      study.method.push_back(fmt::format("{} ran {} as: {}", solver.name,
                                         solver.confined ? "confined" : "unconfined", *solver.command));
  }
  if (first.setting.is_built_in)
    study.method.push_back(fmt::format("The puzzles have seed {}.", first.setting.seed));
  study.method.emplace_back(
      "Every answer was checked. After a warm-up the solvers took turns in rounds, and each ratio comes from "
      "runs of the same round. Times are wall-clock times, and include start-up.");
}

}  // namespace

SpeedStudy study_of(const BenchReport& report) {
  const Comparison& first = report.workloads[0];
  const bool is_only = report.workloads.size() == 1;
  SpeedStudy study = study_on(report.machine, "The speed of the solvers", report.command, report.interrupted);
  study.warnings = report.warnings();
  add_method(study, report);
  ScalingView view = {
      {}, subtitle_for(report.machine, report.interrupted), report.machine.usable_cores, report.is_weak};
  for (const Comparison& workload : report.workloads) {
    study.tables.push_back(table_for(workload, is_only));
    for (const BenchResult& solver : workload.solvers) {
      if (solver.scaling && workload.setting.threads > 1)
        view.curves.push_back(
            {&*solver.scaling, is_only ? solver.name : solver.name + " on " + workload.setting.workload});
    }
  }
  if (!is_only) study.tables.push_back(overview_of(report));
  if (first.stored && first.rounds() > 0) {
    study.tables.back().notes = {
        fmt::format("A fixed reference job takes {:.2f} times as long now as it did for {}. The ratios are "
                    "corrected for that.",
                    median_of(first.reference) / median_of(first.stored->reference), baseline_name(first))};
  }

  study.findings = findings_of(report);
  if (view.curves.empty()) {
    study.figures = {times_figure(time_bars(report),
                                  is_only ? setting_text(first) + "; " + view.subtitle : view.subtitle)};
  } else {
    add_scaling(study, view);
  }
  if (report.slowest && !report.slowest->puzzles.empty()) study.tables.push_back(slowest_table(report));
  return study;
}

}  // namespace platemaze::internal
