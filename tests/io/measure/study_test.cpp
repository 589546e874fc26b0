#include <fmt/format.h>
#include <gmock/gmock.h>

#include <pugixml.hpp>
#include <set>

#include "io/base/text/strings.h"
#include "io/measure/bench/bench_report.h"
#include "io/measure/figures.h"
#include "io/report/data/json.h"

namespace platemaze::internal {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

// Each solver takes these seconds for 1,000 puzzles, give or take 1%.
Comparison timed_on(const std::string& workload, const std::vector<std::pair<std::string, double>>& solvers) {
  Comparison comparison = {.setting = {.workload = workload, .count = 1000},
                           .reference = std::vector(16, 1.0)};
  for (const auto& [name, seconds] : solvers) {
    BenchResult& solver = comparison.solvers.emplace_back(BenchResult{name});
    for (std::size_t round = 0; round < 16; ++round)
      solver.samples.push_back(seconds * ((round + comparison.solvers.size()) % 2 == 0 ? 1.01 : 1 / 1.01));
    solver.cpu_samples = solver.samples;
  }
  return comparison;
}

std::vector<double> attributes_in(const Figure& figure, const char* query) {
  pugi::xml_document picture;
  EXPECT_TRUE(picture.load_string(figure.svg.c_str()));
  std::vector<double> values;
  for (const pugi::xpath_node& node : picture.select_nodes(query))
    values.push_back(node.attribute().as_double());
  return values;
}

TEST(BenchStudy, SaysHowManyTimesFasterAndDrawsThatToScale) {
  const SpeedStudy study =
      study_of({.workloads = {timed_on("mixed", {{"old", 42}, {"new", 1}, {"same", 42}})}});
  EXPECT_THAT(study.findings, ElementsAre("new is 42.0 times faster than old (41.2 to 42.8).",
                                          HasSubstr("same is not clearly faster or slower than old")));
  EXPECT_THAT(to_text(study), testing::ContainsRegex("1,000 puzzles.*\nnew +AC +1 ms +1,000 "));
  const std::vector<double> bars = attributes_in(study.figures.at(0), "//rect[@x]/@width");
  ASSERT_EQ(bars.size(), 3);
  EXPECT_NEAR(bars[0] / bars[1], 42, 0.5);
}

TEST(BenchStudy, LetsTheWorstWorkloadDecide) {
  BenchReport report = {.workloads = {timed_on("mixed", {{"old", 1}, {"new", 0.5}}),
                                      timed_on("crowded", {{"old", 2}, {"new", 6}}),
                                      timed_on("long", {{"old", 1}, {"new", 1}})}};
  for (Comparison& workload : report.workloads) workload.rule = GateRule{10, 3};
  EXPECT_EQ(report.exit_status(), kWrongAnswer);
  EXPECT_THAT(study_of(report).findings,
              ElementsAre(HasSubstr("failed: new takes 3.00 times as long as the baseline on crowded"),
                          HasSubstr("At worst, on crowded")));
  EXPECT_THAT(
      to_markdown(study_of(report)),
      HasSubstr("| solver | mixed | crowded | long |\n|---|--:|--:|--:|\n| old | 1 ms | 2 ms | 1 ms |\n"));
  const Json json = Json::parse(to_json(report));
  EXPECT_EQ(json["workload"], "crowded");
  EXPECT_EQ(json["solvers"], json["workloads"][1]["solvers"]);
  EXPECT_THAT(to_junit(report), HasSubstr("new on crowded"));

  report.workloads[1].solvers[1].fail(Verdict::kTLE, "over 2 s");
  EXPECT_EQ(report.worst().setting.workload, "crowded");
  EXPECT_THAT(study_of(report).findings, ElementsAre("new got TLE on crowded: over 2 s"));
}

TEST(BenchStudy, KeepsNamesAsText) {
  const std::string name = "<b>@ann [a](b) www.c.org #1 x|y`z";
  const SpeedStudy study = study_of({.workloads = {timed_on(name, {{name, 1}, {name + "2", 2}})}});
  EXPECT_THAT(to_html(study), Not(HasSubstr("<b>")));
  std::string outside_code;
  for (bool is_code = false; const char c : to_markdown(study)) {
    if (c == '`') is_code = !is_code;
    if (!is_code) outside_code += c;
  }
  EXPECT_FALSE(contains_any(outside_code, {"<", "@", "[", "www.", "#1", "x|y"})) << outside_code;
}

// They follow Amdahl's law on 64 cores, and are made up.
std::vector<ScaleSeries> twelve_curves() {
  std::vector<ScaleSeries> all;
  for (int curve = 0; curve < 12; ++curve) {
    ScaleSeries& series = all.emplace_back(ScaleSeries{fmt::format("solver {}", curve), "made up"});
    for (int threads = 1; threads <= 128; threads *= 2) {
      const double serial = 0.0001 * curve;
      const Timing timing = {serial + (1 - serial) / std::min(threads, 64), 1};
      series.rows.push_back({.threads = threads, .puzzles = 1000, .runs = {timing}, .copies = {{1, 1}}});
    }
    summarise(series.rows, {.usable_cores = 64});
  }
  return all;
}

SpeedStudy study_of_curves(const std::vector<ScaleSeries>& all) {
  ScalingView view = {.cores = 64};
  for (const ScaleSeries& series : all) view.curves.push_back({&series, series.job});
  SpeedStudy study;
  add_scaling(study, view);
  return study;
}

TEST(ScalingStudy, GivesEachWarningOnce) {
  EXPECT_THAT(
      study_of_curves(twelve_curves()).warnings,
      ElementsAre(testing::StartsWith("on 128 threads, more threads than cores"),
                  testing::StartsWith("too few runs"), testing::StartsWith("on 64, 128 threads, too short")));
}

TEST(ScalingStudy, PutsPointsOnTheirTicksAndKeepsLabelsApart) {
  const Figure figure = study_of_curves(twelve_curves()).figures.at(0);
  std::vector<double> ticks = attributes_in(figure, "//text[@text-anchor='middle' and number(.) > 0]/@x");
  std::ranges::sort(ticks);
  ASSERT_EQ(ticks.size(), 8);
  EXPECT_NEAR(ticks[1] - ticks[0], ticks[7] - ticks[6], 0.2);
  EXPECT_GT(attributes_in(figure, "//rect[@x]/@x").at(0), ticks[6] + 10)
      << "64 threads are not oversubscribed";

  pugi::xml_document picture;
  picture.load_string(figure.svg.c_str());
  std::map<double, std::set<std::string>> shapes_at;
  for (const pugi::xpath_node& marker : picture.select_nodes("//path[@class='marker']")) {
    const std::string path = marker.node().attribute("d").value();
    const bool is_hollow = marker.node().attribute("fill").value() == std::string("#fff");
    shapes_at[std::stod(path.substr(1))].insert(path.substr(path.find('m')) + (is_hollow ? " hollow" : ""));
  }
  for (const double tick : ticks) EXPECT_EQ(shapes_at[tick].size(), 12) << tick;

  const std::vector<double> labels = attributes_in(figure, "//text[starts-with(., 'solver')]/@y");
  ASSERT_EQ(labels.size(), 12);
  for (std::size_t i = 1; i < labels.size(); ++i) EXPECT_GE(labels[i] - labels[i - 1], 15);
}

TEST(ScalingStudy, StacksLostTime) {
  const ScaleSeries series = {.rows = {{}, {.threads = 4, .lost = LostTime{.idle = 0.3, .extra = 0.1}}}};
  const std::vector<double> bars =
      attributes_in(*lost_time_figure({{{&series}}}), "//rect[@height > 15]/@width");
  ASSERT_EQ(bars.size(), 3);
  EXPECT_NEAR(bars[0] / bars[1], 3, 0.01);
  EXPECT_NEAR(bars[2] / bars[1], 6, 0.01);
}

}  // namespace
}  // namespace platemaze::internal
