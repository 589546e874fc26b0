#include "io/measure/scale/scale_report.h"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "io/base/text/escaping.h"
#include "io/base/text/numbers.h"
#include "io/base/text/strings.h"
#include "io/measure/scaling_display.h"
#include "io/measure/scaling_json.h"
#include "io/report/data/csv.h"

namespace platemaze::internal {

std::variant<std::vector<Projection>, std::string> project(const ScaleSeries& series) {
  constexpr double kLargestError = 0.05;
  const double alone = series.rows.front().median_seconds;
  const double serial = *series.serial_share;
  const auto model = [&](int threads, double handout_seconds) {
    return 1 / (serial + (1 - serial) / threads + handout_seconds / alone);
  };
  const ScaleRow* widest = nullptr;
  for (const ScaleRow& row : series.rows) {
    if (row.size > 1) return "it does not apply with --weak";
    if (row.oversubscribed) break;
    if (!row.warnings.empty()) return "the timings are not reliable enough (see the warnings)";
    if (!row.handout_seconds) continue;
    const double predicted = model(row.threads, *row.handout_seconds);
    if (std::abs(predicted / row.speedup.value - 1) > kLargestError) {
      return fmt::format("Amdahl's law predicts {:.2f} for {} threads, but {:.2f} was measured", predicted,
                         row.threads, row.speedup.value);
    }
    widest = &row;
  }
  if (widest == nullptr) return "it needs a run on two or more cores";
  std::vector<Projection> projections;
  for (const int times : {2, 4})
    projections.push_back(
        {times * widest->threads, model(times * widest->threads, times * *widest->handout_seconds)});
  return projections;
}

namespace {

std::string_view compiler_name() {
#ifdef __clang__
  return trimmed("Clang " __clang_version__);
#else
  return "GCC " __VERSION__;
#endif
}

std::string projection_line(const ScaleSeries& series) {
  const auto projected = project(series);
  if (const auto* const reason = std::get_if<std::string>(&projected))
    return fmt::format("No projection to more cores: {}", *reason);
  std::string line = "Projected speed-up (not measured)";
  for (char mark = ':'; const auto [cores, speedup] : std::get<0>(projected))
    line += fmt::format("{} {:.1f} times on {} cores", std::exchange(mark, ','), speedup, cores);
  return line;
}

// It is the baseline's series of the same job, and if possible of the same workload.
const ScaleSeries* earlier_series(const ScaleBaseline& baseline, const ScaleSeries& series) {
  const ScaleSeries* found = nullptr;
  for (const ScaleSeries& each : baseline.series) {
    if (each.job == series.job && (found == nullptr || each.workload == series.workload)) found = &each;
  }
  return found;
}

void compare_with_baseline(const ScaleReport& report, ScalingView& view, std::vector<std::string>& warnings) {
  const ScaleBaseline& baseline = *report.baseline;
  if (baseline.cpu != report.machine.cpu) warnings.push_back("the baseline was measured on " + baseline.cpu);
  if (baseline.kernel != report.kernel) warnings.push_back("the baseline used the kernel " + baseline.kernel);
  if (baseline.is_weak != report.is_weak)
    warnings.emplace_back("only one of this run and the baseline has --weak");
  for (ShownSeries& shown : view.curves) {
    const ScaleSeries& series = *shown.series;
    const ScaleSeries* const earlier = shown.earlier = earlier_series(baseline, series);
    if (earlier == nullptr) {
      warnings.push_back("the baseline does not have the job " + shown.name);
    } else if (earlier->workload != series.workload || earlier->rows[0].checksum != series.rows[0].checksum) {
      warnings.push_back(fmt::format("for {}, the baseline had other puzzles: {} of {}", shown.name,
                                     earlier->rows[0].puzzles, earlier->workload));
    }
  }
}

Json rows_of(const ScaleReport& report) {
  Json rows = Json::array();
  for (const ScaleSeries& series : report.series) {
    for (const Json& row : Json(series)) rows.push_back(row);
  }
  return rows;
}

Json head_of(const ScaleReport& report) {
  Json json = report_head("scale", report.machine);
  json.update({{"kernel", report.kernel},
               {"compiler", compiler_name()},
               {"runs", report.runs},
               {"weak", report.is_weak},
               {"interrupted", report.interrupted}});
  return json;
}

}  // namespace

SpeedStudy study_of(const ScaleReport& report) {
  const Machine& machine = report.machine;
  SpeedStudy study = study_on(machine, "The thread scaling of platemaze", report.command, report.interrupted);
  study.setting.push_back(fmt::format("{} kernel, {}; medians of {}", report.kernel, compiler_name(),
                                      counted(report.runs, "run")));
  ScalingView view = {{}, subtitle_for(machine, report.interrupted), machine.usable_cores, report.is_weak};
  for (const ScaleSeries& series : report.series)
    view.curves.push_back({&series, fmt::format("{} ({})", series.job, printable(series.workload, 20))});
  if (report.baseline) compare_with_baseline(report, view, study.warnings);
  add_scaling(study, view);
  for (std::size_t i = 0; const ScaleSeries& series : report.series) {
    study.tables[i++].notes = {
        fmt::format("{} of the one-thread run is serial code. The checksum of the results is {}",
                    percent_text(*series.serial_share, 1), *series.rows[0].checksum),
        machine.is_busy ? "No projection to more cores: the machine was busy" : projection_line(series)};
  }
  return study;
}

std::string to_json(const ScaleReport& report) {
  Json json = head_of(report);
  json.update({{"rows", rows_of(report)}, {"projections", Json::array()}});
  for (const ScaleSeries& series : report.series) {
    if (const auto projected = project(series); projected.index() == 0 && !report.machine.is_busy) {
      for (const auto [cores, speedup] : std::get<0>(projected))
        json["projections"].push_back(
            {{"job", series.job}, {"workload", series.workload}, {"cores", cores}, {"speedup", speedup}});
    }
  }
  return report_text(json);
}

std::string to_csv(const ScaleReport& report) {
  Json rows = rows_of(report);
  for (Json& row : rows) row.update(head_of(report));
  const std::vector<Column> columns = {{"job", "", Column::kKeyword},
                                       {"workload"},
                                       {"puzzles"},
                                       {"threads"},
                                       {"median_seconds"},
                                       {"spread"},
                                       {"speedup"},
                                       {"efficiency"},
                                       {"serial_share"},
                                       {"oversubscribed", "", Column::kKeyword},
                                       {"checksum", "", Column::kKeyword},
                                       {"cpu"},
                                       {"usable_cores"},
                                       {"kernel", "", Column::kKeyword},
                                       {"compiler"},
                                       {"speedup_low", "/speedup_interval/0"},
                                       {"speedup_high", "/speedup_interval/1"},
                                       {"ceiling"},
                                       {"of_ceiling"},
                                       {"cpu_seconds"},
                                       {"warning"},
                                       {"puzzles_per_second"},
                                       {"idle", "/lost/idle"},
                                       {"extra_work", "/lost/extra"},
                                       {"karp_flatt"}};
  return csv_of(columns, rows, report.interrupted);
}

ScaleBaseline scale_baseline_from_json(std::string_view text) {
  return read_stored_report(text, "scale", [](const Json& json) {
    ScaleBaseline baseline = {printable(json.at("cpu").get<std::string>(), 100),
                              printable(json.at("kernel").get<std::string>(), 20),
                              json.at("weak").get<bool>()};
    for (const Json& row : json.at("rows").get_ref<const Json::array_t&>()) {
      const std::string job = row.at("job");
      if (baseline.series.empty() || row.at("threads") == 1)
        baseline.series.push_back({job, printable(row.at("workload").get<std::string>(), 100)});
      baseline.series.back().rows.push_back(row.get<ScaleRow>());
    }
    return baseline;
  });
}

}  // namespace platemaze::internal
