#include "io/measure/curves.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "io/base/text/escaping.h"
#include "io/base/text/numbers.h"
#include "io/measure/scaling_display.h"
#include "io/measure/scaling_json.h"
#include "io/report/data/csv.h"
#include "io/runner/verdict.h"

namespace platemaze::internal {
namespace {

// What could make two curves unfit to compare, each in words.
using Setting = std::array<std::string, 7>;

Setting setting_of(const Curve& curve) {
  return {fmt::format("{}, {}", curve.cpu, counted(curve.usable_cores, "usable core")),
          "workload " + printable(curve.series.workload, 40),
          curve.pinning.empty() ? "not pinned" : "pinned, " + curve.pinning,
          curve.is_weak ? "work grows with the threads" : "fixed work",
          curve.is_batch ? "in batches" : "a process for each puzzle",
          curve.kernel.empty() ? "" : curve.kernel + " kernel",
          "platemaze " + curve.version};
}

struct Labels {
  std::vector<std::string> shared;
  std::vector<ShownSeries> curves;
};

// Each curve is labelled with what not all share, and with its file if that is not enough.
Labels labels_of(std::span<const Curve> curves) {
  constexpr std::size_t kAlwaysShown = 3;
  Labels labels;
  std::vector<Setting> settings;
  for (const Curve& curve : curves) {
    settings.push_back(setting_of(curve));
    labels.curves.push_back({&curve.series, printable(curve.series.job, 120)});
  }
  for (std::size_t part = 0; part < Setting().size(); ++part) {
    std::set<std::string> values;
    for (const Setting& setting : settings) values.insert(setting[part]);
    values.erase("");
    if (values.size() == 1 && part < kAlwaysShown) labels.shared.push_back(*values.begin());
    for (std::size_t i = 0; i < curves.size() && values.size() > 1; ++i) {
      if (!settings[i][part].empty()) labels.curves[i].notes.push_back(settings[i][part]);
    }
  }
  std::map<std::pair<std::string, Setting>, int> alike;
  for (std::size_t i = 0; i < curves.size(); ++i) ++alike[{labels.curves[i].name, settings[i]}];
  for (std::size_t i = 0; i < curves.size(); ++i) {
    if (alike[{labels.curves[i].name, settings[i]}] > 1) labels.curves[i].notes.push_back(curves[i].report);
  }
  return labels;
}

std::vector<const Json*> solvers_in(const Json& report) {
  std::vector<const Json*> solvers;
  for (const Json* workload : workloads_in(report)) {
    for (const Json& solver : workload->at("solvers")) solvers.push_back(&solver);
  }
  return solvers;
}

}  // namespace

std::vector<Curve> curves_from_json(std::string_view text, const std::string& report,
                                    std::vector<std::string>& left_out) {
  const bool is_bench = kind_of_stored(text) == "bench";
  return read_stored_report(text, is_bench ? "bench" : "scale", [&](const Json& json) {
    const auto excerpt = [](const Json& object, const char* key) {
      return printable(empty_if_null(object.at(key)), 100);
    };
    const Curve like = {{},
                        report,
                        excerpt(json, "cpu"),
                        json.at("usable_cores").get<int>(),
                        excerpt(json, "date"),
                        excerpt(json, "version"),
                        is_bench ? "" : excerpt(json, "kernel"),
                        excerpt(json, "pin"),
                        json.at("weak").get<bool>(),
                        !is_bench || excerpt(json, "batch") != "off"};
    std::vector<Curve> curves;
    for (const Json* owner : is_bench ? solvers_in(json) : std::vector{&json}) {
      if (is_bench && owner->at("rows").empty()) {
        const bool was_right = owner->at("verdict").get<std::optional<Verdict>>() == Verdict::kAC;
        left_out.push_back(fmt::format("{}: {} is left out, because {}", report, excerpt(*owner, "name"),
                                       was_right ? "its scaling was not measured" : "it did not pass"));
      }
      for (const Json& stored : owner->at("rows")) {
        auto row = stored.get<ScaleRow>();
        row.size = like.is_weak ? row.threads : 1;
        const std::string name = (is_bench ? "" : "platemaze: ") +
                                 printable(stored.at("job").get<std::string>()) +
                                 (json.at("interrupted").get<bool>() ? " (interrupted)" : "");
        if (curves.empty() || row.threads == 1)
          curves.emplace_back(like).series = {name, excerpt(stored, "workload")};
        curves.back().series.rows.push_back(row);
      }
    }
    if (curves.empty()) throw BadInput("it has no scaling to draw; run `bench` with --thread-counts");
    return curves;
  });
}

SpeedStudy study_of(std::span<const Curve> curves) {
  const Labels labels = labels_of(curves);
  const int cores = curves[0].usable_cores;
  const bool same_cores =
      std::ranges::all_of(curves, [&](const Curve& curve) { return curve.usable_cores == cores; });
  const ScalingView view = {labels.curves, fmt::format("{}", fmt::join(labels.shared, "; ")),
                            same_cores ? std::optional(cores) : std::nullopt,
                            std::ranges::all_of(curves, &Curve::is_weak)};
  SpeedStudy study = {"Thread scaling", {view.subtitle}};
  for (const Curve& curve : curves) {
    const std::string source = fmt::format("{} is from platemaze {} on {}{}{}.", curve.report, curve.version,
                                           curve.cpu, curve.date.empty() ? "" : ", ", curve.date);
    if (study.method.empty() || study.method.back() != source) study.method.push_back(source);
  }
  add_scaling(study, view);
  return study;
}

std::string to_csv(std::span<const Curve> curves) {
  Json rows = Json::array();
  for (const Curve& curve : curves) {
    for (Json& json : Json(curve.series)) {
      json.update({{"name", curve.series.job},
                   {"weak", curve.is_weak},
                   {"pin", curve.pinning},
                   {"cpu", curve.cpu},
                   {"usable_cores", curve.usable_cores},
                   {"kernel", curve.kernel},
                   {"version", curve.version},
                   {"report", curve.report}});
      if (json["ceiling"] == 0) json.update({{"ceiling", nullptr}, {"speedup_interval", nullptr}});
      rows.push_back(json);
    }
  }
  const std::vector<Column> columns = {{"name"},
                                       {"workload"},
                                       {"threads"},
                                       {"puzzles"},
                                       {"median_seconds"},
                                       {"speedup"},
                                       {"speedup_low", "/speedup_interval/0"},
                                       {"speedup_high", "/speedup_interval/1"},
                                       {"efficiency"},
                                       {"ceiling"},
                                       {"weak", "", Column::kKeyword},
                                       {"pin"},
                                       {"cpu"},
                                       {"usable_cores"},
                                       {"kernel"},
                                       {"version"},
                                       {"report"},
                                       {"warning"}};
  return csv_of(columns, rows);
}

}  // namespace platemaze::internal
