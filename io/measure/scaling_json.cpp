#include "io/measure/scaling_json.h"

namespace platemaze::internal {

static void to_json(Json& json, const LostTime& lost) {
  json = {{"idle", lost.idle},
          {"serial", lost.serial},
          {"waiting", lost.serial ? Json(lost.idle - *lost.serial) : Json()},
          {"extra", lost.extra}};
}

static void from_json(const Json& json, LostTime& lost) {
  lost = {json.at("serial").get<std::optional<double>>(), json.at("idle").get<double>(),
          json.at("extra").get<double>()};
}

void to_json(Json& json, Interval interval) { json = {interval.low, interval.high}; }

Json report_head(std::string_view kind, const Machine& machine) {
  const auto& topology = machine.topology;
  return {{"schema", kSchema},
          {"kind", kind},
          {"version", PLATEMAZE_VERSION},
          {"commit", machine.commit},
          {"date", machine.date},
          {"cpu", machine.cpu},
          {"usable_cores", machine.usable_cores},
          {"load", machine.load},
          {"busy", machine.is_busy},
          {"pin", machine.pinning},
          {"pinned_cpus", machine.pinning ? Json(machine.pinned_ids) : Json()},
          {"topology", topology ? Json{{"sockets", topology->sockets()},
                                       {"cores", topology->cores()},
                                       {"hardware_threads", topology->hardware_threads()},
                                       {"synthetic", !topology->is_this_machine()}}
                                : Json()}};
}

std::vector<const Json*> workloads_in(const Json& report) {
  std::vector<const Json*> workloads;
  for (const Json& workload : report.at("workloads")) workloads.push_back(&workload);
  return workloads.size() > 1 ? workloads : std::vector{&report};
}

void to_json(Json& json, const ScaleSeries& series) {
  json = Json::array();
  for (const ScaleRow& row : series.rows) {
    json.push_back({{"job", series.job},
                    {"workload", series.workload},
                    {"puzzles", row.puzzles},
                    {"threads", row.threads},
                    {"median_seconds", row.median_seconds},
                    {"spread", row.spread},
                    {"speedup", row.speedup.value},
                    {"efficiency", row.efficiency()},
                    {"serial_share", series.serial_share},
                    {"oversubscribed", row.oversubscribed},
                    {"checksum", row.checksum},
                    {"samples", row.samples()},
                    {"speedup_interval", row.speedup.interval},
                    {"ceiling", row.ceiling.value},
                    {"ceiling_interval", row.ceiling.interval},
                    {"ceiling_samples", row.ceiling_samples()},
                    {"of_ceiling", row.of_ceiling.value},
                    {"of_ceiling_interval", row.of_ceiling.interval},
                    {"cpu_seconds", row.cpu_seconds},
                    {"lost", row.lost},
                    {"karp_flatt", row.karp_flatt()},
                    {"puzzles_per_second", static_cast<double>(row.puzzles) / row.median_seconds},
                    {"handout_seconds", row.handout_seconds},
                    {"bfs_steps", row.bfs_steps},
                    {"warning", null_if_empty(fmt::format("{}", fmt::join(row.warnings, "; ")))}});
  }
}

void from_json(const Json& json, ScaleRow& row) {
  json.at("puzzles").get_to(row.puzzles);
  json.at("threads").get_to(row.threads);
  json.at("median_seconds").get_to(row.median_seconds);
  json.at("speedup").get_to(row.speedup.value);
  json.at("speedup_interval").at(0).get_to(row.speedup.interval.low);
  json.at("speedup_interval").at(1).get_to(row.speedup.interval.high);
  json.at("ceiling").get_to(row.ceiling.value);
  json.at("oversubscribed").get_to(row.oversubscribed);
  json.at("checksum").get_to(row.checksum);
  json.at("lost").get_to(row.lost);
  const std::string warnings = replaced_all(empty_if_null(json.at("warning")), "; ", "\n");
  for (std::string_view rest = warnings; !rest.empty();) row.warnings.emplace_back(take_line(rest));
  if (!Range<int>{1, 1 << 16}.contains(row.threads) || row.puzzles == 0 ||
      !Interval{1e-9, 1e9}.contains(row.median_seconds) || !Interval{1e-9, 1e9}.contains(row.speedup.value) ||
      !Interval{0, 1e9}.contains(row.speedup.interval.high))
    throw BadInput("a row's threads, puzzles, time or speed-up is damaged");
}

}  // namespace platemaze::internal
