// The fields that the reports of `scale` and `bench` share, and the columns for their rows of scaling.

#include "io/measure/fields.h"

#include <fmt/format.h>

#include "io/report/columns.h"
#include "io/report/fields.h"

namespace platemaze::internal {

// An estimate is written as two fields.
static Field<ScaleRow> value_field(std::string name, Estimate ScaleRow::*member) {
  return {std::move(name), [member](const ScaleRow& row) { return (row.*member).value; },
          [member](const Json& value, ScaleRow& row) {
            row.*member = {value, {value, value}};
          }};
}
static Field<ScaleRow> interval_field(std::string name, Estimate ScaleRow::*member) {
  return {std::move(name), [member](const ScaleRow& row) { return json_of((row.*member).interval); },
          [member](const Json& value, ScaleRow& row) {
            (row.*member).interval = {value.at(0), value.at(1)};
          }};
}

static Field<ScaleRow> checksum_field() {
  return {
      "checksum",
      [](const ScaleRow& row) { return row.checksum ? Json(fmt::format("{:016x}", *row.checksum)) : Json(); },
      [](const Json& value, ScaleRow& row) {
        row.checksum = std::strtoull(text_in(value).c_str(), nullptr, 16);
      }};
}

template <>
Fields<LostTime> fields_of() {
  return {stored("serial", &LostTime::serial), stored("waiting", &LostTime::waiting),
          stored("extra", &LostTime::extra)};
}

// The series fills in `serial_share`.
template <>
Fields<ScaleRow> fields_of() {
  const auto ceiling_samples = [](const ScaleRow& row) {
    std::vector<double> samples(row.copies.size());
    std::ranges::transform(row.copies, samples.begin(), &Timing::seconds);
    return samples;
  };
  return {
      stored("puzzles", &ScaleRow::puzzles),
      stored("threads", &ScaleRow::threads),
      stored("median_seconds", &ScaleRow::median_seconds),
      derived<ScaleRow>("spread", &ScaleRow::spread),
      value_field("speedup", &ScaleRow::speedup),
      derived<ScaleRow>("efficiency", &ScaleRow::efficiency),
      derived<ScaleRow>("serial_share", [](const ScaleRow& /*row*/) { return Json(); }),
      stored("oversubscribed", &ScaleRow::oversubscribed),
      checksum_field(),
      derived<ScaleRow>("samples", &ScaleRow::samples),
      interval_field("speedup_interval", &ScaleRow::speedup),
      value_field("ceiling", &ScaleRow::ceiling),
      interval_field("ceiling_interval", &ScaleRow::ceiling),
      derived<ScaleRow>("ceiling_samples", ceiling_samples),
      value_field("of_ceiling", &ScaleRow::of_ceiling),
      interval_field("of_ceiling_interval", &ScaleRow::of_ceiling),
      derived<ScaleRow>("cpu_seconds", &ScaleRow::cpu_seconds),
      derived<ScaleRow>("lost", &ScaleRow::lost),
      derived<ScaleRow>("handout_seconds", &ScaleRow::handout_seconds),
      derived<ScaleRow>("bfs_steps", &ScaleRow::bfs_steps),
      stored("warning", &ScaleRow::warning),
  };
}

static std::vector<Column> row_columns() {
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

Json report_head(std::string_view kind, const Machine& machine) {
  const auto& topology = machine.topology;
  return {{"schema", kSchema},
          {"kind", kind},
          {"version", PLATEMAZE_VERSION},
          {"commit", or_null(machine.commit)},
          {"date", machine.date},
          {"cpu", machine.cpu},
          {"usable_cores", machine.usable_cores},
          {"load", or_null(machine.load)},
          {"topology", topology ? Json{{"sockets", topology->sockets()},
                                       {"cores", topology->cores()},
                                       {"hardware_threads", topology->hardware_threads()},
                                       {"synthetic", !topology->is_this_machine()}}
                                : Json()}};
}

Json json_of(const ScaleSeries& series, const ScaleRow& row) {
  Json json = {{"job", series.job}, {"workload", series.workload}};
  write_fields(row, json);
  json["serial_share"] = or_null(series.serial_share);
  return json;
}

ScaleRow row_from(const Json& json) {
  auto row = decoded<ScaleRow>(json);
  if (row.threads <= 0 || row.puzzles == 0 || row.median_seconds <= 0 ||
      !Interval{1e-9, 1e9}.contains(row.speedup.value) ||
      !Interval{0, 1e9}.contains(row.speedup.interval.high))
    throw BadInput("a row's threads, puzzles, time or speed-up cannot be right");
  row.threads = std::min(row.threads, 1 << 16);
  return row;
}

std::string csv_of_rows(Json rows, const Json& head) {
  for (Json& row : rows) row.update(head);
  return csv_of(row_columns(), rows, head.at("interrupted"));
}

}  // namespace platemaze::internal
