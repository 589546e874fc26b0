#include "tests/io/cli/cli_test.h"

namespace platemaze::internal {
namespace {

class Interrupt : public Cli {
 protected:
  // Sends Ctrl-C once the shell's condition holds, in which $PID is the program. Its input stays open.
  std::string output_when(const std::string& condition, const std::string& command,
                          const std::string& input = "") {
    write("input", input);
    write("interrupt.py", R"(import os, signal, subprocess, sys
signal.signal(signal.SIGINT, signal.SIG_DFL)
running = subprocess.Popen(["bash", "-c", "exec platemaze " + sys.argv[2]], stdin=subprocess.PIPE)
running.stdin.write(open("input", "rb").read())
running.stdin.flush()
subprocess.run(["bash", "-c", f"PID={running.pid}; until {sys.argv[1]}; do sleep 0.01; done"])
running.send_signal(signal.SIGINT)
sys.exit(running.wait() != -signal.SIGINT))");
    return output_of("python3 interrupt.py '" + condition + "' '" + command + "'");
  }

  // It has used so many hundredths of a second of CPU time, and so is well past its start.
  static std::string has_worked(int ticks) {
    return "(( $(cut -d\" \" -f14 /proc/$PID/stat) >= " + std::to_string(ticks) + " ))";
  }
};

constexpr const char* kEndlessSurvey = "survey --density 0.3 --seed 1 --count 100000000000000 ";

TEST_F(Interrupt, GivesASurveysCountsSoFarInEveryForm) {
  EXPECT_THAT(
      output_when(has_worked(30), kEndlessSurvey + std::string("--csv a.csv --json a.json --svg a.svg")),
      testing::AllOf(HasSubstr("\n    12 "), HasSubstr("interrupted")));
  EXPECT_THAT(read("a.csv"), testing::ContainsRegex("high,interrupted\n0.3,-1,[^\n]*,true\n"));
  EXPECT_THAT(read("a.svg"), HasSubstr("interrupted"));
  EXPECT_THAT(output_of("platemaze merge a.json --to jsonl"), HasSubstr(R"(,"interrupted":true})"));
  output_when(has_worked(30), kEndlessSurvey + std::string("--shard 1/2 -o 1.json"));
  expect_status(2, "platemaze merge 1.json", "was interrupted");
}

TEST_F(Interrupt, KeepsTheCountsButNoEstimates) {
  EXPECT_THAT(
      output_when(has_worked(30), "survey --density 0.3 --seed 1 -n 9 --up-to 40 --effort 100000000000000"),
      testing::AllOf(HasSubstr("\n    12 "), HasSubstr("interrupted"), testing::Not(HasSubstr("estimated"))));
}

TEST_F(Interrupt, ShowsTheCountsEvenIfTheirReaderHasGone) {
  EXPECT_THAT(output_when(has_worked(30), kEndlessSurvey + std::string("2>&1 > >(true)")),
              HasSubstr("\n    12 "));
}

// The shard has no puzzles. Whenever the signal comes, the survey must end by it or else finish.
TEST_F(Interrupt, DoesNotCrashASurveyThatHasCountedNothing) {
  EXPECT_THAT(output_of(R"(for delay in 0.005 0.01 0.02 0.04; do
    rm -f a.svg
    timeout --preserve-status $delay platemaze survey --seed 1 -n 1 --shard 1/2 --steps 65537 --svg a.svg -o /dev/null &&
      echo 0 || echo $?
  done 2> /dev/null)"),
              testing::MatchesRegex("((0|143)\n){4}"));
}

TEST_F(Interrupt, MarksACurveThatIsDrawnLater) {
  EXPECT_THAT(output_of(R"(platemaze scale three.txt --runs 1 --job puzzles --json - |
    sed 's/"interrupted": false/"interrupted": true/' | platemaze merge -)"),
              HasSubstr("puzzles (interrupted)"));
}

TEST_F(Interrupt, EndsASurveyThatIsWaitingForInput) {
  // This is far more than a pipe and the batches in flight can hold.
  const std::string puzzles = output_of("platemaze generate --seed 1 --count 40000");
  EXPECT_THAT(output_when("true", "survey -j 1", puzzles + "1 1 1 1 1\n"),
              testing::AllOf(HasSubstr("\n    12 "), HasSubstr("interrupted")));
}

TEST_F(Interrupt, ReplacesNoEarlierReport) {
  // The first solver is timed in two rounds, or judged, before the mark appears.
  write("slow", "echo >> runs; [ $(wc -l < runs) -lt 12 ] || { touch mark; sleep 100; }; platemaze solve");
  const std::string solver = " --time-limit 100 -- sh slow";
  for (const auto& [condition, command] :
       {std::pair<std::string, std::string>{has_worked(30), kEndlessSurvey},
        {has_worked(100), "scale three.txt --job plain --weak --runs 1000 "},
        {"test -e mark", "check -j 1 --feedback . "},
        {"test -e mark", "bench --count 1 --runs 100 "}}) {
    output_of("rm -f runs mark new.csv; echo old | tee a.json a.txt 'sh slow.html'");
    const std::string files = "--json a.json --csv new.csv -o a.txt";
    EXPECT_THAT(output_when(condition, command + files + (condition == "test -e mark" ? solver : "")),
                HasSubstr("interrupted"))
        << command;
    EXPECT_EQ(output_of("cat a.json a.txt *.html"), "old\nold\nold\n") << command;
    EXPECT_THAT(read("new.csv"), HasSubstr(",interrupted\n")) << command;
  }
}

TEST_F(Interrupt, LeavesNoPartOfASet) {
  output_when(has_worked(5), "generate --seed 1 --count 100000 --workload long -o set.pmz");
  EXPECT_EQ(output_of("ls -A"), "input\ninterrupt.py\nthree.txt\n");
}

}  // namespace
}  // namespace platemaze::internal
