#include <algorithm>

#include "io/measure/bench/report.h"
#include "io/measure/json.h"

namespace platemaze::internal {
namespace {

Json json_of(const BenchReport& report, const BenchResult& solver) {
  const auto median = [&](const std::vector<double>& samples, std::size_t divisor) {
    return solver.is_timed() && !samples.empty() ? Json(median_of(samples) / static_cast<double>(divisor))
                                                 : Json();
  };
  const auto ratio = report.ratio_of(solver);
  const auto gate = report.gate_of(solver);
  Json json = {{"name", solver.name},
               {"verdict", solver.verdict ? Json(name_of(*solver.verdict)) : Json()},
               {"message", solver.message.empty() ? Json() : Json(solver.message)},
               {"samples", solver.is_timed() ? Json(solver.samples) : Json::array()},
               {"seconds_per_puzzle", median(solver.samples, report.setting.count)},
               {"startup_seconds", median(solver.startup_samples, 1)},
               {"solving_seconds", or_null(report.solving_seconds(solver))},
               {"cpu_seconds", median(solver.cpu_samples, 1)},
               {"peak_megabytes",
                solver.is_timed() ? Json(static_cast<double>(solver.memory.bytes) / kMebibyte) : Json()},
               {"peak_is_bound", solver.is_timed() ? Json(solver.memory.is_bound) : Json()},
               {"ratio", ratio ? Json(ratio->value) : Json()},
               {"ratio_interval", ratio ? internal::json_of(ratio->interval) : Json()},
               {"gate", gate ? Json(name_of(*gate)) : Json()},
               {"rows", Json::array()}};
  if (solver.scaling) {
    for (const ScaleRow& row : solver.scaling->rows)
      json["rows"].push_back(internal::json_of(*solver.scaling, row));
  }
  return json;
}

std::vector<double> times_in(const Json& list) {
  constexpr std::size_t kMostRounds = 4000;
  std::vector<double> times = list;
  const auto is_time = [](double time) { return Interval{1e-9, 1e9}.contains(time); };
  if (times.size() > kMostRounds || !std::ranges::all_of(times, is_time))
    throw BadInput("its samples cannot be right");
  return times;
}

}  // namespace

std::string to_json(const BenchReport& report) {
  const BenchSetting& setting = report.setting;
  Json json = report_head("bench", report.machine);
  json.update({{"workload", setting.workload},
               {"seed", setting.is_built_in ? Json(setting.seed) : Json()},
               {"puzzles", setting.count},
               {"puzzles_hash", setting.hash},
               {"batch", kBatchingNames[static_cast<int>(setting.batching)]},
               {"batch_size", setting.batch_size},
               {"threads", setting.threads},
               {"runs", report.reference.size()},
               {"max_slowdown", or_null(report.max_slowdown)},
               {"stored_baseline", report.stored ? Json(report.stored->name) : Json()},
               {"reference_samples", report.reference},
               {"interrupted", report.interrupted},
               {"warnings", report.warnings()},
               {"solvers", Json::array()}});
  for (const BenchResult& solver : report.solvers) json["solvers"].push_back(json_of(report, solver));
  return report_text(json);
}

BenchBaseline bench_baseline_from_json(std::string_view text) {
  return read_stored_report(text, "bench", [](const Json& json) {
    const auto text_in = [](const Json& object, const char* key) {
      return printable(object.at(key).get<std::string>(), 200);
    };
    const Json& first = json.at("solvers").at(0);
    const auto* const batching = std::ranges::find(kBatchingNames, text_in(json, "batch"));
    BenchBaseline baseline = {text_in(first, "name"),
                              text_in(json, "cpu"),
                              text_in(json, "version"),
                              {.workload = text_in(json, "workload"),
                               .is_built_in = !json.at("seed").is_null(),
                               .seed = json.at("seed").is_null() ? 0 : count_in(json, "seed"),
                               .count = count_in(json, "puzzles"),
                               .hash = text_in(json, "puzzles_hash"),
                               .batching = static_cast<Batching>(batching - kBatchingNames.begin()),
                               .batch_size = count_in(json, "batch_size"),
                               .threads = json.at("threads")},
                              times_in(first.at("samples")),
                              times_in(json.at("reference_samples"))};
    if (baseline.samples.empty()) throw BadInput("its first solver has no times, so it cannot be a baseline");
    if (batching == kBatchingNames.end() || baseline.setting.count == 0 ||
        baseline.setting.count > kMostBenchPuzzles || baseline.setting.batch_size == 0 ||
        baseline.samples.size() != baseline.reference.size())
      throw BadInput("its batches, puzzles or samples cannot be right");
    return baseline;
  });
}

}  // namespace platemaze::internal
