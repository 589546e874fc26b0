// The fields of the report, and the columns of its CSV.

#include <fmt/format.h>

#include <algorithm>

#include "io/base/text/escaping.h"
#include "io/base/text/numbers.h"
#include "io/measure/bench/bench_report.h"
#include "io/measure/scaling_json.h"
#include "io/report/data/csv.h"

namespace platemaze::internal {

static void to_json(Json& json, const BenchSetting& setting) {
  json = {{"workload", setting.workload}, {"seed", setting.is_built_in ? Json(setting.seed) : Json()},
          {"puzzles", setting.count},     {"puzzles_hash", setting.hash},
          {"batch", setting.batching},    {"batch_size", setting.batch_size},
          {"threads", setting.threads}};
}

static void from_json(const Json& json, BenchSetting& setting) {
  json.at("workload").get_to(setting.workload);
  setting.is_built_in = !json.at("seed").is_null();
  if (setting.is_built_in) json.at("seed").get_to(setting.seed);
  json.at("puzzles").get_to(setting.count);
  json.at("puzzles_hash").get_to(setting.hash);
  json.at("batch").get_to(setting.batching);
  json.at("batch_size").get_to(setting.batch_size);
  json.at("threads").get_to(setting.threads);
}

namespace {

std::vector<Column> bench_columns() {
  return {{"name"},
          {"verdict", "", Column::kKeyword},
          {"puzzles"},
          {"rounds"},
          {"seconds_per_puzzle"},
          {"startup_seconds"},
          {"solving_seconds"},
          {"peak_megabytes"},
          {"ratio"},
          {"ratio_low", "/ratio_interval/0"},
          {"ratio_high", "/ratio_interval/1"},
          {"gate", "", Column::kKeyword},
          {"message"}};
}

std::vector<Column> scaling_columns() {
  return {{"seconds", "/median_seconds"},
          {"speedup", "/speedup"},
          {"speedup_low", "/speedup_interval/0"},
          {"speedup_high", "/speedup_interval/1"},
          {"ceiling", "/ceiling"}};
}

Json json_of(const BenchReport& report, const BenchResult& solver) {
  const auto median = [&](const std::vector<double>& samples, std::size_t divisor) {
    return solver.is_timed() && !samples.empty() ? Json(median_of(samples) / static_cast<double>(divisor))
                                                 : Json();
  };
  const auto ratio = report.ratio_of(solver);
  const auto gate = report.gate_of(solver);
  return {{"name", solver.name},
          {"verdict", solver.verdict},
          {"message", null_if_empty(solver.message)},
          {"samples", solver.is_timed() ? Json(solver.samples) : Json::array()},
          {"seconds_per_puzzle", median(solver.samples, report.setting.count)},
          {"startup_seconds", median(solver.startup_samples, 1)},
          {"solving_seconds", report.solving_seconds(solver)},
          {"cpu_seconds", median(solver.cpu_samples, 1)},
          {"peak_megabytes",
           solver.is_timed() ? Json(static_cast<double>(solver.memory.bytes) / kMebibyte) : Json()},
          {"peak_is_bound", solver.is_timed() ? Json(solver.memory.is_bound) : Json()},
          {"ratio", ratio ? Json(ratio->value) : Json()},
          {"ratio_interval", ratio ? Json(ratio->interval) : Json()},
          {"gate", gate ? Json(name_of(*gate)) : Json()},
          {"confined", solver.confined},
          {"command", solver.command},
          {"rows", solver.scaling.value_or(ScaleSeries())}};
}

std::vector<double> times_in(const Json& list) {
  constexpr std::size_t kMostRounds = 4000;
  auto times = list.get<std::vector<double>>();
  const auto is_time = [](double time) { return Interval{1e-9, 1e9}.contains(time); };
  if (times.size() > kMostRounds || !std::ranges::all_of(times, is_time))
    throw BadInput("its samples cannot be right");
  return times;
}

}  // namespace

std::string to_json(const BenchReport& report) {
  Json json = report_head("bench", report.machine);
  json.update(report.setting);
  json.update({{"runs", report.reference.size()},
               {"weak", report.is_weak},
               {"max_slowdown", report.max_slowdown},
               {"stored_baseline", report.stored ? Json(report.stored->name) : Json()},
               {"reference_samples", report.reference},
               {"interrupted", report.interrupted},
               {"warnings", report.warnings()},
               {"solvers", Json::array()}});
  for (const BenchResult& solver : report.solvers) json["solvers"].push_back(json_of(report, solver));
  return report_text(json);
}

std::string to_csv(const BenchReport& report) {
  Json rows = Json::array();
  for (const BenchResult& solver : report.solvers) {
    Json& row = rows.emplace_back(json_of(report, solver));
    row.update({{"puzzles", report.setting.count}, {"rounds", solver.samples.size()}});
    if (!solver.verdict) row["verdict"] = "none";
    if (solver.memory.is_bound) row.erase("peak_megabytes");
  }
  // A solver has one line, so each thread count has columns of its own.
  std::vector<Column> columns = bench_columns();
  const auto scaled =
      std::ranges::find_if(report.solvers, [](const BenchResult& each) { return each.scaling.has_value(); });
  for (std::size_t i = 0; scaled != report.solvers.end() && i < scaled->scaling->rows.size(); ++i) {
    for (const Column& column : scaling_columns()) {
      columns.push_back({fmt::format("{}_on_{}", column.name, scaled->scaling->rows[i].threads),
                         fmt::format("/rows/{}{}", i, column.field)});
    }
  }
  return csv_of(columns, rows, report.interrupted);
}

BenchBaseline bench_baseline_from_json(std::string_view text) {
  return read_stored_report(text, "bench", [](const Json& json) {
    const auto excerpt = [](const Json& value) { return printable(value.get<std::string>(), 200); };
    const Json& first = json.at("solvers").at(0);
    BenchBaseline baseline = {excerpt(first.at("name")),     excerpt(json.at("cpu")),
                              excerpt(json.at("version")),   json.get<BenchSetting>(),
                              times_in(first.at("samples")), times_in(json.at("reference_samples"))};
    if (baseline.samples.empty()) throw BadInput("its first solver has no times, so it cannot be a baseline");
    if (baseline.setting.count == 0 || baseline.setting.count > kMostBenchPuzzles ||
        baseline.setting.batch_size == 0 || baseline.samples.size() != baseline.reference.size())
      throw BadInput("its batches, puzzles or samples cannot be right");
    return baseline;
  });
}

}  // namespace platemaze::internal
