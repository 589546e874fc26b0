#include "io/puzzles/formats/format.h"
#include "tests/io/cli/check_test.h"

namespace platemaze::internal {
namespace {

using nlohmann::json;

constexpr const char* kLoops = "tests/data/solvers/loops.cpp";
constexpr const char* kFourCorners = "tests/data/solvers/corners.cpp";

class Explain : public Check {
 protected:
  // Each finding's two puzzles must do as it says, and the solver must have no catalogued name.
  json expect_findings(const std::string& solver, const std::vector<std::string>& areas,
                       const std::string& words) {
    json result = check(solver + " --experiment-budget 150" + kUntimed)["solvers"][0];
    EXPECT_THAT(said(), HasSubstr(words));
    std::vector<std::string> found;
    for (const json& finding : result["findings"]) found.push_back(finding["area"]);
    EXPECT_EQ(found, areas) << last.out;
    EXPECT_EQ(result["likely_mistake"], "unknown");
    return result;
  }
};

TEST_F(Explain, ShowsHalfTheTurningsMissingOnAPathOfTwelve) {
  write_edited("a.cpp", kLoops, "turns < 1024", "turns < 512");
  const json result =
      expect_findings("a.cpp", {"turns"}, "a turn of 0 or 1 on layer 0, and 2 or 3 on layer 4");
  EXPECT_EQ(result["counterexample"]["expected"], 12);
  EXPECT_EQ(puzzle_of(result["counterexample"]["cells"].get<std::string>()).open_cells(), 13);
  EXPECT_THAT(last.out, testing::StartsWith("a.cpp: WA\n  finding    turns: "));
  EXPECT_THAT(said(), HasSubstr("expected 12, got -1"));
  EXPECT_EQ(std::ranges::count(last.out, '#'), kCubeCells - 13 + 1) << "one drawing, and its key";
  EXPECT_LE(std::ranges::count(last.out, '\n'), 16);
  const std::string first = last.out;
  expect_status(1, "platemaze merge report --html -", "<svg");
  expect_status(1, "platemaze merge report --html -", "fails: got -1, expected 12");
  EXPECT_EQ(expect_status(1, "platemaze merge report", "finding").out, first);
  const json& finding = result["findings"][0];
  write("pair",
        finding["passes_on"][0].get<std::string>() + '\n' + finding["fails_on"][0].get<std::string>());
  EXPECT_EQ(check("a.cpp --tests pair --explain-time 0")["solvers"][0]["counterexample"]["test"], 2);
}

TEST_F(Explain, LocatesAStackInPlaceOfAQueue) {
  write_edited("a.cpp", "tests/data/solvers/recursion.cpp", "queue[front++]", "queue[--back]");
  expect_findings("a.cpp", {"minimum"}, "first in, first out");
}

TEST_F(Explain, LocatesCornersThatAreTestedWithTheirAxesExchanged) {
  write_edited("a.cpp", kFourCorners, "search(starts[k])", "search(starts[k] % 6 * 6 + starts[k] / 6)");
  expect_findings("a.cpp", {"turns", "illegal"}, "corner");
}

TEST_F(Explain, ShowsTheLineThatOpensALocalFile) {
  write_edited("a.cpp", kFourCorners, "int main() {",
               "int main() {\n// fopen(\"old\");\n  freopen(\"input.txt\", \"r\", stdin);");
  expect_findings(
      "a.cpp", {"constant"},
      R"(never read its standard input, where the puzzle is. It opens a file in a.cpp, line 59: freopen("input.txt")");
  EXPECT_THAT(last.out, Not(HasSubstr("as given")));
  write_edited("b.py", kPython, "\n\n# A cube", "\nsys.stdin = open('in.txt')\n# A cube");
  EXPECT_EQ(check("b.py")["solvers"][0]["verdict"], "RE");
  EXPECT_THAT(said(), HasSubstr(R"(File "b.py", line 3)"));
  EXPECT_THAT(said(), HasSubstr("b.py, line 3: sys.stdin = open('in.txt')"));

  write_script("twelve", "echo 12");
  expect_findings("./twelve", {"constant"}, "never read its standard input");
  write_script("reopens", "cat /dev/stdin > /dev/null; echo 12");
  expect_findings("./reopens", {"constant"}, "printed 12 for all");
  EXPECT_THAT(said(), Not(HasSubstr("never read")));
}

TEST_F(Explain, ShowsTheLineOfACrash) {
  write_edited("crash.cpp", kFourCorners, "  permute(0);",
               "  volatile int* volatile nowhere = nullptr;\n  if (face[0][0]) *nowhere = 1;\n  permute(0);");
  const json result = check(std::string("crash.cpp") + kUntimed)["solvers"][0];
  EXPECT_EQ(result["verdict"], "RE");
  EXPECT_EQ(puzzle_of(result["counterexample"]["cells"].get<std::string>()).open_cells(), 1);
  EXPECT_THAT(said(), testing::AllOf(HasSubstr("in crash.cpp, line 69: if (face[0][0]) *nowhere = 1;"),
                                     HasSubstr("store to null pointer")));
}

TEST_F(Explain, ShrinksOnlyToTheSameCrash) {
  write_script(
      "two",
      R"(ones=$(tr -cd 1); ((${#ones} < 30)) || kill -SEGV $$; ((${#ones} > 0)) || kill -FPE $$; exit 3)");
  write("test", digits_of(kOpenPuzzle));
  const json example = check("./two --tests test --shrink-budget 150")["solvers"][0]["counterexample"];
  EXPECT_THAT(example["detail"], HasSubstr("signal 11"));
  EXPECT_THAT(puzzle_of(example["cells"].get<std::string>()).open_cells(),
              testing::AllOf(testing::Ge(30), testing::Lt(kCubeCells)));
}

TEST_F(Explain, ShrinksOnlyToTheSameAssertionOrException) {
  write("c/asserts.c", R"(#include <assert.h>
#include <stdio.h>
int main(void) {
  int open = 0;
  for (int c; (c = getchar()) != EOF;) open += c == '1';
  assert(open < 30);
  assert(open >= 30);
})");
  write_script(
      "c/raises",
      R"(ones=$(tr -cd 1); ((${#ones} < 30)) && echo "KeyError: 0" >&2 || echo "IndexError: ${#ones}" >&2; exit 1)");
  write("test", digits_of(kOpenPuzzle));
  const json report = check("c --tests test --shrink-budget 150");
  ASSERT_EQ(report["solvers"].size(), 2);
  for (const json& solver : report["solvers"])
    EXPECT_THAT(puzzle_of(solver["counterexample"]["cells"].get<std::string>()).open_cells(),
                testing::AllOf(testing::Ge(30), testing::Lt(kCubeCells)));
}

TEST_F(Explain, GivesNoVerdictIfTheSanitizedBuildDoesNotFinish) {
  write("a.c", R"(#include <stdio.h>
#include <stdlib.h>
int main(void) {
#ifdef __SANITIZE_ADDRESS__
  for (;;) TROUBLE;
#endif
  puts("12");
})");
  write("test", digits_of(kOpenPuzzle));
  for (const std::string trouble : {"putchar(48)", "exit(1)"}) {
    check("a.c --tests test --sanitize --flags 'c=-DTROUBLE=" + trouble + "'", 3);
    EXPECT_THAT(last.err, HasSubstr("with the sanitizers did not finish"));
  }
}

TEST_F(Explain, DoesNotTrustThreadSanitizerWhereItIsBlind) {
  write("include/order.h", "inline void order() { __sync_synchronize(); }");
  const std::string head =
      "#include <order.h>\n#include <atomic>\n#include <cstdio>\n#include <mutex>\n#include <thread>\nint "
      "answer;\n";
  write("c/fence.cpp", head + R"(std::atomic<bool> is_set;
int main() {
  std::jthread other([] { answer = 12; order(); is_set.store(true, std::memory_order_relaxed); });
  while (!is_set.load(std::memory_order_relaxed)) continue;
  order();
  std::printf("%d", answer);
})");
  write("c/timed.cpp", head + R"(std::timed_mutex mutex;
void add() { if (mutex.try_lock_for(std::chrono::hours(1))) answer += 6, mutex.unlock(); }
int main() { { std::jthread one(add), two(add); } std::printf("%d", answer); })");
  write("test", digits_of(kOpenPuzzle));
  check("c --tests test --batch-size 1 --sanitize --flags cpp=-Iinclude", 0);
  EXPECT_THAT(last.err, testing::AllOf(HasSubstr("misjudges fences"), HasSubstr("misjudges timed locks")));
}

TEST_F(Explain, SanitizesAWrongAnswerIfAsked) {
  write_edited("wrong.cpp", kFourCorners, "  permute(0);",
               "  volatile int past = 4;\n  past = starts[past];");
  const json result = check("wrong.cpp --tests three.txt --sanitize --experiment-budget 0")["solvers"][0];
  EXPECT_EQ(result["verdict"], "WA");
  EXPECT_THAT(said(), HasSubstr("sanitizers The fault is in wrong.cpp, line 69"));
}

TEST_F(Explain, SaysWhenItFindsNoCause) {
  write_script("odd", "platemaze solve | sed s/12/14/");
  output_of("platemaze generate --density 0.4 --answer 12 --seed 1 -o plain.txt");
  check("./odd --tests plain.txt --unconfined --experiment-budget 0 --shrink-budget 0");
  EXPECT_THAT(said(), HasSubstr("No cause was found"));
}

TEST_F(Explain, NoticesASolverThatIsNoBatchSolver) {
  write_edited("single.cpp", kFourCorners);
  check("single.cpp --tests three.txt --batch");
  EXPECT_THAT(said(), HasSubstr("it answered only the first puzzle: leave out --batch"));
}

TEST_F(Explain, SanitizesASolverThatPasses) {
  write_edited("lucky.cpp", kFourCorners, "  permute(0);",
               "  volatile int past = 4;\n  past = starts[past];\n  permute(0);");
  check("lucky.cpp --tests three.txt", 0);
  const json result = check("lucky.cpp --tests three.txt --sanitize")["solvers"][0];
  EXPECT_EQ(result["verdict"], "RE");
  EXPECT_THAT(said(), testing::AllOf(HasSubstr("in lucky.cpp, line 69: past = starts[past];"),
                                     HasSubstr("index 4 out of bounds")));
  EXPECT_THAT(result["counterexample"]["replay"], HasSubstr("--sanitize"));
  write_edited("sound.cpp", kFourCorners);
  check("sound.cpp --tests three.txt --sanitize", 0);
}

TEST_F(Explain, NamesAMissingHeader) {
  write("a.cpp", "#include <queue>\nint max;\nint main() { std::queue<std::bitset<8>> q; q.push(1); }\n");
  EXPECT_EQ(check("a.cpp")["solvers"][0]["verdict"], "CE");
  EXPECT_THAT(said(), HasSubstr("It compiles if you add #include <bitset>"));
  EXPECT_LT(last.out.size(), 600);
  write("b.cpp", "int main() { return INT_MAX + missing; }\n");
  EXPECT_EQ(check("b.cpp")["solvers"][0]["advice"], nullptr);
  EXPECT_THAT(said(), HasSubstr("b.cpp:1:"));
}

}  // namespace
}  // namespace platemaze::internal
