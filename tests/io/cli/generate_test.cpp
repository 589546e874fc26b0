#include "tests/io/cli/cli_test.h"

namespace platemaze::internal {
namespace {

TEST_F(Cli, GeneratesOneJudgePuzzleAndSaysItsSeed) {
  output_of(
      R"sh(platemaze generate > a 2> said; platemaze validate a; platemaze generate --seed "$(sed 's/.* //' said)" | cmp - a)sh");
}

// Users were promised these bytes. Never update them.
TEST_F(Cli, KeepsTheRandomFamilysBytes) {
  EXPECT_EQ(output_of(R"(platemaze generate --seed 1 --count 5000 | cksum
    platemaze generate --seed 18446744073709551615 --count 5000 --density 0.3 | cksum
    platemaze generate --seed 7 --count 100 --density 0.1..0.9 --answer -1 | cksum)"),
            "4160504044 1250000\n2418622359 1250000\n2820664634 25000\n");
}

TEST_F(Cli, JoinsShardsIntoTheWhole) {
  output_of(R"(
    for options in '--count 3001' '--count 2 --to packed' '--count 20 --workload unique --with-answers' '--workload quick --to jsonl'; do
      platemaze generate --seed 5 $options -j 1 | platemaze convert > whole
      for shard in 1 2 3; do platemaze generate --seed 5 $options --shard $shard/3 -j $((shard * 2)); done | platemaze convert | cmp - whole
    done)");
}

TEST_F(Cli, RefusesOrGivesUpOnAnswersThatItCannotReach) {
  for (const std::string answer : {"13", "10", "0..11", "126"})
    expect_status(2, "platemaze generate --answer " + answer, "no puzzle has");
  expect_status(2, "platemaze generate --answer 100 --effort 5000 -o out", "effort of 5000; raise --effort");
  expect_status(2, "platemaze generate --shard 1/2", "needs --seed");
  EXPECT_EQ(output_of("test ! -e out; platemaze generate --answer 36 | platemaze solve"), "36\n");
}

TEST_F(Cli, ExportsPairsAndPolygonTests) {
  EXPECT_EQ(output_of("platemaze export three.txt -o a; ls -A a; platemaze verify a"),
            "01.in\n01.out\n02.in\n02.out\n03.in\n03.out\nOK: 3 answers right\n");
  EXPECT_EQ(output_of("mkdir b; platemaze export three.txt --to polygon -o b; ls -A b; cat b/tests/0?.a"),
            std::string("tests\n") + kThreeAnswers);
  expect_status(2, "platemaze export three.txt -o a", "not an empty folder");
  expect_status(2, "platemaze export three.txt --to icpc-2025 -o My-Problem", "a-z and 0-9");
}

TEST_F(Cli, ExportsPackagesWhoseProgramsEarnTheirVerdicts) {
  output_of(R"sh(
    platemaze generate --workload quick --count 20 > tests
    platemaze export tests --to icpc-legacy -o old
    platemaze export tests --to icpc-2025 -o new
    grep -q problemname old/problem_statement/problem.en.tex
    grep -q 'begin{Input}' new/statement/problem.en.tex
    test "$(cat old/.timelimit)" = 2
    for package in old new; do
      grep -qx '  memory: 512' $package/problem.yaml
      grep -q '<h2>Input</h2>' $package/problem.html
      if grep '[$@\\]' $package/problem.html; then exit 1; fi
    done
    grep -Eq '^uuid: [0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$' new/problem.yaml
    for part in data submissions input_validators; do diff -r old/$part new/$part; done
    cd new
    g++ -o ../validator input_validators/validator.cpp
    status_of() { "$@" && echo 0 || echo $?; }
    for test in data/{sample,secret}/*.in; do test "$(status_of ../validator < "$test")" = 42; done
    test "$(status_of ../validator < ../tests)" = 43
    test "$(sed 's/ /\t/' data/sample/01.in | status_of ../validator)" = 43
    g++ -o ../answer_validator answer_validators/validator.cpp
    for answer in data/*/*.ans; do test "$(status_of ../answer_validator < "$answer")" = 42; done
    test "$(echo 13 | status_of ../answer_validator)" = 43
    test "$(ls submissions/wrong_answer | wc -l)" = 5
    for source in submissions/*/*.cpp; do
      g++ -O1 -o ../solution "$source"
      verdict=accepted
      for test in data/secret/*.in; do ../solution < "$test" | cmp -s - "${test%.in}.ans" || verdict=wrong_answer; done
      test "$(basename "$(dirname "$source")")" = $verdict
    done)sh");
}

TEST_F(Cli, ValidatesAsPolygonCallsIt) {
  const std::string validate =
      "platemaze validate --dialect testlib --testset tests --group '' --testOverviewLogFileName log";
  output_of(validate + R"( < "$ROOT"/docs/example.txt; test -f log)");
  expect_status(3, validate + " < three.txt", "<stdin>:26");
}

TEST_F(Cli, NamesADensityByAWorkload) {
  EXPECT_EQ(output_of("platemaze generate --seed 1 --workload half"),
            output_of("platemaze generate --seed 1 --density 0.5"));
}

}  // namespace
}  // namespace platemaze::internal
