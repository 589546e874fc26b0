// The tests of `check` that need some stretch of time to be long or short enough, and so an idle machine.

#include "io/puzzles/formats/format.h"
#include "tests/io/cli/hunt_test.h"

namespace platemaze::internal {
namespace {

using nlohmann::json;

class RealTime : public BatchCheck {
 protected:
  RealTime() { write("one.txt", std::string(kCubeCells, '1') + '\n'); }
};

TEST_F(RealTime, AcceptsASolverThoughCheckIsPaused) {
  write_script("right", "touch \"$SANDBOX\"/work/started; sleep 0.5; echo 12");
  expect_status(0, R"(set -m; platemaze check ./right --unconfined --tests one.txt --time-limit 0.2 & pid=$!
    set +m  # or `wait` may report the stop
    until [[ -e started ]]; do sleep 0.01; done
    kill -STOP $pid; sleep 2; kill -CONT $pid; wait $pid)",
                "AC");
}

TEST_F(RealTime, AcceptsASolverThatWaitsForACore) {
  write("right.py", "import time\nwhile time.process_time() < 0.25: pass\nprint(12)");
  expect_status(0, R"(core=$(taskset -pc $$ | sed 's/.* //; s/[-,].*//'); taskset -pc $core $$
    for i in {1..12}; do timeout 60 sh -c 'while :; do :; done' & loops+=($!); done
    trap 'kill ${loops[@]}' EXIT
    platemaze check --tests one.txt --time-limit 0.5 -- python3 -S right.py)",
                "AC");
}

TEST_F(RealTime, RetriesARunThatIsJustOverTheLimit) {
  write("right.py",
        "import os, time\nif not os.path.exists('ran'):\n  open('ran', 'w')\n  while time.process_time() < "
        "1.02: pass\nprint(12)");
  check("--tests one.txt --time-limit 1 -- python3 -S right.py", 0);
  EXPECT_THAT(last.err, HasSubstr("run again with no other solver"));
}

TEST_F(RealTime, DoesNotCountAMappedInputAsMemory) {
  write("maps.c", R"(#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>
int main(void) {
  const long size = lseek(0, 0, SEEK_END);
  char* text = mmap(0, size, PROT_READ | PROT_WRITE, MAP_PRIVATE, 0, 0);
  for (long at = 0; at < size; at += 250) {
    puts(text[at] == '1' ? "12" : "-1");
    if (WRITES) text[at] = 0;
  }
  usleep(100000);
})");
  output_of("platemaze generate --density 1 --seed 1 --count 200000 --to packed -o full");
  const std::string limited = " maps.c --batch --memory-limit 20 --flags c=-DWRITES=";
  const std::string timed = "platemaze bench --tests full --runs 1 --json report" + limited;
  expect_status(1, timed + "1", "MLE");
  expect_status(0, "rm report; " + timed + "0", "AC");
  EXPECT_LT(nlohmann::json::parse(read("report"))["solvers"][0]["peak_megabytes"], 20);
  check("--replay " + std::string(kCubeCells, '1') + "*200000" + limited + "0", 0);
}

// It takes 20 ms on a puzzle whose answer is 22, and on any symmetric copy of that. Its baseline is as slow
// on those whose answer is 14.
TEST_F(RealTime, FindsTheSlowestPuzzlesAmongThousands) {
  write("slow", R"(platemaze solve | awk -v slow="$1" '$1 ~ slow { system("sleep 0.02") } { print }')");
  output_of(
      "(platemaze generate --seed 1 --density 0.9 -n 20000; cat three.txt) | platemaze select --shuffle "
      "--seed 1 -o set");
  const auto slowest = [&](const std::string& options) {
    return nlohmann::json::parse(
        output_of("platemaze bench --runs 1 --slowest 1 --json - " + options))["slowest"][0]["answer"];
  };
  EXPECT_EQ(slowest("--tests three.txt -- sh slow 22"), 22);
  EXPECT_EQ(slowest("--tests set --batch --command 'old=sh slow 14' -- sh slow '14|22'"), 22);
}

