// Marking a class: how work is handed in, scores, and feedback.

#include "tests/io/cli/check_test.h"

namespace platemaze::internal {
namespace {

using nlohmann::json;
using testing::ElementsAre;

class Class : public Check {
 protected:
  Class() { write("one.txt", std::string(kCubeCells, '1') + '\n'); }

  static std::vector<std::string> rows_of(const json& report) {
    std::vector<std::string> rows;
    for (const json& solver : report["solvers"])
      rows.push_back(solver["file"].get<std::string>() + ' ' +
                     (solver["verdict"].is_null() ? "-" : solver["verdict"].get<std::string>()));
    return rows;
  }
};

TEST_F(Class, RunsWorkAsPeopleHandItIn) {
  const std::string prints = "#include <stdio.h>\nint main(void) { puts(\"12\"); }\n";
  write("c/build/maze.c", prints);
  write("c/build/out/CMakeFiles/CompilerIdC/CMakeCCompilerId.c", "int main(void) { return 1; }");
  write("c/comment/entry.c", "void show(void);\nint main(void) { show(); }");
  write("c/comment/show.c", "#include <stdio.h>\n// for main()\nvoid show(void) { puts(\"12\"); }");
  write("c/cr.java",
        "// a comment\rclass A {\r  public static void main(String[] a) { System.out.print(12); }\r}\r");
  write("c/env/maze.py", "input(); print(12)");
  write("c/env/.venv/lib/pip/main.py", "input()");
  write("c/env/py/pyvenv.cfg", "");
  write("c/env/py/bin/main.py", "input()");
  write("c/helper/go.py", "import lengths\nprint(lengths.LEAST)");
  write("c/helper/lengths.py", "LEAST = 12\nif __name__ == '__main__': print('testing')");
  write("c/included/main.c", "#include \"show.c\"\nint main(void) { show(); }");
  write("c/included/show.c", "#include <stdio.h>\nvoid show(void) { puts(\"12\"); }");
  write("c/legacy.py", "\xb0\xa1 = 12\n\xb3\xaa = 0\nprint(\xb0\xa1)\n");
  write("c/macro.c", "#if BOJ && ONLINE_JUDGE\n" + prints + "#endif\n");
  write("c/stdin.py", "print(len(open('dev/stdin').read().split()) - 113)");
  write("c/two/main.c", prints);
  write("c/two/other.py", "print(14)");
  write("c/unknown.rb", "puts 12");
  write("c/writes.py", "open('log', 'w').write('x' * 20000000); print(12)");
  EXPECT_THAT(rows_of(check("c --tests one.txt", 3)),
              testing::ElementsAreArray({"build/maze.c AC", "comment/entry.c AC", "cr.java AC",
                                         "env/maze.py AC", "helper/go.py AC", "included/main.c AC",
                                         "legacy.py AC", "macro.c AC", "stdin.py AC", "two/main.c AC",
                                         "two/other.py WA", "unknown.rb -", "writes.py OLE"}));
}

TEST_F(Class, RunsPackagesAndScriptsWithData) {
  write("c/data/main.py", "import pathlib\nprint(pathlib.Path(__file__).with_name('least.txt').read_text())");
  write("c/data/least.txt", "12");
  write("c/package/maze/__main__.py", "from .lengths import LEAST\nprint(LEAST)");
  write("c/package/maze/lengths.py", "LEAST = 12");
  write("c/root/src/main.py", "from src.lengths import LEAST\nprint(LEAST)");
  write("c/root/src/lengths.py", "LEAST = 12");
  const json report = check("c --tests one.txt", 0);
  EXPECT_THAT(rows_of(report),
              ElementsAre("data/main.py AC", "package/maze/__main__.py AC", "root/src/main.py AC"));
  for (const json& solver : report["solvers"]) EXPECT_EQ(solver["passed_over"], json::array());
}

TEST_F(Class, NamesASourceThatWasLeftOutOfTheBuild) {
  write("c/a/main.c",
        "#include <stdio.h>\n#include \"least.h\"\nint main(void) { printf(\"%d\", least()); }");
  write("c/a/least.h", "int least(void);");
  write("c/a/least.c", "int least(void) { return 12; }");
  write("c/a/draft.c", "int least(void) { return 0; }");
  EXPECT_EQ(check("c --tests one.txt", 0)["solvers"][0]["passed_over"], json({"draft.c"}));
}

TEST_F(Class, MayHaveAnyLanguage) {
  write("c/a/solve.awk", "END { print 12 }");
  write("c/b.AWK", "END { print 14 }");
  const json report = check("c --tests one.txt --language awk=.awk --run 'awk=awk -f {folder}/{source}'");
  EXPECT_THAT(rows_of(report), ElementsAre("a/solve.awk AC", "b.AWK WA"));
  expect_status(1, report["solvers"][1]["counterexample"]["replay"], "WA");
  expect_status(2, "platemaze check c --language awk=.awk", "say how to run awk");
}

TEST_F(Class, FindsANameThatMacOsDecomposed) {
  write("c/\u1100\u1175\u11b7.py", "print(12)");
  EXPECT_THAT(rows_of(check("c --tests one.txt --only \uae40.py", 0)), ElementsAre("\uae40.py AC"));
}

TEST_F(Class, IsScoredAlikeInBatchesAndShards) {
  write_script("c/right", "platemaze solve");
  write_script("c/wrong", "platemaze solve | sed s/-1/0/");
  const std::string marking = "c --tests three.txt --all-tests --shrink-budget 0 --experiment-budget 40 ";
  const json wrong =
      check(marking + "--bom --csv marks.csv --junit marks.xml --feedback pages")["solvers"][1];
  EXPECT_EQ(wrong["score"], json({{"passed", 2}, {"total", 3}}));
  EXPECT_EQ(wrong["score_by_kind"]["-1"], json({{"passed", 0}, {"total", 1}}));
  EXPECT_EQ(wrong["tests"][1]["got"], "0");
  EXPECT_THAT(last.out, HasSubstr("2 of 3"));
  EXPECT_THAT(read("marks.csv"),
              testing::AllOf(StartsWith("\xef\xbb\xbfname,"), HasSubstr(R"(,"wrong",2,3)")));
  EXPECT_THAT(read("marks.xml"), HasSubstr("tests=\"3\" failures=\"1\""));
  EXPECT_EQ(output_of("ls pages"), "right.html\nwrong.html\n");
  EXPECT_THAT(read("pages/right.html"), Not(HasSubstr("<h2>wrong")));
  EXPECT_EQ(check(marking + "--batch")["solvers"][1]["score"], wrong["score"]);

  expect_status(1,
                "\"$ROOT\"/scripts/cluster/with-parallel w 4 check " + marking +
                    "--bom --csv merged.csv --feedback merged",
                "2 of 3");
  output_of("cmp marks.csv merged.csv; diff -r pages merged");
}

TEST_F(Class, IsNeverAcceptedUnlessTestsRanAndPassed) {
  EXPECT_EQ(check("--tests one.txt --shard 2/2 -- false", 0)["solvers"][0]["verdict"], nullptr);
  EXPECT_EQ(check("--batch --shard 8/8 -- platemaze solve", 0)["solvers"][0]["tests_run"], 25);
  write_script(
      "hangs",
      "answers=$(platemaze solve); [[ $answers == *$'\\n'* ]] || exec echo $answers; echo 99; sleep 100");
  EXPECT_EQ(check("./hangs --batch --tests three.txt --time-limit 0.3")["solvers"][0]["verdict"], "TLE");
  output_of(
      "\"$ROOT\"/scripts/cluster/with-parallel w 4 solve --seed 1 --count 3; [[ $(wc -l < w/answers.txt) == "
      "3 ]]");
}

TEST_F(Class, ShowsEachPuzzleWithItsOwnAnswer) {
  const json example = check("--tests three.txt -- echo 12")["solvers"][0]["counterexample"];
  EXPECT_EQ(example["original_expected"], 22);
  EXPECT_EQ(example["expected"], -1);
  EXPECT_THAT(last.out, HasSubstr("test 1: its answer is 22"));
}

}  // namespace
}  // namespace platemaze::internal
