#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "io/measure/scaling.h"
#include "io/text/escaping.h"
#include "io/text/numbers.h"

namespace platemaze::internal {

std::string to_table(const Scaling& scaling) {
  std::string table = fmt::format("{}, {}, {} kernel, {}; medians of {}\n", scaling.cpu,
                                  counted(scaling.usable_cores, "usable core"), scaling.kernel,
                                  scaling.compiler, counted(scaling.runs, "run"));
  for (const ScaleSeries& series : scaling.series) {
    table +=
        fmt::format("\n{}: {} of {}\nthreads   seconds  spread  speed-up  efficiency  serial  checksum\n",
                    series.job, counted(series.puzzles, "puzzle"), series.workload);
    for (const ScaleRow& row : series.rows) {
      table +=
          fmt::format("{:7} {:9.4f} {:6.1f}% {:9.2f} {:10.0f}% {:6.1f}%  {:016x}{}\n", row.threads,
                      row.median_seconds, 100 * row.spread, row.speedup, 100 * row.efficiency(),
                      100 * series.serial_share, row.checksum, row.oversubscribed ? "  oversubscribed" : "");
    }
    table += fmt::format("projection, not measured: at most {:.1f} times on {} cores, by Amdahl's law\n",
                         series.projected_speedup(), ScaleSeries::kProjectedCores);
  }
  return table;
}

std::string to_json(const Scaling& scaling) {
  using Document = nlohmann::ordered_json;
  Document rows = Document::array();
  Document projections = Document::array();
  for (const ScaleSeries& series : scaling.series) {
    for (const ScaleRow& row : series.rows) {
      rows.push_back({{"job", series.job},
                      {"workload", series.workload},
                      {"puzzles", series.puzzles},
                      {"threads", row.threads},
                      {"median_seconds", row.median_seconds},
                      {"spread", row.spread},
                      {"speedup", row.speedup},
                      {"efficiency", row.efficiency()},
                      {"serial_share", series.serial_share},
                      {"oversubscribed", row.oversubscribed},
                      {"checksum", fmt::format("{:016x}", row.checksum)}});
    }
    projections.push_back({{"job", series.job},
                           {"cores", ScaleSeries::kProjectedCores},
                           {"speedup", series.projected_speedup()}});
  }
  const Document whole = {{"schema", 1},
                          {"version", PLATEMAZE_VERSION},
                          {"cpu", scaling.cpu},
                          {"usable_cores", scaling.usable_cores},
                          {"kernel", scaling.kernel},
                          {"compiler", scaling.compiler},
                          {"runs", scaling.runs},
                          {"rows", rows},
                          {"amdahl_projections", projections}};
  return whole.dump(2) + '\n';
}

std::string to_csv(const Scaling& scaling) {
  std::string csv =
      "job,workload,puzzles,threads,median_seconds,spread,speedup,efficiency,serial_share,oversubscribed,"
      "checksum,cpu,usable_cores,kernel,compiler\n";
  for (const ScaleSeries& series : scaling.series) {
    for (const ScaleRow& row : series.rows) {
      csv += fmt::format("{},{},{},{},{:.6f},{:.4f},{:.4f},{:.4f},{:.4f},{},{:016x},{},{},{},{}\n",
                         series.job, csv_field(series.workload), series.puzzles, row.threads,
                         row.median_seconds, row.spread, row.speedup, row.efficiency(), series.serial_share,
                         row.oversubscribed, row.checksum, csv_field(scaling.cpu), scaling.usable_cores,
                         scaling.kernel, csv_field(scaling.compiler));
    }
  }
  return csv;
}

}  // namespace platemaze::internal
