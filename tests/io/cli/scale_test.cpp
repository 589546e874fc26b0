#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "engine/generate/random.h"
#include "io/report/data/statistics.h"
#include "tests/io/cli/cli_test.h"

namespace platemaze::internal {
namespace {

// The checksum is a sum of hashes of each puzzle's number and result. This is from the corpus's own answers.
std::string checksum_of_first(std::size_t count) {
  const std::vector<Solved> solved = corpus("long");
  std::uint64_t sum = 0;
  for (std::size_t i = 0; i < count; ++i) sum += Random(i + 1, solved[i].answer).next();
  return fmt::format("{:016x}", sum);
}

TEST_F(Cli, MeasuresScaling) {
  EXPECT_THAT(
      output_of(
          R"(cp "$DATA"/corpus/long.txt '=<a>'; platemaze scale '=<a>' --thread-counts 2,300 --runs 2 --count 20 --json json --csv csv --svg svg)"),
      testing::AllOf(HasSubstr("more threads than cores"), HasSubstr("too few runs"),
                     HasSubstr("No projection")));
  const nlohmann::json rows = nlohmann::json::parse(read("json"))["rows"];
  ASSERT_EQ(rows.size(), 9);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const nlohmann::json& baseline = rows[i / 3 * 3];
    EXPECT_EQ(rows[i]["puzzles"], i < 3 ? 600 : 20);
    if (i < 6) {
      EXPECT_EQ(rows[i]["checksum"], checksum_of_first(rows[i]["puzzles"]));
    }
    // The estimate from two rounds is the geometric mean of their ratios.
    const auto ratio_in = [&](int round) {
      return baseline["samples"][round].get<double>() / rows[i]["samples"][round].get<double>();
    };
    EXPECT_NEAR(rows[i]["speedup"].get<double>() / std::sqrt(ratio_in(0) * ratio_in(1)), 1, 1e-9);
    EXPECT_THAT(rows[i]["serial_share"].get<double>(), testing::AllOf(testing::Gt(0), testing::Lt(1)));
  }
  EXPECT_THAT(read("csv"), HasSubstr("\ncensus,\"'=<a>\",20,300,"));
  output_of(R"sh(python3 -c "import xml.etree.ElementTree as xml; xml.parse('svg')")sh");
}

TEST_F(Cli, KeepsEverySampleAndGrowsTheWorkWithTheThreads) {
  const auto rows_of = [&](const std::string& options) {
    return nlohmann::json::parse(output_of("platemaze scale --json - " + options))["rows"];
  };
  const nlohmann::json weak = rows_of("three.txt --job plain,private --weak --thread-counts 3 --runs 3");
  ASSERT_EQ(weak.size(), 4);
  EXPECT_EQ(weak[3]["puzzles"], 9);
  EXPECT_EQ(weak[3]["checksum"], weak[0]["checksum"]);
  EXPECT_EQ(weak[3]["samples"].size(), 3);
  EXPECT_EQ(weak[2]["bfs_steps"], weak[0]["bfs_steps"]);
  const double speedup = 3 * paired_ratio(weak[0]["samples"].get<std::vector<double>>(),
                                          weak[1]["samples"].get<std::vector<double>>())
                                 .value;
  EXPECT_DOUBLE_EQ(weak[1]["speedup"].get<double>(), speedup);
  EXPECT_EQ(rows_of("--job census --workload sparse --thread-counts 6 --runs 1")[1]["puzzles"], 9000);
}

TEST_F(Cli, ShowsAnEarlierScaleReportBesideItsOwn) {
  EXPECT_THAT(
      output_of(
          R"(platemaze scale three.txt --thread-counts 2 --runs 1 --baseline "$DATA"/formats/scale-v1.json --svg svg)"),
      testing::AllOf(HasSubstr("time / baseline"), Not(HasSubstr("does not have"))));
  EXPECT_THAT(read("svg"), HasSubstr("its baseline"));
  expect_status(2, R"(platemaze scale --baseline "$DATA"/formats/report-v1.json)",
                "report-v1.json: it is a report from `check`, not from `scale`");
}

// oneTBB does not always free its record of the observer that pins threads.
TEST_F(Cli, TracesEachThreadAndNamesThePinnedCores) {
  const auto report = nlohmann::json::parse(output_of(
      "ASAN_OPTIONS=detect_leaks=0 HWLOC_SYNTHETIC='package:2 core:32 pu:2' platemaze scale three.txt "
      "--job plain --thread-counts 4 --runs 1 --pin spread --trace trace --json -"));
  EXPECT_EQ(report["pinned_cpus"], nlohmann::json({0, 64, 2, 66}));
  EXPECT_EQ(report["topology"]["cores"], 64);
  std::map<int, double> ends;
  std::set<std::string> names;
  const auto trace = nlohmann::json::parse(read("trace"));
  for (const auto& event : trace["traceEvents"]) {
    names.insert(event["ph"] == "M" ? event["args"]["name"] : event["name"]);
    if (event["ph"] != "X") continue;
    EXPECT_GE(event["ts"].get<double>() + 1e-6, ends[event["tid"]]);
    ends[event["tid"]] = event["ts"].get<double>() + event["dur"].get<double>();
  }
  EXPECT_THAT(names, testing::IsSupersetOf({"plain on 4 threads", "thread 3", "cut", "scan", "assemble",
                                            "solve", "sweep", "write"}));
}

TEST_F(Cli, CountsThePuzzlesOfTheOnlyJob) {
  const std::string scale = "platemaze scale --job puzzles --runs 1 --thread-counts 1,4 ";
  EXPECT_THAT(output_of(scale + "--workload half --count 77"), HasSubstr("puzzles: 77 puzzles"));
  EXPECT_THAT(output_of(scale + "--workload half,long --count 7 --markdown -"),
              testing::ContainsRegex("7 puzzles of half.*7 puzzles of long"));
  EXPECT_THAT(output_of(scale + "--workload quick --count 300"), HasSubstr("puzzles: 300 puzzles"));
  EXPECT_THAT(output_of(scale + "three.txt --count 2"), HasSubstr("puzzles: 2 puzzles"));
}

}  // namespace
}  // namespace platemaze::internal
