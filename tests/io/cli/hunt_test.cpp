#include "tests/io/cli/hunt_test.h"

namespace platemaze::internal {
namespace {

using nlohmann::json;

class Hunt : public BatchCheck {
 protected:
  // Its replay and its saved case must both fail, and the saved case pass once the bug is fixed.
  json counterexample_for(const std::string& bug, const std::string& options = "") {
    build(bug);
    const std::string saving = "./solver --batch --tests three.txt --save saved " + options + kUntimed;
    const json solver = check(saving + " --hunt 600 --seed 1")["solvers"][0];
    const json& example = solver["counterexample"];
    EXPECT_EQ(example["test"], solver["tests_run"]);
    expect_status(1, example["replay"], solver["verdict"]);
    EXPECT_EQ(check(saving)["solvers"][0]["counterexample"]["kind"], example["kind"]);
    output_of("platemaze verify saved");
    build("NOTHING");
    check(saving, 0);
    return example;
  }

  // A solver that prints 98 where an awk condition holds. `cells` has the batch's puzzles, and `test` those
  // of the file `tests`. Each batch is logged as a line of `runs`.
  void plant_in_script(int tests, const std::string& wrong_if) {
    output_of("platemaze generate --seed 1 --to line -o tests --count " + std::to_string(tests));
    write_script("solver", R"(cd "$SANDBOX"/work
      platemaze convert --with-answers --to line | awk '
        function first_time() { return system("mkdir failed 2> /dev/null") == 0 }
        BEGIN { while ((getline line < "tests") > 0) test[++tests] = "x" line }
        { cells[NR] = "x" $1; answer[NR] = $2 }
        END {
          print NR >> "runs"
          for (i = 1; i <= NR; ++i) { print ()" +
                               wrong_if + R"() ? 98 : answer[i]; seen[cells[i]] = 1 }
        }')");
  }

  json failure_in_batch(const std::string& options = "") {
    return check("./solver --unconfined --batch --tests tests " + options +
                 kUntimed)["solvers"][0]["counterexample"];
  }
};

TEST_F(Hunt, FindsTheLeastPosition) {
  const json example = counterexample_for("WRAPS");
  EXPECT_EQ(example["kind"], "position");
  EXPECT_EQ(example["got"], "99");
  EXPECT_EQ(example["stream"]["position"], 4096);
  EXPECT_EQ(example["stream"]["puzzles"], 4096);
}

TEST_F(Hunt, FindsWhereOutputWasLostInACrash) {
  const json example = counterexample_for("CRASHES");
  EXPECT_EQ(example["kind"], "position");
  EXPECT_EQ(example["stream"]["position"], 3001);
}

TEST_F(Hunt, SaysWhenTheOtherBatchOptionIsMeant) {
  write_script("counted", "read -r count; platemaze solve");
  check("./counted --batch");
  EXPECT_THAT(last.out, HasSubstr("--batch-count."));
}

TEST_F(Hunt, TriesAwkwardLengths) {
  const json example = counterexample_for("TAIL");
  EXPECT_EQ(example["kind"], "position");
  EXPECT_EQ(example["stream"]["puzzles"], 1025);
  EXPECT_EQ(example["got"], "");
}

TEST_F(Hunt, KeepsTheDistanceFromAnEarlierPuzzle) {
  const json example = counterexample_for("DISTANT");
  EXPECT_EQ(example["kind"], "position");
  EXPECT_EQ(example["stream"]["puzzles"], 257);
}

TEST_F(Hunt, FindsAStampThatWrapsAndAListThatOverflows) {
  const auto failure_with = [&](const std::string& bug, const std::string& options) {
    output_of("g++ -O2 -D" + bug + " -o solver \"$ROOT\"/tests/data/solvers/staged.cpp");
    return check("./solver --batch --tests three.txt --hunt 600 --seed 1 " + options +
                 kUntimed)["solvers"][0]["counterexample"];
  };
  EXPECT_EQ(failure_with("STAMP", "")["stream"]["puzzles"], 65'537);
  EXPECT_THAT(said(), HasSubstr("needs one other puzzle, 65,536 places earlier"));
  EXPECT_EQ(failure_with("OVERFLOWS", "--shrink-budget 20")["kind"], "puzzle");
  EXPECT_THAT(said(), HasSubstr("or more arrangements with a path"));
}

TEST_F(Hunt, BlamesAPuzzleThatIsBothAVictimAndACause) {
  plant_in_script(20, "cells[i - 3] == test[6] || cells[i - 3] == test[9]");
  const json example = failure_in_batch();
  EXPECT_EQ(example["kind"], "history");
  EXPECT_EQ(example["stream"]["puzzles"], 4);
}

TEST_F(Hunt, FeedsPipesInPieces) {
  const json example = counterexample_for("SHORT_READ");
  EXPECT_EQ(example["kind"], "position");
  EXPECT_EQ(example["stream"]["delivery"], "pieces");
}

TEST_F(Hunt, SaysHowOftenAFlakySolverFails) {
  const json example = counterexample_for("FLAKY");
  EXPECT_EQ(example["kind"], "flaky");
  EXPECT_LT(example["stream"]["failures"], example["stream"]["runs"]);
}

TEST_F(Hunt, AcceptsRightSolversWhateverTheirHabits) {
  build("MAPS");
  write_script("counted", "read -r count; platemaze solve");
  const std::string hunt = " --tests three.txt --seed 1 --count 300000";
  for (const char* solver : {"--batch ./solver", "--batch-count ./counted"}) {
    const json result = check(solver + hunt, 0)["solvers"][0];
    EXPECT_EQ(result["hunted"]["puzzles"], 300'000);
    EXPECT_EQ(result["tests_run"], 300'003);
    EXPECT_GT(result["hunted"]["solver_seconds"], 0);
    EXPECT_THAT(
        last.out,
        testing::MatchesRegex(
            "[^\n]*: AC\n  passed  *3 tests and 300k new puzzles at [^\n]*/s .solver alone: [^\n]*\n"));
    EXPECT_LE(result["passed"]["slowest_test"], 3);
  }
}

class Excuses : public BatchCheck {
 protected:
  static constexpr const char* kHunt = "--tests three.txt --hunt 600 --memory-limit 150";
};

TEST_F(Excuses, AreNotMadeForOnePuzzleOrOnePlace) {
  if (kSanitized) GTEST_SKIP() << "the sanitizers need too much memory";
  const json puzzle = result_for("hold(1000); while (hash % 3000 == 1) hold(1000);",
                                 kHunt + std::string(" --shrink-budget 20"), 1);
  EXPECT_EQ(puzzle["verdict"], "MLE");
  EXPECT_EQ(puzzle["counterexample"]["kind"], "puzzle");
  EXPECT_EQ(result_for("while (seen == 3000) hold(1000);", kHunt, 1)["verdict"], "MLE");
  EXPECT_EQ(result_for("hold(15000); while (seen == 3000) hold(1000);", kHunt, 1)["verdict"], "MLE");
  EXPECT_EQ(result_for(R"(while (seen == 3000) std::fwrite(text, 250, 1, stderr);)", kHunt, 1)["verdict"],
            "OLE");
}

TEST_F(Excuses, AreMadeAndReportedForSteadyGrowth) {
  if (kSanitized) GTEST_SKIP() << "the sanitizers need too much memory";
  output_of("platemaze generate --seed 1 --count 8000 -o many");
  const json given = result_for("hold(20000);", "--tests many --memory-limit 100", 0);
  EXPECT_EQ(given["excused"].at(0)["puzzles"], 8000);
  EXPECT_EQ(given["excused"].at(0)["detail"], "over 100 MB");
  EXPECT_EQ(given["tests_run"], 8000);
  EXPECT_EQ(output_of("platemaze merge report --json - -o /dev/null"), read("report"));
  // What it holds doubles from 24 MB to 48.
  const json doubling =
      result_for("if ((seen & (seen - 1)) == 0) hold(seen * 6 << 10);", "--tests many --memory-limit 45", 0);
  EXPECT_EQ(doubling["excused"].size(), 1);
}

TEST_F(Excuses, HideNoSlowPuzzleInAnAverage) {
  output_of("platemaze generate --seed 1 --count 100 -o hundred");
  const json passed = result_for("while (seen == 41 && std::clock() < CLOCKS_PER_SEC / 4) continue;",
                                 "--tests hundred", 0)["passed"];
  EXPECT_GT(passed["slowest_seconds"], 0.2);
  EXPECT_EQ(passed["slowest_puzzles"], 100);
}

TEST_F(Hunt, FollowsASuiteUnlessItIsScoredOrSharded) {
  output_of("platemaze generate --workload quick --to line -o suite");
  write_script("knows-the-suite", "platemaze convert --to line | grep -Fxf suite | platemaze solve");
  const std::string solver = " --batch --shrink-budget 0 --experiment-budget 0 -- ./knows-the-suite";
  EXPECT_EQ(check(solver)["hunt_seconds"], 3);
  for (const char* option : {"--hunt 0", "--all-tests", "--shard 1/2", "--tests suite"})
    EXPECT_EQ(check(option + solver, 0)["solvers"][0]["hunted"], nullptr);
}

TEST_F(Hunt, RunsAUsersStreamAsItIs) {
  write_script("solver",
               "platemaze solve | sed '250s/.*/0/' | awk '{ print $1 == last ? 0 : $1; last = $1 }'");
  output_of("for i in {1..90}; do cat three.txt; done > long; head -25 three.txt > one; cat one one > twice");
  const std::string solver = "./solver --batch --shrink-budget 0 --tests ";
  EXPECT_EQ(check(solver + "twice")["solvers"][0]["tests_run"], 2);
  for (const char* options : {"", " --all-tests", " --shard 1/2"})
    EXPECT_EQ(check(solver + "long" + options)["solvers"][0]["counterexample"]["test"], 250) << options;
  EXPECT_EQ(check(solver + "long --all-tests")["solvers"][0]["score"]["passed"], 269);
  output_of("mkdir folder; cp one folder/1.in; cp long folder/2.in");
  EXPECT_EQ(check(solver + "folder")["solvers"][0]["tests_run"], 251);
  EXPECT_EQ(check(solver + "one --tests long")["solvers"][0]["tests_run"], 251);
  EXPECT_EQ(check(solver + "one --tests one")["solvers"][0]["tests_run"], 2);
}

TEST_F(Hunt, KeepsToTheSizeAndFamilyAskedFor) {
  write_script("logs", R"(platemaze convert --to line | tee -a "$SANDBOX"/work/fed.$$ | platemaze solve)");
  const std::string hunt = "./logs --unconfined --seed 1 --count 40 --tests <(head -25 three.txt) ";
  for (const auto& [options, most] : {std::pair{"--batch-size 7 --workload long", 7},
                                      {"--workload long", 1},
                                      {"--batch --workload long", 40}}) {
    EXPECT_EQ(check(hunt + options, 0)["solvers"][0]["hunted"]["puzzles"], 40);
    EXPECT_EQ(output_of("cat fed.* | platemaze solve | awk '$1 < 20'"), "") << options;
    EXPECT_LE(std::stoi(output_of("wc -l fed.* | sort -n | tail -2")), most) << options;
    output_of("rm fed.*");
  }
  check(hunt + "--batch --density 1", 0);
  EXPECT_EQ(output_of("cat fed.* | grep 0 | uniq | wc -l"), "1\n") << "only the test has a blocked cell";
  expect_status(2, "platemaze check ./logs --workload long", "give --hunt SECONDS or --count");
  expect_status(2, "platemaze check ./logs --batch --replay easy,zebra", "copy this value from a report");
}

TEST_F(Hunt, ReportsHowFarItGotWhenInterrupted) {
  write_script("solver", R"(echo >> "$SANDBOX"/work/runs; platemaze solve)");
  const Ran ran = run(R"(set -m; touch runs
    platemaze check ./solver --unconfined --batch --tests three.txt --hunt 1000 --seed 1 --json report & pid=$!
    until (($(wc -l < runs) > 8)); do sleep 0.01; done; kill -INT $pid; wait $pid)");
  EXPECT_EQ(ran.status, 130);
  EXPECT_THAT(ran.out, HasSubstr("no failure"));
  EXPECT_GT(json::parse(read("report"))["solvers"][0]["hunted"]["puzzles"], 0);
}

TEST_F(Hunt, UsesThreadSanitizer) {
  plant("RACE");
  output_of("echo '// No atomic_thread_fence or mfence is needed.' >> solver.cpp");
  const json example =
      check("solver.cpp --batch --tests three.txt --sanitize")["solvers"][0]["counterexample"];
  EXPECT_EQ(example["kind"], "flaky");
  EXPECT_THAT(example["detail"], HasSubstr("data race"));
  EXPECT_THAT(last.out, HasSubstr("shared += answers[0]"));
}

TEST_F(Hunt, RepeatsRuns) {
  plant_in_script(5, R"(NR > 1 && i == 2 && !first_time())");
  check("./solver --unconfined --batch --tests tests", 0);
  output_of("rmdir failed");
  EXPECT_EQ(failure_in_batch("--repeat 2")["test"], 2);
}

TEST_F(Hunt, BlamesThePuzzleThatAFlakyBatchGotWrong) {
  plant_in_script(200, "cells[i] == test[41] && NR > 1 && first_time()");
  const json example = failure_in_batch("--batch-size 200 --shrink-budget 10");
  EXPECT_EQ(example["kind"], "flaky");
  EXPECT_EQ(example["test"], 41);
  EXPECT_EQ(example["got"], "98");
  EXPECT_EQ(output_of("grep -cx 1 runs"), "2\n") << "only that puzzle is run alone";
}

TEST_F(Hunt, ShrinksALeakToThePuzzleThatCausesIt) {
  plant_in_script(80, "cells[i] == test[61] && test[21] in seen");
  const json example = failure_in_batch();
  EXPECT_EQ(example["kind"], "history");
  EXPECT_EQ(example["got"], "98");
  EXPECT_EQ(example["preceded_by"], json::array({output_of("sed -n 21p tests | tr -d '\\n'")}));
  EXPECT_EQ(expect_status(1, "platemaze merge report --json - -o /dev/null", "WA").out, read("report"));
}

TEST_F(Hunt, NamesAFileForALongReplay) {
  plant_in_script(40, "NR == 40 && i == 40 && cells[1] == test[1]");
  const json example = failure_in_batch("--shrink-budget 0 --markdown summary.md");
  EXPECT_GT(example["replay"].get<std::string>().size(), 5000);
  EXPECT_LT(last.out.size() + read("summary.md").size(), 2000);
  EXPECT_THAT(last.out, HasSubstr("replay     sh "));
  expect_status(1, last.out.substr(last.out.find("sh /")), "WA");
  for (int times = 0; times < 2; ++times) EXPECT_EQ(run("platemaze merge report -o kept.txt").status, 1);
  EXPECT_THAT(read("kept.txt"), HasSubstr(example["replay"].get<std::string>()));
}

TEST_F(Hunt, RunsASavedBatchByItself) {
  plant_in_script(64, "NR == 64 && i == 64");
  EXPECT_EQ(failure_in_batch("--save saved")["kind"], "position");
  check("./solver --unconfined --batch --tests three.txt --save saved");
}

// The manual's recipe. The bug comes in a header, and two commits on either side of it cannot be tested.
TEST_F(Hunt, ServesGitBisect) {
  write("src/solver.cpp",
        "#include \"limit.h\"\n" + contents_of(source_path("tests/data/solvers/cache.cpp")));
  const std::string found = output_of(R"sh(
    git init -q; git config user.name test; git config user.email test@example.com
    commit() { git add -A src include; git commit -qm "$1" --allow-empty; }
    sed -i 's/best > 12/best > LIMIT/' src/solver.cpp; mkdir include
    echo '#define LIMIT 12' > include/limit.h; commit good; git tag v1
    echo 'oops' >> include/limit.h; commit 'does not compile'
    git mv src/solver.cpp src/moved; commit 'has no solver'
    git mv src/moved src/solver.cpp; echo '#define LIMIT 12' > include/limit.h; commit mended
    echo '#define LIMIT 99' > include/limit.h; commit 'the bug'
    commit later
    eval "$(sed -n '/^git bisect start/,/^git bisect run/p' "$ROOT"/docs/guide.md | sed 's/--hunt 30/--count 10/; s|\.\./failures|failures|')")sh");
  EXPECT_THAT(found, testing::ContainsRegex("is the first '?bad'? commit.*the bug"));
  expect_status(125, "git checkout -q v1; platemaze check --bisect src/solver.cpp", "CE");
  expect_status(125, "platemaze check --bisect src/gone.cpp", "gone.cpp");
}

TEST_F(Hunt, LetsGitBlameNoCommitForOurOwnTrouble) {
  write("a.c", "int main(void) {}");
  for (const char* mistake : {"check a.c --tests missing", "check a.c --hunt soon", "check a.c --hnut 1",
                              "chek a.c", "check a.c --only b.c", "check a.c --flags c=-fzebra",
                              "check a.c --compile c=zebra", "check a.c --json missing/report"})
    EXPECT_EQ(run(std::string("platemaze ") + mistake + " --bisect").status, 128) << mistake;
  EXPECT_EQ(run("platemaze check a.c --bisec").status, 128);
  for (const char* missing : {"./gone", "python3 gone.py", "sh -c ./gone"})
    EXPECT_EQ(run(std::string("platemaze check --bisect --shrink-budget 0 -- ") + missing).status, 125)
        << missing;
  expect_status(1, "platemaze check --bisect --shrink-budget 0 -- false", "RE");
}

}  // namespace
}  // namespace platemaze::internal
