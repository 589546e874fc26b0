#include <fmt/format.h>

#include "io/base/text/numbers.h"
#include "io/measure/bench/findings.h"
#include "io/measure/figures.h"
#include "io/puzzles/formats/format.h"

namespace platemaze::internal {
namespace {

std::string setting_text(const Comparison& workload) {
  const BenchSetting& setting = workload.setting;
  if (workload.rounds() == 0) return setting.workload + ": nothing was timed";
  return fmt::format("{}: {} {}, {}{}", setting.workload, puzzles_text(setting.count),
                     setting.batching == Batching::kOff ? "in a process each"
                     : setting.processes() == 1         ? "in one process"
                                                        : fmt::format("in batches of {}", setting.batch_size),
                     counted(workload.rounds(), "round"),
                     setting.threads > 1 ? fmt::format(", {} threads", setting.threads) : "");
}

StudyTable table_for(const Comparison& workload, bool is_only) {
  StudyTable table = {setting_text(workload),
                      {{"solver", true},
                       {"verdict", true},
                       {"a puzzle"},
                       {"puzzles/s"},
                       {"start-up"},
                       {"solving"},
                       {"memory"},
                       {"copies"},
                       {"beside the baseline (95% interval)", true}}};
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
  StudyTable table = {"time for a puzzle", {{"solver", true}}};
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
  StudyTable table = {fmt::format("the slowest of {} for {}{}", puzzles_text(tried), solvers.back().name,
                                  solvers.size() > 1 ? ", beside " + solvers.front().name : ""),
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
  if (tried < candidates) table.notes = {fmt::format("time ran out; give --count to try all {}", candidates)};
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
      "runs of the same round. Times are on the clock, and include start-up.");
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
    study.tables.back().notes = {fmt::format(
        "The reference job takes {:.2f} times as long as it did for {}, and the ratios allow for that.",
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
