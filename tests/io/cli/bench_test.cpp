#include <nlohmann/json.hpp>

#include "tests/io/cli/cli_test.h"

namespace platemaze::internal {
namespace {

class BenchCommand : public Cli {
 protected:
  BenchCommand() {
    write("right", "#!/bin/sh\nexec platemaze solve \"$@\"\n");
    write("=<wrong>", "#!/bin/sh\nplatemaze solve | sed s/14/16/\n");
    output_of("chmod +x right =*");
  }

  nlohmann::json bench(int status, const std::string& arguments) {
    expect_status(status, "rm -f json; platemaze bench --json json " + arguments, "solver");
    return nlohmann::json::parse(read("json"));
  }
};

TEST_F(BenchCommand, SaysWhyAProgramCannotBeStarted) {
  write("lost", "#!/no/such/shell\n");
  expect_status(1, "chmod +x lost; platemaze bench lost --tests three.txt", "it cannot be started");
}

TEST_F(BenchCommand, ChecksEveryAnswerAndTimesTheRest) {
  write("broken.c", "int main( {");
  const auto solvers = bench(
      1, "right right =* broken.c --tests three.txt --runs 2 --csv csv --junit xml --svg svg")["solvers"];
  ASSERT_EQ(solvers.size(), 4);
  EXPECT_EQ(solvers[0]["ratio"], 1);
  EXPECT_EQ(solvers[1]["samples"].size(), 2);
  EXPECT_LE(solvers[1]["ratio_interval"][0], solvers[1]["ratio"]);
  EXPECT_GT(solvers[1]["startup_seconds"], 0);
  EXPECT_THAT(solvers[2]["message"].get<std::string>(), StartsWith(R"(expected 14, got "16", for puzzle 3)"));
  EXPECT_EQ(solvers[2]["ratio"], nullptr);
  EXPECT_EQ(solvers[3]["verdict"], "CE");
  EXPECT_THAT(read("csv"), HasSubstr("\n\"'=<wrong>\",WA,3,0,,,,,,,,,"));
  output_of(
      R"sh(python3 -c "import xml.etree.ElementTree as xml; xml.parse('svg'); assert xml.parse('xml').getroot().get('failures') == '2'")sh");
  expect_status(2, "platemaze bench right --csv right", "would replace the input");
  expect_status(1, "platemaze bench =* right --tests three.txt --runs 1 --max-slowdown 5",
                "--max-slowdown was not applied");
  expect_status(2, "platemaze bench right --tests three.txt --baseline json --max-slowdown 5",
                "too few rounds");
  expect_status(2, "platemaze bench right --max-slowdown 5", "needs a baseline");
}

// The stored times are made a million times too short or too long, so the machine's own speed decides
// nothing.
TEST_F(BenchCommand, GatesAgainstAStoredBaseline) {
  auto stored = nlohmann::json::parse(contents_of(source_path("tests/data/formats/bench-v1.json")));
  const auto gate_with = [&](const char* key, double factor, int status) {
    auto changed = stored;
    for (auto& sample : changed[nlohmann::json::json_pointer(key)]) sample = sample.get<double>() * factor;
    write("baseline", changed.dump());
    return bench(status, "right --baseline baseline --max-slowdown 10 --runs 6")["solvers"][0]["gate"];
  };
  EXPECT_EQ(gate_with("/solvers/0/samples", 1e6, 0), "passed");
  EXPECT_EQ(gate_with("/reference_samples", 1e6, 1), "failed");
  expect_status(2, "platemaze bench right --baseline baseline --seed 2",
                "other puzzles: 4 puzzles of mixed with seed 1");
  expect_status(2, "platemaze bench right --baseline baseline --batch-count", "other --batch");
}

TEST_F(BenchCommand, KeepsAnEarlierReportWhenItFails) {
  auto stored = nlohmann::json::parse(contents_of(source_path("tests/data/formats/bench-v1.json")));
  for (auto& sample : stored["reference_samples"]) sample = sample.get<double>() * 1e6;
  write("baseline", stored.dump());
  write("xml", "stale");
  for (const std::string arguments :
       {"right --baseline baseline --max-slowdown 10", "=* --tests three.txt"}) {
    expect_status(1, "platemaze bench --json baseline --junit xml " + arguments, "earlier baseline is kept");
    EXPECT_EQ(read("baseline"), stored.dump());
    EXPECT_THAT(read("xml"), testing::ContainsRegex(">[^<]+</failure>"));
  }
  expect_status(0, "platemaze bench right --baseline baseline --json baseline --runs 1", "AC");
  EXPECT_NE(read("baseline"), stored.dump());
}

TEST_F(BenchCommand, MeasuresASolversOwnScaling) {
  const auto report = bench(
      0, "--batch-count --count 50 --runs 1 --thread-counts 3 -- sh -c 'echo {threads} >> seen; ./right'");
  EXPECT_EQ(report["solvers"][0]["rows"].at(1)["threads"], 3);
  EXPECT_EQ(output_of("sort -u seen"), "1\n3\n");
  EXPECT_EQ(report["solvers"][0]["samples"], report["solvers"][0]["rows"][1]["samples"]);
  expect_status(2, "platemaze bench -- ./right {threads}", "give --thread-counts");
}

TEST_F(BenchCommand, TimesEachWorkloadByItself) {
  write("=<wrong>", "#!/bin/sh\nplatemaze solve | sed 's/^[0-9].*/12/'\n");
  const auto report =
      bench(1, "right =* --workload sparse,crowded --workload sparse --batch -n 5 --runs 1 --csv csv");
  ASSERT_EQ(report["workloads"].size(), 2);
  EXPECT_EQ(report["workloads"][0]["solvers"][1]["verdict"], "AC");
  EXPECT_EQ(report["workload"], "crowded");
  EXPECT_EQ(report["solvers"][1]["verdict"], "WA");
  EXPECT_EQ(
      output_of(
          R"sh(python3 -c "import csv; print(*(row['workload'] for row in csv.DictReader(open('csv'))))")sh"),
      "sparse sparse crowded crowded\n");
  expect_status(2, "platemaze bench right --workload mixed,nope", "expected one of");
}

TEST_F(BenchCommand, GatesOnFiveWorkloadsOrOnThoseOfItsBaseline) {
  const auto workloads_in = [](const nlohmann::json& report) {
    std::string names;
    for (const auto& workload : report["workloads"]) names += workload["workload"].get<std::string>() + ' ';
    return names;
  };
  EXPECT_EQ(workloads_in(bench(1, "right --command none=true -n 1 --runs 1 --max-slowdown 5")),
            "mixed critical long crowded shapes ");

  auto stored = bench(0, "right --workload long,half --batch -n 2 --runs 7");
  // Only on `half` is the stored solver made far quicker than any run here.
  for (const int workload : {0, 1}) {
    for (auto& sample : stored["workloads"][workload]["solvers"][0]["samples"])
      sample = workload == 0 ? 1e6 : 1e-9;
  }
  write("baseline", stored.dump());
  const auto report = bench(1, "right --baseline baseline --max-slowdown 10 --runs 9");
  EXPECT_EQ(workloads_in(report), "long half ");
  EXPECT_EQ(report["workload"], "half");
  EXPECT_EQ(report["solvers"][0]["gate"], "failed");
  EXPECT_EQ(workloads_in(bench(0, "right --baseline baseline --workload long --runs 1")), "long ");
  expect_status(2, "platemaze bench right --baseline baseline --workload mixed", "and not on mixed");
}

TEST_F(BenchCommand, ListsAndSavesTheSlowestPuzzles) {
  for (const std::string options : {"right", "--batch-size 4 right right"}) {
    const auto report =
        bench(0, options + " --tests three.txt --tests three.txt --runs 1 --slowest 2 --save slow");
    EXPECT_EQ(report["slowest_of"], 3);
    ASSERT_EQ(report["slowest"].size(), 2);
    const char* const key = options == "right" ? "seconds" : "ratio";
    EXPECT_GE(report["slowest"][0][key], report["slowest"][1][key]);
    for (const auto& slow : report["slowest"])
      EXPECT_EQ(output_of("platemaze solve " + slow["saved_as"].get<std::string>()),
                slow["answer"].dump() + '\n');
  }
  expect_status(0, "platemaze check right --tests slow", "AC");
  expect_status(2, "platemaze bench right --save slow", "--save needs --slowest");
  expect_status(1, "platemaze bench =* --tests three.txt --slowest 2", "slowest puzzles was not finished");
}

}  // namespace
}  // namespace platemaze::internal
