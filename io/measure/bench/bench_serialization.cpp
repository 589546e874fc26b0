// The reports that programs read: JSON, CSV and JUnit.

#include <fmt/format.h>

#include <algorithm>

#include "io/base/text/escaping.h"
#include "io/base/text/numbers.h"
#include "io/measure/bench/bench_report.h"
#include "io/measure/scaling_json.h"
#include "io/report/data/csv.h"
#include "io/report/data/junit_xml.h"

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

Json json_of(const Comparison& workload, const BenchResult& solver) {
  const auto if_timed = [&](const Json& value) { return solver.is_timed() ? value : Json(); };
  const auto seconds = workload.seconds_a_puzzle(solver);
  const auto ratio = workload.ratio_of(solver);
  const auto gate = workload.gate_of(solver);
  return {{"name", solver.name},
          {"verdict", solver.verdict},
          {"message", null_if_empty(solver.message)},
          {"copies", solver.copies},
          {"samples", solver.samples},
          {"seconds_per_puzzle", seconds},
          {"puzzles_per_second", seconds ? Json(1 / *seconds) : Json()},
          {"startup_seconds", if_timed(solver.startup_seconds)},
          {"solving_seconds", workload.solving_seconds(solver)},
          {"cpu_seconds", seconds ? Json(median_of(solver.cpu_samples)) : Json()},
          {"peak_megabytes", if_timed(static_cast<double>(solver.memory.bytes) / kMebibyte)},
          {"peak_is_bound", if_timed(solver.memory.is_bound)},
          {"ratio", ratio ? Json(ratio->value) : Json()},
          {"ratio_interval", ratio ? Json(ratio->interval) : Json()},
          {"gate", gate ? Json(name_of(*gate)) : Json()},
          {"confined", solver.confined},
          {"command", solver.command},
          {"rows", solver.scaling.value_or(ScaleSeries())}};
}

Json json_of(const Comparison& workload) {
  Json json = workload.setting;
  json.update(
      {{"runs", workload.rounds()}, {"reference_samples", workload.reference}, {"solvers", Json::array()}});
  for (const BenchResult& solver : workload.solvers) json["solvers"].push_back(json_of(workload, solver));
  return json;
}

Json json_of(const BenchReport& report, const SlowPuzzle& slow) {
  return {{"workload", report.workloads[slow.workload].setting.workload},
          {"puzzle", slow.number},
          {"cells", slow.puzzle},
          {"answer", slow.census.best()},
          {"paths", slow.census.with_path()},
          {"seconds", slow.seconds},
          {"over_limit", slow.is_over_limit},
          {"baseline_seconds", slow.baseline_seconds},
          {"ratio", slow.ratio()},
          {"saved_as", slow.saved_as}};
}

std::vector<double> times_in(const Json& list) {
  constexpr std::size_t kMostRounds = 4000;
  auto times = list.get<std::vector<double>>();
  const auto is_time = [](double time) { return Interval{1e-12, 1e9}.contains(time); };
  if (times.size() > kMostRounds || !std::ranges::all_of(times, is_time))
    throw BadInput("its times are damaged");
  return times;
}

}  // namespace

std::string to_json(const BenchReport& report) {
  const Comparison& worst = report.worst();
  std::vector<std::string> warnings = report.machine.warnings();
  std::ranges::copy(report.warnings(), std::back_inserter(warnings));
  Json json = report_head("bench", report.machine);
  json.update({{"weak", report.is_weak},
               {"max_slowdown", worst.rule ? Json(worst.rule->percent) : Json()},
               {"stored_baseline", worst.stored ? Json(worst.stored->name) : Json()},
               {"interrupted", report.interrupted},
               {"warnings", warnings}});
  json.update(json_of(worst));
  for (const Comparison& workload : report.workloads) json["workloads"].push_back(json_of(workload));
  json.update({{"slowest", nullptr}, {"slowest_of", nullptr}});
  if (report.slowest && !report.slowest->puzzles.empty()) {
    json["slowest_of"] = report.slowest->tried;
    for (const SlowPuzzle& slow : report.slowest->puzzles) json["slowest"].push_back(json_of(report, slow));
  }
  return report_text(json);
}

