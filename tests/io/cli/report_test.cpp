#include "tests/io/cli/check_test.h"

namespace platemaze::internal {
namespace {

using nlohmann::json;

json without_timings(json report) {
  for (json& solver : report["solvers"]) {
    solver["seconds"] = nullptr;
    if (solver["passed"].is_object())
      solver["passed"]["slowest_seconds"] = solver["passed"]["slowest_test"] =
          solver["passed"]["slowest_puzzles"] = nullptr;
  }
  return report;
}

class Shards : public Check {
 protected:
  Shards() {
    write_script("s/right", "platemaze solve");
    write_script("s/wrong on 14", "platemaze solve | sed 's/^14$/16/'");
    write_script("s/crashes on 30", "platemaze solve | grep -vx 30");
    write("s/broken.py", "print(");
    output_of("platemaze generate --seed 1 --count 40 --workload long --answer 14..30 > tests");
  }
};

TEST_F(Check, KeepsNamesAndOutputTextInEveryReport) {
  write_script("s/=cmd|'x' <img src=x> \"홍 길동\"\x1b[1m",
               R"(printf '@SUM(1)</pre><script>\x1b[2J\xff\x00]]>'; printf '\x1b]0;x\a' >&2)");
  write_script("s/right", "platemaze solve");
  const json report = check("s --tests three.txt --junit junit --csv csv --html html --markdown md");
  for (const std::string& text :
       {last.out, read("md"), read("junit"), read("csv"), read("html"), read("report")}) {
    EXPECT_THAT(text, HasSubstr("홍 길동"));
    EXPECT_EQ(text.find_first_of(std::string_view("\x1b\xff\a\0", 4)), std::string::npos);
  }
  EXPECT_THAT(read("html"), testing::AllOf(Not(HasSubstr("<img")), Not(HasSubstr("<script")),
                                           HasSubstr("constant: Its output")));
  expect_status(1, report["solvers"][0]["counterexample"]["replay"], "@SUM(1)");
  write("parse.py", R"(import csv, xml.etree.ElementTree as xml
for row in csv.DictReader(open('csv', encoding='utf-8')):
    print(row['name'][:2], row['verdict'], row['got'][:2], row['expected'])
print([len(case) for case in xml.parse('junit').findall('testsuite/testcase')]))");
  EXPECT_EQ(output_of("python3 parse.py"), "'= WA '@ -1\nri AC  \n[1, 0]\n");
}

TEST_F(Check, WritesASummaryInMarkdownWhoseForeignTextStaysCode) {
  write_script("s/a", "platemaze solve");
  write_script("s/b`|[x](y)", R"(printf '```\n# @someone\n'; seq 100 >&2)");
  for (int times = 0; times < 2; ++times) check("s --tests three.txt --markdown summary.md");
  const std::string summary = read("summary.md");
  EXPECT_THAT(summary,
              testing::StartsWith("### platemaze check: 2 solvers: 1 AC, 1 WA\n\n| solver | verdict |"));
  EXPECT_THAT(summary,
              testing::ContainsRegex(R"(\| `b.x60.x7c.x..y.` \| ..WA.. .*\| `a` \| ..AC.. \| 3 \|)"));
  EXPECT_EQ(output_of("tail -n +7 summary.md | grep -v '^    '"), "\n");
  EXPECT_THAT(summary, HasSubstr("see the --html and --json reports"));
  expect_status(1, "platemaze merge report -o merged.md; cat merged.md; exit 1", summary);
}

TEST_F(Check, PrintsAPassInTwoLines) {
  for (const std::string options : {"", "--all-tests", "--batch", "--count 5"}) {
    check("--tests three.txt " + options + " -- platemaze solve", 0);
    EXPECT_THAT(last.out, testing::MatchesRegex("platemaze solve: AC\n  passed     3 [^\n]{10,70}\n"));
  }
}

TEST_F(Shards, MergeIntoTheUnshardedReport) {
  for (const std::string options : {"--tests tests", "--batch --hunt 0"}) {
    const json whole = without_timings(check("s " + options + kUntimed));
    expect_status(1,
                  "for k in 1 2 3; do platemaze check " + std::string(kForTests) +
                      "s --experiment-budget 40 " + options + kUntimed +
                      " --shard $k/3 --json $k.json; done; platemaze merge "
                      "{3,1,2}.json --json merged",
                  "4 solvers");
    EXPECT_EQ(without_timings(json::parse(read("merged"))), whole);
  }
}

TEST_F(Shards, RunSavedCasesInTheFirst) {
  const std::string job =
      "platemaze check 's/wrong on 14' --save saved --experiment-budget 0 --shrink-budget 0 ";
  expect_status(
      1, job + "--tests three.txt; head -50 three.txt > two; " + job + "--tests two --shard 1/2 --json 1",
      "WA");
  expect_status(0, job + "--tests two --shard 2/2 --json 2", "AC");
  expect_status(1, "platemaze merge 1 2", "WA");
}

TEST_F(Shards, AreRefusedIfMissingRepeatedOrMismatched) {
  const std::string second = "platemaze check s/right --shard 2/2 --json 2.json --tests ";
  output_of("platemaze check s/right --tests three.txt --shard 1/2 --json 1.json");
  expect_status(2, "platemaze merge 1.json", "shard 2/2 is missing");
  expect_status(2, "platemaze merge 1.json 1.json", "repeated");
  expect_status(2, second + "tests; platemaze merge ?.json", "differ in the tests");
  expect_status(2, second + "three.txt --time-limit 9; platemaze merge ?.json", "differ in the limits");
  expect_status(2, "echo >> s/right; " + second + "three.txt; platemaze merge ?.json", "differ in the code");
  expect_status(2, "head -c 200 1.json > cut; platemaze merge cut", "cut: it is not a complete report");
}

TEST_F(Check, Schema1ReportsAndSavedCasesStillOpen) {
  expect_status(1, R"(platemaze merge "$DATA"/formats/report-v1.json --json again)", "never-descends");
  // Later releases may add fields, but must keep every one of these.
  const json kept = json::parse(read("again")).flatten();
  const json stored = json::parse(contents_of(source_path("tests/data/formats/report-v1.json"))).flatten();
  for (const auto& field : stored.items()) EXPECT_EQ(kept.at(field.key()), field.value());
  output_of(R"(cp -r "$DATA"/formats/saved-v1 saved)");
  EXPECT_EQ(check("--save saved --tests three.txt -- platemaze solve", 0)["solvers"][0]["tests_run"], 4);
}

TEST_F(Check, OpensReportsWithFewerOrMoreFieldsThanItWrites) {
  json report = json::parse(contents_of(source_path("tests/data/formats/report-v1.json")));
  const auto note_on_broken = [&](const std::string& note) {
    write("edited", report.dump());
    expect_status(1, "platemaze merge edited --csv -", "\"python\",\"" + note);
  };
  ASSERT_FALSE(report["solvers"][2].contains("summary"));
  note_on_broken("SyntaxError");
  report["solvers"][2]["summary"] = "as stored";
  report["from_a_later_release"] = report["solvers"][0]["counterexample"]["also_later"] = {1, 2};
  note_on_broken("as stored");
  report["solvers"][0]["counterexample"] = nullptr;
  write("edited", report.dump());
  expect_status(2, "platemaze merge edited", "not a complete report");
}

TEST_F(Shards, ResumeAfterAKillUnderGnuParallel) {
  // Only the process that runs this test hangs, and only once.
  output_of(R"(sed -n 26,50p tests > second)");
  write_script("s/right", R"(cat > input; cd "$SANDBOX"/work
    if cmp -s "$OLDPWD"/input second && mkdir hung 2> /dev/null; then kill -KILL $PPID; exit; fi; platemaze solve "$OLDPWD"/input)");
  const std::string job = std::string("s --unconfined --tests tests --experiment-budget 40") + kUntimed;
  const std::string sharded =
      R"(mkdir -p tmp; TMPDIR=$PWD/tmp "$ROOT"/scripts/cluster/with-parallel work 3 check )" +
      (kForTests + job);
  expect_status(3, sharded, "1 of 3 shards unfinished");
  const std::string finished = output_of("stat -c %y work/{1,3}.json");
  expect_status(1, sharded, "4 solvers");
  EXPECT_EQ(output_of("stat -c %y work/{1,3}.json; rm -r tmp"), finished);
  EXPECT_EQ(without_timings(json::parse(read("work/report.json"))), without_timings(check(job)));
  expect_status(2, sharded + " --batch", "another job");
}

TEST_F(Cli, GeneratesAndSolvesUnderGnuParallel) {
  output_of(R"(
    sharded() { "$ROOT"/scripts/cluster/with-parallel work 4 solve --seed 3 --count 5001; }
    platemaze generate --seed 3 --count 5001 | platemaze solve > whole
    sharded; cmp work/answers.txt whole
    rm work/2.txt work/answers.txt; sharded; cmp work/answers.txt whole)");
}

TEST_F(Cli, ReportsAVerification) {
  output_of(
      R"(platemaze solve three.txt --witness > claims; platemaze verify three.txt --answers claims --require-witness)");
  expect_status(
      1,
      R"(sed -i '1s/ .*//; 2s/.*/error/' claims; platemaze verify three.txt --answers claims --require-witness --json json --junit xml)",
      "claimed 22 with no witness");
  const json report = json::parse(read("json"));
  EXPECT_EQ(json({report["passed"], report["puzzles"], report["wrong"], report["witnesses"]}),
            json({false, 3, 2, 1}));
  EXPECT_EQ(json({report["mismatches"][0]["claimed"], report["mismatches"][1]["claimed"]}),
            json({22, nullptr}));
  EXPECT_EQ(
      output_of(
          R"sh(python3 -c "import xml.etree.ElementTree as xml; print(xml.parse('xml').getroot().get('failures'))")sh"),
      "3\n");
  EXPECT_THAT(read("xml"), testing::ContainsRegex(">[^<\"]*claimed 22 with no witness"));
  EXPECT_EQ(json::parse(output_of(
                "platemaze convert three.txt --with-answers | platemaze verify --json -"))["passed"],
            true);
  expect_status(1, "platemaze convert three.txt --with-answers | platemaze verify --require-witness",
                "2 wrong");
}

TEST_F(Check, RefusesAReportThatWouldReplaceAnInput) {
  output_of(R"(mkdir -p in/class; cd in; echo 'print(12)' > class/mine.py; cp ../three.txt .
    platemaze export three.txt -o tests; platemaze survey three.txt --json survey; cp -r . ../before)");
  for (const std::string command :
       {"check class/mine.py --csv class/mine.py", "check class --html class/mine.py",
        "check class --tests three.txt --json ./three.txt",
        "check --json class/mine.py -- python3 class/mine.py", "bench class --tests tests --svg tests/01.in",
        "verify tests --json tests/01.out", "survey tests --csv tests/02.in",
        "survey --svg three.txt < three.txt", "scale tests --csv tests/03.in", "merge survey --svg survey"})
    expect_status(2, "cd in; platemaze " + command, "would replace the input");
  expect_status(
      2, R"(cd in; "$ROOT"/scripts/cluster/with-parallel ../work 2 survey three.txt --csv=./three.txt)",
      "would replace the input");
  output_of("diff -r in before");
}

}  // namespace
}  // namespace platemaze::internal
