#include <nlohmann/json.hpp>

#include "io/base/text/strings.h"
#include "tests/io/cli/cli_test.h"

namespace platemaze::internal {
namespace {

// `spy` logs its threads, the CPUs that it may use, and its number of puzzles.
class Study : public Cli {
 protected:
  Study() {
    write("spy",
          "#!/bin/sh\nplatemaze solve | tee answers.$$\necho $1 $(env -u OMP_NUM_THREADS nproc) $(wc -l < "
          "answers.$$) >> log\n");
    output_of("chmod +x spy");
  }

  static std::string bench(const std::string& more) {
    return "platemaze bench --batch --count 5 --runs 1 " + more;
  }
};

TEST_F(Study, TimesNamedCommands) {
  const auto report = nlohmann::json::parse(output_of(bench(
      "--thread-counts 1 --json - --command 'one=platemaze solve' --command 'a b=env A=1 platemaze solve'")));
  EXPECT_EQ(report["solvers"][0]["name"], "one");
  EXPECT_EQ(report["solvers"][1]["name"], "a b");
  expect_status(2, bench("--command ./spy"), "NAME=COMMAND");
  expect_status(2, bench("--command a=./spy --command a=./spy"), "two solvers are named a");
  expect_status(2, bench("--command a=./spy --csv spy"), "would replace the input");
  expect_status(2, bench("--command a=./spy --weak"), "needs --thread-counts");
}

TEST_F(Study, ComparesWeakScalingOnlyWithItsLike) {
  const std::string solver = " --thread-counts 2 -- platemaze solve";
  output_of(bench("--weak --json weak.json" + solver));
  output_of(bench("--weak --baseline weak.json" + solver));
  expect_status(2, bench("--baseline weak.json" + solver), "the larger set of --weak");
  // Release 1.2.0 timed the set as it was given.
  auto old = nlohmann::json::parse(read("weak.json"));
  old.erase("workloads");
  write("old.json", old.dump());
  expect_status(2, bench("--weak --baseline old.json" + solver), "the larger set of --weak");
  output_of(bench("--baseline old.json" + solver));
}

TEST_F(Study, KeepsEachWarningWholeInAStoredReport) {
  output_of(bench("--thread-counts 2 --json study.json -- platemaze solve"));
  expect_status(0, "platemaze merge study.json", "the times vary, so raise --runs\n");
}

TEST_F(Study, TellsTheUsualRuntimesHowManyThreadsToUse) {
  const std::string solver =
      " -- sh -c 'echo $OMP_NUM_THREADS $RAYON_NUM_THREADS $GOMAXPROCS >> seen; platemaze solve'";
  output_of("OMP_NUM_THREADS=7 " + bench("--thread-counts 3 --html page.html" + solver));
  EXPECT_EQ(output_of("sort -u seen; rm seen"), "1 1 1\n3 3 3\n");
  for (const char* part : {"Speed-up over one thread", "Time per puzzle", "<table>", "--thread-counts 3"})
    EXPECT_THAT(read("page.html"), HasSubstr(part));
  output_of("OMP_NUM_THREADS=7 " + bench(solver));
  EXPECT_EQ(output_of("sort -u seen"), "7\n");
}

TEST_F(Study, PinsASolverAndGrowsItsWork) {
  if (std::stoi(output_of("env -u OMP_NUM_THREADS nproc")) < 2) GTEST_SKIP() << "this needs two cores";
  const auto report = nlohmann::json::parse(output_of(
      bench("--thread-counts 2 --pin compact --weak --json - --csv csv --command 'spy=./spy {threads}'")));
  EXPECT_EQ(output_of("awk '$3 >= 5' log | LC_ALL=C sort -u"), "1 1 5\n2 2 10\n2 2 5\n");
  EXPECT_EQ(report["pinned_cpus"].size(), 2);
  EXPECT_EQ(report["solvers"][0]["rows"][1]["puzzles"], 10);
  EXPECT_NEAR(
      std::stod(output_of(
          R"sh(python3 -c "import csv; print(next(csv.DictReader(open('csv')))['speedup_on_2'])")sh")),
      report["solvers"][0]["rows"][1]["speedup"].get<double>(), 1e-4);
}

// CPUs 0 to 2 are slow cores. The two fast ones have the hyperthreads 3 and 4, and 5 and 6.
TEST_F(Study, PinsToOneKindOfCoreOrSaysThatItCannot) {
  const auto pinned = [&](int threads) {
    const Ran ran = run(
        R"(HWLOC_XMLFILE="$DATA"/hybrid-cpu.xml )" +
        bench("--pin compact --json - --thread-counts " + std::to_string(threads) + " -- ./spy {threads}"));
    return nlohmann::json::parse(ran.out)["pinned_cpus"].dump() +
           (contains(ran.err, "must mix") ? " mixed" : "");
  };
  EXPECT_EQ(pinned(2), "[3,5]");
  EXPECT_EQ(pinned(3), "[0,1,2]");
  EXPECT_EQ(pinned(6), "[3,5,0,1,2,4] mixed");
}

TEST_F(Study, MergeNamesTheSolversThatHaveNoCurve) {
  expect_status(
      1, bench("--thread-counts 2 --json r --command 'a=./spy {threads}' --command 'b=echo {threads}'"),
      "WA");
  expect_status(0, "platemaze merge r", "r: b is left out, because it did not pass");
  expect_status(0, R"(platemaze merge "$DATA"/formats/bench-v1-from-1.2.0.json)",
                "serial is left out, because its scaling was not measured");
  expect_status(3, bench("--command 'a=A=1 ./spy'"), "put `env` in front");
}

TEST_F(Study, DrawsStoredReportsOfAnyReleaseAndSaysHowTheyDiffer) {
  output_of(bench("--thread-counts 2 --json new.json --command '@<spy>=./spy {threads}'") + R"sh(
    cp new.json twin.json; platemaze merge new.json "$DATA"/formats/scale-v1*.json --svg all.svg --csv all.csv --html all.html
    platemaze merge new.json twin.json --svg twins.svg
    python3 -c "import xml.etree.ElementTree as xml; xml.parse('all.svg')")sh");
  for (const char* label : {"@&#60;spy&#62;", "platemaze: census", "AMD EPYC", "workload mixed",
                            "workload three.txt", "platemaze 1.0.0"})
    EXPECT_THAT(read("all.svg"), HasSubstr(label));
  EXPECT_THAT(read("all.html"), HasSubstr("idle in serial stages"));
  EXPECT_THAT(read("all.csv"), HasSubstr("\n\"'@<spy>\",\"mixed\",2,5,"));
  EXPECT_EQ(output_of("wc -l < all.csv"), "15\n");
  EXPECT_THAT(read("twins.svg"), HasSubstr("twin.json"));
  EXPECT_THAT(read("twins.svg"), Not(HasSubstr(">workload")));
  expect_status(2, R"(platemaze merge "$DATA"/formats/bench-v1.json)", "--thread-counts");
  expect_status(2, R"(platemaze merge new.json "$DATA"/formats/survey-v1.json)", "a report from `survey`");
  expect_status(2, "platemaze merge new.json --json out", "--json cannot be used with");
  expect_status(2, "cp new.json stored; platemaze merge stored --svg stored", "would replace the input");
}

}  // namespace
}  // namespace platemaze::internal