std::string to_csv(const BenchReport& report) {
  Json rows = Json::array();
  std::span<const ScaleRow> scaling;
  for (const Comparison& workload : report.workloads) {
    for (const BenchResult& solver : workload.solvers) {
      Json& row = rows.emplace_back(json_of(workload, solver));
      row.update({{"workload", workload.setting.workload},
                  {"puzzles", workload.setting.count},
                  {"rounds", solver.samples.size()}});
      row["verdict"] = solver.verdict_text();
      if (solver.memory.is_bound) row.erase("peak_megabytes");
      if (solver.scaling) scaling = solver.scaling->rows;
    }
  }
  std::vector<Column> columns = {{"name"},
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
  // A solver has one line for a workload, so each thread count has columns of its own.
  const std::vector<Column> speeds = {{"seconds", "/median_seconds"},
                                      {"speedup", "/speedup"},
                                      {"speedup_low", "/speedup_interval/0"},
                                      {"speedup_high", "/speedup_interval/1"},
                                      {"ceiling", "/ceiling"}};
  // These come last, so that every other column keeps its place.
  const std::vector<Column> losses = {
      {"idle", "/lost/idle"}, {"extra_work", "/lost/extra"}, {"karp_flatt", "/karp_flatt"}};
  for (const std::vector<Column>& some : {speeds, losses}) {
    for (std::size_t i = 0; i < scaling.size(); ++i) {
      for (const Column& column : some)
        columns.push_back({fmt::format("{}_on_{}", column.name, scaling[i].threads),
                           fmt::format("/rows/{}{}", i, column.field)});
    }
  }
  columns.insert(columns.end(), {{"workload"}, {"copies"}, {"puzzles_per_second"}});
  return csv_of(columns, rows, report.interrupted);
}

std::string to_junit(const BenchReport& report) {
  JunitSuite suite = {"platemaze bench"};
  for (const Comparison& workload : report.workloads) {
    for (const BenchResult& solver : workload.solvers) {
      JunitCase& test = suite.cases.emplace_back(JunitCase{
          report.workloads.size() > 1 ? solver.name + " on " + workload.setting.workload : solver.name,
          solver.is_timed() ? median_of(solver.samples) : 0});
      const Gate gate = workload.gate_of(solver).value_or(Gate::kPassed);
      if (!solver.is_passing()) {
        test.problem = {solver.verdict ? "failure" : "error", solver.verdict_text(), solver.message};
      } else if (workload.rule && !workload.ratio_of(solver)) {
        test.problem = {"skipped", "no baseline", "the baseline was not timed"};
      } else if (gate != Gate::kPassed) {
        test.problem = {workload.is_too_slow(solver) ? "failure" : "skipped",
                        gate == Gate::kFailed ? "slower" : "inconclusive", workload.gate_text(solver)};
      }
    }
  }
  if (report.interrupted)
    suite.cases.push_back({"the whole run", 0, {}, {{"error", "interrupted", "it was interrupted"}}});
  return junit_xml({suite});
}

std::vector<BenchBaseline> bench_baselines_from_json(std::string_view text) {
  return read_stored_report(text, "bench", [](const Json& json) {
    const auto excerpt = [](const Json& value) { return printable(value.get<std::string>(), 200); };
    std::vector<BenchBaseline> baselines;
    for (const Json* workload : workloads_in(json)) {
      const Json& first = workload->at("solvers").at(0);
      const BenchBaseline& baseline = baselines.emplace_back(BenchBaseline{
          excerpt(first.at("name")), excerpt(json.at("cpu")), excerpt(json.at("version")),
          workload->get<BenchSetting>(), first.at("copies").get<std::size_t>(), times_in(first.at("samples")),
          times_in(workload->at("reference_samples")), json.at("samples_are_weak").get<bool>()});
      const BenchSetting& setting = baseline.setting;
      if (baseline.samples.empty())
        throw BadInput(
            fmt::format("its first solver has no times on {}, so it cannot be a baseline", setting.workload));
      // Copies are only for a set that one process takes whole.
      const bool has_room =
          baseline.copies == 1 ||
          (setting.count > 0 &&
           baseline.copies <= std::min(setting.batch_size, kMostBenchPuzzles) / setting.count);
      if (setting.count == 0 || setting.count > kMostBenchPuzzles || setting.batch_size == 0 ||
          baseline.copies == 0 || !has_room || baseline.samples.size() != baseline.reference.size())
        throw BadInput("its batches, puzzles or times are damaged");
    }
    return baselines;
  });
}

}  // namespace platemaze::internal