// It keeps a megabyte for each puzzle, and so has room for fewer than it has time for.
TEST_F(RealTime, GivesCopiesOnlyWithinTheMemoryLimit) {
  write("hoard.py", R"(import subprocess, sys
text = sys.stdin.buffer.read()
hoard = b"x" * (len(text) // 250 << 20)
subprocess.run(["platemaze", "solve"], input=text)
)");
  const auto copies = [&](const std::string& options) {
    const std::string bench = "platemaze bench --tests three.txt --memory-limit 60 --runs 1 --json - ";
    return nlohmann::json::parse(output_of(bench + options + " -- python3 hoard.py"))["solvers"][0]["copies"]
        .get<int>();
  };
  EXPECT_THAT(copies("--batch --thread-counts 1"), testing::AllOf(testing::Gt(1), testing::Lt(20)));
  EXPECT_EQ(copies("--batch-size 100 --thread-counts 1"), 1);
  EXPECT_EQ(copies("--batch"), 1) << "the slowest solver gets the tests as they are";
}

TEST_F(RealTime, GivesCopiesToAFastSolverButNotInAGate) {
  write("slow", R"(platemaze solve | awk '{ system("sleep 0.05"); print }')");
  const auto copies = [&](const std::string& options) {
    const Ran ran =
        run("platemaze bench --batch --tests three.txt --runs 1 --command 'fast=platemaze solve --search "
            "plain' " +
            options + " --json - -- sh slow | tee last");
    const auto solvers = nlohmann::json::parse(ran.out)["solvers"];
    return std::pair<bool, bool>(solvers[0]["copies"] > 1, solvers[1]["copies"] > 1);
  };
  EXPECT_EQ(copies("--max-slowdown 10"), std::pair(false, false));
  EXPECT_EQ(copies(""), std::pair(true, false));
  output_of("mv last baseline");
  EXPECT_TRUE(copies("--baseline baseline").first);
  const auto solvers = nlohmann::json::parse(read("last"))["solvers"];
  EXPECT_LT(solvers[1]["copies"], solvers[0]["copies"]);
}

TEST_F(RealTime, SaysOnceThatTheMachineIsBusy) {
  const Ran ran =
      run(R"sh(for _ in $(seq $((2 * $(nproc)))); do (while :; do :; done) & spinners="$spinners $!"; done
    platemaze scale three.txt --runs 1 2>&1; kill $spinners)sh");
  EXPECT_THAT(ran.out, StartsWith("platemaze: the machine is busy"));
  EXPECT_THAT(ran.out.substr(ran.out.find('\n')), Not(testing::ContainsRegex("is busy|sharing its cores")));
}

TEST_F(RealTime, CountsTheTimeOfChildrenThatNobodyWaitsFor) {
  write("a.py", R"(import os, signal, time
signal.signal(signal.SIGCHLD, signal.SIG_IGN)
for _ in range(8):
    ends = os.pipe()
    if not os.fork():
        while time.process_time() < 0.1: pass
        os._exit(0)
    os.close(ends[1]); os.read(ends[0], 1)
print(12))");
  EXPECT_EQ(verdicts_of("a.py --tests one.txt --time-limit 0.3", 1), "a.py TLE;");
}

TEST_F(RealTime, SaysHowSlowASolverIsAndWhetherOnlyOnTheSlowKind) {
  // It works for 0.8 s if most cells are open and there is no path of 12.
  write("slow.py", R"py(import os, sys, time
text = sys.stdin.read()
answer = int(os.popen("platemaze solve <<end\n" + text + "end").read())
while answer != 12 and text.count("1") > 62 and time.process_time() < 0.8:
    pass
print(answer)
)py");
  write("tests",
        digits_of(corpus("crowded")[1].puzzle) + '\n' + digits_of(kOpenPuzzle) + '\n' + digits_of(Puzzle{}));
  EXPECT_EQ(check("slow.py --tests tests --time-limit 0.4")["solvers"][0]["verdict"], "TLE");
  EXPECT_THAT(
      said(),
      testing::AllOf(
          testing::ContainsRegex(
              R"(took [01]\.[0-9] s, which is [23]\.[0-9] times the limit, and its answer was right)"),
          HasSubstr("try --pypy"), HasSubstr("Only those are too slow, as it passed all 2 others")));
}

TEST_F(RealTime, LooksForWrongAnswersAfterATimeout) {
  write_script("both",
               "text=$(cat); ones=${text//[^1]}; while ((${#ones} > 100)); do :; done\n"
               "platemaze solve <<< \"$text\" | sed 's/^[2-9].$/-1/'");
  write("tests", digits_of(kOpenPuzzle) + '\n' + output_of("platemaze convert three.txt --to line"));
  const json result = check("./both --tests tests --time-limit 0.3 --experiment-budget 100")["solvers"][0];
  EXPECT_EQ(result["verdict"], "TLE");
  EXPECT_EQ(result["findings"].at(0)["area"], "reach");
  EXPECT_THAT(said(), testing::AllOf(HasSubstr("still had not finished"),
                                     HasSubstr("also gives wrong answers"), HasSubstr("20 moves or more")));
}

TEST_F(RealTime, GivesNoVerdictIfTheSanitizedBuildIsTooSlow) {
  write("a.c", R"(#include <stdio.h>
#include <stdlib.h>
int main(void) {
#ifdef __SANITIZE_ADDRESS__
  for (;;) rand();
#endif
  puts("12");
})");
  check("a.c --tests one.txt --sanitize --time-limit 0.05", 3);
  EXPECT_THAT(last.err, HasSubstr("with the sanitizers did not finish"));
}

TEST_F(RealTime, TellsAHangFromSlowness) {
  build("HANGS");
  const json solver = check(
      "./solver --batch --tests three.txt --time-limit 0.3 --hunt 600 --seed 1 --shrink-budget 0")["solvers"]
                                                                                                  [0];
  EXPECT_EQ(solver["verdict"], "TLE");
  EXPECT_EQ(solver["counterexample"]["stream"]["position"], 301);
}

TEST_F(RealTime, FindsWhereADeadlockStarts) {
  build("SLEEPS");
  const json solver =
      check("./solver --batch --tests three.txt --time-limit 0.3 --hunt 600 --seed 1")["solvers"][0];
  EXPECT_EQ(solver["verdict"], "TLE");
  EXPECT_EQ(solver["counterexample"]["stream"]["position"], 20);
}

// Its one read of a pipe gets 262 puzzles every time, but only because it waits first.
TEST_F(RealTime, TriesPiecesThoughAPipesFailureRepeats) {
  write_script("solver", R"([ -p /dev/stdin ] || exec platemaze solve
    sleep 0.05; dd bs=65500 count=1 status=none | platemaze solve 2> /dev/null; true)");
  const json example = check("./solver --batch --replay 'pipe,easy*300'")["solvers"][0]["counterexample"];
  EXPECT_EQ(example["kind"], "position");
  EXPECT_EQ(example["stream"]["delivery"], "pieces");
}

TEST_F(RealTime, DoesNotExcuseAHangThatDoesNotComeAgain) {
  for (const std::string hang : {"spin", "pause"}) {
    const json result = result_for("if (seen == 500 && std::fopen(\"" + hang + "\", \"wx\")) " + hang + "();",
                                   "--tests three.txt --hunt 600 --time-limit 0.3", 1);
    EXPECT_EQ(result["verdict"], "TLE") << hang;
    EXPECT_EQ(result["counterexample"]["kind"], "flaky") << hang;
  }
}

TEST_F(RealTime, AcceptsASolverThatWaitsForEachPuzzle) {
  EXPECT_EQ(result_for("usleep(2000);", "--replay easy*1200 --time-limit 0.3", 0)["tests_run"], 1200);
  EXPECT_EQ(result_for("usleep(2000);", "--tests three.txt --count 1200 --time-limit 0.3", 0)["tests_run"],
            1203);
}

// A hunt chooses the lengths of its streams by how long earlier ones took.
TEST_F(RealTime, EndsAHuntOnTimeThoughItsPuzzlesAreSlowToBreed) {
  const auto result = check("--batch --workload needles --hunt 2 --seed 1 -- platemaze solve", 0);
  EXPECT_LT(result["solvers"][0]["hunted"]["seconds"], 4);
}

TEST_F(RealTime, ExcusesAHuntsStreamThatIsTooLong) {
  write_script("chatty", "tee >(tr 01 ab >&2) | platemaze solve");
  check("--batch ./chatty --count 1500000 --tests three.txt --seed 1", 0);
  EXPECT_THAT(last.out, HasSubstr("was too long for it"));
  const json result = result_for("hold(20000);", "--tests three.txt --count 100000 --memory-limit 100", 0);
  EXPECT_GT(result["excused"].at(0)["puzzles"], 4000);
  EXPECT_EQ(result["excused"].at(0)["detail"], "over 100 MB");
}

}  // namespace
}  // namespace platemaze::internal
