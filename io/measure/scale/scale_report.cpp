#include "io/measure/scale/scale_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/base/text/escaping.h"
#include "io/base/text/numbers.h"
#include "io/base/text/strings.h"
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
    if (row.size > 1) return "the model is not for weak scaling";
    if (row.oversubscribed) break;
    if (row.warning) return fmt::format("the row for {} has a warning", counted(row.threads, "thread"));
    if (!row.handout_seconds) continue;
    const double predicted = model(row.threads, *row.handout_seconds);
    if (std::abs(predicted / row.speedup.value - 1) > kLargestError) {
      return fmt::format("the model gives {:.2f} for {} threads, where {:.2f} was measured", predicted,
                         row.threads, row.speedup.value);
    }
    widest = &row;
  }
  if (widest == nullptr) return "there is no row to test the model on";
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
    return fmt::format("no projection to more cores: {}\n", *reason);
  std::string line = "projection, not measured";
  for (char mark = ':'; const auto [cores, speedup] : std::get<0>(projected))
    line += fmt::format("{} {:.1f} times on {} cores", std::exchange(mark, ','), speedup, cores);
  return line + '\n';
}

std::string table_beside_baseline(const ScaleReport& report, const ScaleSeries& series) {
  const std::vector<ScaleSeries>& all = report.baseline->series;
  const auto earlier = std::ranges::find(all, series.job, &ScaleSeries::job);
  if (earlier == all.end()) return to_table(series) + "the baseline does not have this job\n";
  const bool differs =
      earlier->workload != series.workload || earlier->rows[0].checksum != series.rows[0].checksum;
  return to_table(series, &*earlier) +
         (differs ? fmt::format("warning: the baseline had other puzzles: {} of {}\n",
                                earlier->rows[0].puzzles, earlier->workload)
                  : "");
}

std::vector<Column> row_columns() {
  return {{"job", "", Column::kKeyword},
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
          {"warning"}};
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

std::string to_table(const ScaleReport& report) {
  const Machine& machine = report.machine;
  std::string table =
      fmt::format("{}\n{} kernel, {}; medians of {}\n", fmt::join(machine.description(), "\n"), report.kernel,
                  compiler_name(), counted(report.runs, "run"));
  if (report.baseline && report.baseline->cpu != machine.cpu)
    table += "warning: the baseline was measured on " + report.baseline->cpu + '\n';
  if (report.baseline && report.baseline->kernel != report.kernel)
    table += "warning: the baseline used the kernel " + report.baseline->kernel + '\n';
  if (report.baseline && report.baseline->is_weak != report.is_weak)
    table += "warning: only one of this run and the baseline has --weak\n";
  for (const ScaleSeries& series : report.series)
    table += (report.baseline ? table_beside_baseline(report, series) : to_table(series)) +
             projection_line(series);
  if (report.interrupted) table += "\ninterrupted: this has only the rounds that were finished\n";
  return table;
}

std::string to_json(const ScaleReport& report) {
  Json json = head_of(report);
  json.update({{"rows", rows_of(report)}, {"projections", Json::array()}});
  for (const ScaleSeries& series : report.series) {
    if (const auto projected = project(series); projected.index() == 0) {
      for (const auto [cores, speedup] : std::get<0>(projected))
        json["projections"].push_back({{"job", series.job}, {"cores", cores}, {"speedup", speedup}});
    }
  }
  return report_text(json);
}

std::string to_csv(const ScaleReport& report) {
  Json rows = rows_of(report);
  for (Json& row : rows) row.update(head_of(report));
  return csv_of(row_columns(), rows, report.interrupted);
}

std::string to_svg(const ScaleReport& report) {
  return to_svg(report.series, report.baseline ? report.baseline->series : std::span<const ScaleSeries>(),
                report.machine, report.is_weak, report.interrupted);
}

ScaleBaseline scale_baseline_from_json(std::string_view text) {
  return read_stored_report(text, "scale", [](const Json& json) {
    ScaleBaseline baseline = {printable(json.at("cpu").get<std::string>(), 100),
                              printable(json.at("kernel").get<std::string>(), 20),
                              json.at("weak").get<bool>()};
    for (const Json& row : json.at("rows").get_ref<const Json::array_t&>()) {
      const std::string job = row.at("job");
      if (baseline.series.empty() || baseline.series.back().job != job)
        baseline.series.push_back({job, printable(row.at("workload").get<std::string>(), 100)});
      baseline.series.back().rows.push_back(row.get<ScaleRow>());
    }
    return baseline;
  });
}

}  // namespace platemaze::internal
