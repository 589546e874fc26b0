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
                "the gate was not applied");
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
  expect_status(2, "platemaze bench right --baseline baseline --batch-count", "other batches");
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
  expect_status(2, "platemaze bench right --thread-counts 2", "no solver's command has");
}

}  // namespace
}  // namespace platemaze::internal
