#include "tests/io/cli/check_test.h"

#include "io/puzzles/formats/format.h"

namespace platemaze::internal {
namespace {

using nlohmann::json;

TEST_F(Check, AcceptsRightSolvers) {
  write_edited("a.cpp", kCpp);
  const json passed = check("a.cpp", 0)["solvers"][0];
  EXPECT_EQ(passed["verdict"], "AC");
  EXPECT_EQ(passed["passed"]["distinct"], 200);
  EXPECT_EQ(passed["counterexample"], nullptr);
  EXPECT_THAT(last.out, testing::AllOf(HasSubstr("200 distinct"), HasSubstr("slowest")));

  write_edited("class/김 철수/src/any name.java", kJava, "/* Not", "/* \xb9\xcc\xb7\xce Not");
  write_edited("class/queue.py", kPython);
  write("class/lee/main.c", "#include \"lib/run.h\"\nint main(void) { return run(); }\n");
  write("class/lee/lib/run.h", "int run(void);\n");
  write("class/lee/lib/run.c",
        "#include <stdlib.h>\nint run(void) { return ONLINE_JUDGE * system(\"platemaze solve\"); }\n");
  EXPECT_EQ(check("class --tests three.txt", 0)["solvers"].size(), 3);
}

TEST_F(Check, ShrinksAndNamesMistakes) {
  write_edited("s/never-descends.cpp", "tests/data/solvers/recursion.cpp", "i < 6", "i < 5");
  write_edited("s/missing-direction.cpp", "tests/data/solvers/recursion.cpp", "{0, -1, 0}", "{0, 1, 0}");
  write_edited("s/three-turns-only.cpp", "tests/data/solvers/recursion.cpp", "t < 4", "t < 3");
  write_edited("s/unknown.cpp", "tests/data/solvers/corners.cpp", "? best :", "? best + best / 22 * 2 :");
  const json report = check(std::string("s --experiment-budget 150") + kUntimed);
  ASSERT_EQ(report["solvers"].size(), 4);
  for (const json& solver : report["solvers"]) {
    const std::string name = solver["name"];
    const json& example = solver["counterexample"];
    EXPECT_EQ(solver["verdict"], "WA") << name;
    EXPECT_EQ(solver["likely_mistake"], name.substr(0, name.find('.')));
    EXPECT_EQ(example["minimal"], true) << name;
    if (name != "never-descends.cpp" && name != "missing-direction.cpp") continue;

    // The replay fails, and closing any one cell passes.
    expect_status(1, example["replay"], "test 1");
    std::string smaller;
    const std::string cells = example["cells"];
    for (std::size_t at = 0; (at = cells.find('1', at)) != std::string::npos; ++at)
      smaller += std::string(cells).replace(at, 1, "0") + '\n';
    write("smaller", smaller);
    check("--tests smaller s/" + name, 0);
  }
}

TEST_F(Check, ReportsTheSameAtAnyThreadCountAndTriesSavedCasesFirst) {
  write_script("wrong", "platemaze solve | sed 's/^3.$/-1/'");
  json alone = check(std::string("./wrong -j 1") + kUntimed)["solvers"][0];
  json together = check(std::string("./wrong -j 8") + kUntimed)["solvers"][0];
  alone["seconds"] = together["seconds"] = 0;
  EXPECT_EQ(alone, together);
  EXPECT_GT(alone["tests_run"], 1);
  EXPECT_THAT(said(), testing::AllOf(HasSubstr("expected 30, got -1"), HasSubstr("o a best path")));

  EXPECT_EQ(check("./wrong --save kept --shrink-budget 3")["solvers"][0]["counterexample"]["minimal"], false);
  EXPECT_THAT(said(), HasSubstr("budget ran out"));
  output_of("platemaze verify kept");
  EXPECT_EQ(check("./wrong --save kept")["solvers"][0]["tests_run"], 1);
}

TEST_F(Check, HuntsBeyondItsTests) {
  write_script("wrong", "platemaze solve | sed 's/^3.$/-1/'");
  check("./wrong --tests three.txt", 0);
  EXPECT_GT(check("./wrong --tests three.txt --hunt 100 --seed 1")["solvers"][0]["tests_run"], 3);
  check("--tests three.txt --hunt 0.2 -- platemaze solve", 0);
  EXPECT_THAT(last.err, HasSubstr("seed "));
}

TEST_F(Check, FeedsBatches) {
  write_script("counted", "read -r count; echo $count >> \"$SANDBOX\"/work/counts; platemaze solve");
  EXPECT_EQ(check("--batch-count --hunt 0 -- ./counted", 0)["solvers"][0]["tests_run"], 200);
  EXPECT_EQ(read("counts"), "100\n100\n");

  write_script("wrong", "platemaze solve | sed 's/^3.$/-1/'");
  const json alone = check("./wrong")["solvers"][0];
  EXPECT_EQ(check("./wrong --batch --hunt 0")["solvers"][0]["counterexample"]["cells"],
            alone["counterexample"]["cells"]);

  write_script("forgetful", "platemaze solve | awk 'NR == 1 || $1 < best { best = $1 } { print best }'");
  const json example = check("./forgetful --batch --tests three.txt")["solvers"][0]["counterexample"];
  EXPECT_EQ(example["test"], 3);
  EXPECT_EQ(example["preceded_by"].size(), 1);
  expect_status(1, example["replay"], "fails only in a batch");
}

TEST_F(Check, GivesEachMisbehaviourItsVerdict) {
  const std::map<std::string, std::string> scripts = {
      {"TLE loops", "while :; do :; done"},
      {"TLE loops in a child", "(while :; do :; done) & wait"},
      {"TLE sleeps after answering", "platemaze solve; sleep 100"},
      {"TLE closes its output", "exec >&- 2>&-; sleep 100"},
      {"OLE floods its output", "exec yes"},
      {"OLE floods its errors", "exec yes >&2"},
      {"OLE floods a file", "exec yes > junk"},
      {"RE crashes", "platemaze solve; kill -SEGV $$"},
      {"RE exits 1", "platemaze solve; exit 1"},
      {"WA closes its output", "exec >&-"},
      {"WA reads nothing", "echo 12"},
      {"WA prints binary", R"(printf '\xff\x00\x1b[2J<b>')"},
      {"AC reopens its input", "platemaze solve /dev/stdin | tr -d '\\n'; touch litter"},
      {"AC leaves a child", "sleep 100 > /dev/null 2>&1 & platemaze solve"},
      {"AC leaves a child on the pipe", "sleep 100 & platemaze solve"},
      {"AC leaves a daemon", "(setsid bash -c 'sleep 100 & echo; sleep 100' &) | read; platemaze solve"},
  };
  // Only those that never end get a short limit.
  for (const auto& [name, body] : scripts)
    write_script((name.starts_with("TLE") ? "endless/" : "s/") + name, body);
  write("s/CE.cpp", "int main() { return missing; }");
  write("s/CE.py", "print(");
  write("s/CE with no source/notes.txt", "");
  write_script("hogs/MLE in a child",
               "python3 -c 'hog = []\nwhile True: hog.append(b\"x\" * 1000000)' & wait");
  write("hogs/MLE.c", "#include <stdlib.h>\nint main(void) { for (;;) *(volatile char*)malloc(4096) = 1; }");
  write("hogs/MLE.java",
        "class A { public static void main(String[] a) { System.out.print(new long[99999999].length); } }");
  for (const auto& [arguments, solvers] : {std::pair<std::string, int>{"endless --time-limit 0.2 -j 4", 4},
                                           {"s --time-limit 20 -j 4", 15},
                                           {"hogs --memory-limit 100 --time-limit 20", 3}}) {
    const json report = check(arguments + " --tests three.txt");
    EXPECT_EQ(report["solvers"].size(), solvers);
    for (const json& solver : report["solvers"]) {
      const std::string name = solver["name"];
      EXPECT_EQ(solver["verdict"], name.substr(0, name.find_first_of(" ."))) << solver;
    }
  }
  write("pool.py", R"(import os, time
for _ in range(WORKERS):
    if not os.fork(): time.sleep(100)
time.sleep(0.2); print(22))");
  output_of(
      "mkdir pools; sed s/WORKERS/100/ pool.py > pools/a.py; sed 's/WORKERS/max(300, 3 * os.cpu_count())/; "
      "s/0.2/100/' pool.py > pools/b.py");
  EXPECT_EQ(verdicts_of("pools --tests <(head -25 three.txt)", 1), "a.py AC;b.py RE;");
  EXPECT_THAT(check("s/CE.cpp")["solvers"][0]["message"], HasSubstr("missing"));
}

TEST_F(Check, RunsOneSolverOfAClassWithOtherTools) {
  write("class/[a]/main.py", "import os; os.system(os.environ['SOLVE'])");
  write("class/b.py", "print(");
  const std::string only = "class --tests three.txt --only '[a]' ";
  const json solvers =
      check(only + "--run 'python=env \"SOLVE=platemaze solve\" python3 {folder}/{source}'", 0)["solvers"];
  ASSERT_EQ(solvers.size(), 1);
  EXPECT_EQ(solvers[0]["name"], "[a]");
  EXPECT_EQ(check(only)["solvers"][0]["verdict"], "RE");
  expect_status(2, "platemaze check class --only c", "no solver is named \"c\"");
  expect_status(2, "platemaze check class --run cobol=run", "use one of c cpp");
}

TEST_F(Check, PointsOutFlakinessAndBuriedAnswers) {
  write_script("flaky", "mkdir \"$SANDBOX\"/work/ran 2> /dev/null || platemaze solve");
  EXPECT_EQ(check("-j 1 -- ./flaky")["solvers"][0]["counterexample"]["flaky"], true);
  write_script("chatty", "echo trying 120 orders; platemaze solve");
  EXPECT_THAT(check("./chatty")["solvers"][0]["counterexample"]["hint"], HasSubstr("buried"));
}

TEST_F(Check, BlamesItselfForAMissingToolchain) {
  write_script("right", "platemaze solve");
  write("a.rs", "fn main() {}");
  const json solvers =
      check("a.rs ./right --tests three.txt --compile 'rust=no-such-rustc {source}'", 3)["solvers"];
  EXPECT_EQ(solvers[0]["verdict"], nullptr);
  EXPECT_EQ(solvers[1]["verdict"], "AC");
  EXPECT_THAT(last.err, HasSubstr("no-such-rustc was not found"));
  check("./right --wrapper false", 3);
  write_script("wrapped", "[[ -d $WRAPPED ]] && platemaze solve");
  check("./wrapped --tests three.txt --wrapper 'env WRAPPED={work}'", 0);
}

TEST_F(Check, CleansUpAndReportsWhenInterrupted) {
  write_script("s/a", "platemaze solve");
  write_script("s/b", "setsid sleep 100 & touch \"$SANDBOX\"/work/started; sleep 100");
  for (const auto& [signal, status] : {std::pair{"INT", 130}, {"TERM", 143}}) {
    EXPECT_EQ(run(std::string(R"(set -m; mkdir -p tmp; rm -f started report
      TMPDIR=$PWD/tmp MARK=$SANDBOX platemaze check s --unconfined -j 1 --tests three.txt --time-limit 100 --json report & pid=$!
      until [[ -e started ]]; do sleep 0.01; done; kill -)") +
                  signal + " $pid; wait $pid")
                  .status,
              status);
    expect_nothing_left();
    const json report = json::parse(read("report"));
    EXPECT_EQ(report["solvers"][0]["verdict"], "AC");
    EXPECT_EQ(report["solvers"][1]["verdict"], nullptr);
    expect_status(2, "platemaze merge report", "was interrupted");
  }
}

}  // namespace
}  // namespace platemaze::internal
