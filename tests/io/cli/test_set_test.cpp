#include "tests/io/cli/cli_test.h"

namespace platemaze::internal {
namespace {

// `set` has 10,000 random puzzles with their answers, a line each.
class TestSet : public Cli {
 protected:
  TestSet() { output_of("platemaze generate --seed 1 --count 10000 --with-answers --to line -o set"); }

  // The command must give the same bytes on one thread and on five. They are left in `out`.
  void run_alike(const std::string& command) {
    output_of("platemaze " + command + " -j 1 -o out; platemaze " + command + " -j 5 | cmp - out");
  }

  // Each true answer, after the number of distinct puzzles in `out` that have it.
  std::string tally() {
    return output_of("platemaze select out --unique | platemaze solve | sort -n | uniq -c | xargs");
  }
};

TEST_F(TestSet, GenerateFillsAQuotaForEachAnswer) {
  run_alike("generate --seed 1 --answer -1..16 --each 30 --with-answers");
  EXPECT_EQ(tally(), "30 -1 30 12 30 14 30 16\n");
  EXPECT_EQ(output_of("platemaze verify out"), "OK: 120 answers right\n");
  run_alike("generate --seed 1 --answer 12..16 --each 5 --workload descents --to npy");
  EXPECT_EQ(tally(), "5 14 5 16\n");
}

TEST_F(TestSet, GenerateDrawsFairPuzzles) {
  const std::string fair = "generate --workload fair --seed 1 --to line ";
  run_alike(fair + "--density 0.3 --answer 24..28 --each 3");
  EXPECT_EQ(tally(), "3 24 3 26 3 28\n");
  run_alike(fair + "--answer -1..12 --each 3");
  EXPECT_EQ(tally(), "3 -1 3 12\n");
  run_alike(fair + "--answer 30 --count 5");
  EXPECT_EQ(tally(), "5 30\n");
  output_of("for k in 1 2; do platemaze " + fair + "--answer 30 --count 5 --shard $k/2; done | cmp - out");
  output_of("platemaze " + fair + "--count 10000 --with-answers | cmp - set");
  expect_status(2, "platemaze " + fair + "--answer 46", "only for answers up to 44");
  expect_status(2, "platemaze " + fair + "--answer 12.. --each 1 -o none", "only for answers up to 44");
  expect_status(2, "platemaze " + fair + "--answer 30 --density 0.7", "density of 0.6");
  output_of("test ! -e none");
}

TEST_F(TestSet, ShardsShareOutTheAnswersOfQuotas) {
  for (const std::string options :
       {"--answer -1..14 --each 2 --to csv", "--answer 12..16 --each 2 --workload fair"}) {
    run_alike("generate --seed 1 " + options);
    output_of("for k in 1 2 3 4 5; do platemaze generate --seed 1 " + options +
              " --shard $k/5; done | cmp - out");
  }
  run_alike("generate --seed 1 --answer 12..16 --each 4 --workload random --to line");
  output_of(R"sh("$ROOT"/scripts/cluster/with-parallel work 4 generate --seed 1 --answer 12..16 --each 4 \
      --workload random --to line -o joined; sort joined | cmp - <(sort out))sh");
  EXPECT_EQ(
      output_of(
          R"sh("$ROOT"/scripts/cluster/with-parallel paths 2 generate --seed 1 --answer 12..14 --each 2 \
      --witness 2> /dev/null; platemaze verify paths/puzzles)sh"),
      "OK: 4 answers right, 4 with a sound witness\n");
}

TEST_F(TestSet, GenerateKeepsTheRandomPuzzlesThatItMeets) {
  run_alike("generate --seed 1 --answer 12..16 --each 20 --workload random --with-answers --to line");
  EXPECT_EQ(read("out"), output_of("awk '$2 >= 12 && $2 <= 16 && ++seen[$2] <= 20' set"));
}

TEST_F(TestSet, GenerateSaysWhichQuotasItCouldNotFill) {
  expect_status(2, "platemaze generate --seed 1 --answer 12..14 --each 3 --workload crowded -o out",
                "3 puzzles: 12 has 1.");
  EXPECT_EQ(tally(), "1 12 3 14\n");
  expect_status(2, "platemaze generate --seed 1 --answer 60.. --each 1 --effort 100", "60 to 124 have none");
  expect_status(2, "platemaze generate --seed 1 --answer 12..14 --each 1 --density 1 --effort 9000",
                "14 has 0");
  expect_status(2, "platemaze generate --each 1", "needs --answer");
  expect_status(2, "platemaze generate --each 1 --answer 12 --count 2", "not both");
}

TEST_F(TestSet, SelectKeepsSoManyOfEachAnswer) {
  run_alike("select set --each 7 --to line");
  const std::string first = read("out");
  const std::string counts = tally();
  EXPECT_EQ(first, output_of("awk '++seen[$2] <= 7' set"));
  run_alike("select set --each 7 --seed 1 --to line");
  EXPECT_NE(read("out"), first);
  EXPECT_EQ(tally(), counts);
  output_of("grep -Fxf out set | cmp - out");
  expect_status(0, "platemaze select three.txt --each 2", "-1 has 1, 14 has 1, 22 has 1");
  expect_status(0, "platemaze select three.txt --each 1 --answer 12..16", "puzzle: 12 has 0, 16 has 0\n");
  expect_status(0, "platemaze select three.txt --each 1 --answer 20..", ": 20 has 0, 24 to 124 have none\n");
  EXPECT_EQ(
      output_of(
          "platemaze select set --each 7 --sample 9 --shuffle --seed 1 --with-answers | platemaze verify"),
      "OK: 9 answers right\n");
}

TEST_F(TestSet, SelectCorrectsTheAnswersOfPuzzlesThatItHoldsBack) {
  output_of("awk '{ print $1, 98 }' set > wrong");
  for (const std::string filters :
       {"--shuffle", "--sample 9", "--answer 12.. --shuffle", "--answer 12.. --sample 9", "--each 7",
        "--each 7 --canonical --shuffle"}) {
    const std::string options = filters + " --seed 1 --to line";
    EXPECT_EQ(output_of("platemaze select wrong --with-answers " + options),
              output_of("platemaze select set " + options));
  }
}

TEST_F(TestSet, SelectShufflesByTheSeed) {
  run_alike("select set --shuffle --seed 1 --to line");
  EXPECT_NE(read("out"), read("set"));
  EXPECT_NE(read("out"), output_of("platemaze select set --shuffle --seed 2 --to line"));
  output_of(
      "cmp <(sort out) <(sort set); platemaze convert set --to packed | platemaze select --shuffle --seed 1 "
      "--to line | cmp - out");
}

TEST_F(TestSet, PartsFitTogetherAndKeepCopiesOnOneSide) {
  run_alike("select set --part 0..0.8 --to line");
  output_of(R"(platemaze select set --part 0.8..1 --to line -o rest; cmp <(sort out rest) <(sort set)
    platemaze select set --canonical | platemaze select --part ..0.8 | cmp - <(platemaze select out --canonical)
    for k in 1 2 3; do platemaze select set --part ..0.8 --shard $k/3 --to line; done | cmp - out)");
  EXPECT_NEAR(std::stoi(output_of("wc -l < out")), 8000, 150);
  EXPECT_NE(read("out"), output_of("platemaze select set --part 0..0.8 --part-seed 1 --to line"));
  expect_status(2, "platemaze select set --part 0.8", "two different ends");
}

TEST_F(TestSet, IsSplitByThePartSeedAlone) {
  expect_status(2, "platemaze select set --part 0..0.8 --shuffle --seed 1",
                "Add --part-seed 1 for the split that this seed gave");
  expect_status(2, "platemaze select set --part-seed 1", "needs --part");
  output_of(R"(side() { platemaze select set --part-seed 7 --to line --part "$@"; }
    cmp <(sort <(side 0..0.8 --shuffle --seed 1) <(side 0.8..1 --shuffle --seed 2)) <(sort set)
    cmp <(side 0..0.8 --seed 7) <(side 0..0.8))");
  expect_status(2, "platemaze select set --shuffle --shard 1/2", "whole set");
}

// The split keys are worked out again here from the manual's words.
TEST_F(TestSet, PartsNeverChange) {
  write("keys.py", R"(import sys
def mix(x):
    for shift, factor in (30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB):
        x = (x ^ x >> shift) * factor % 2**64
    return x ^ x >> 31
def step(x): return mix((x + 0x9E3779B97F4A7C15) % 2**64)
for line in sys.stdin:
    key = 7
    for at in range(0, 125, 25): key = step(mix((step(key) + int(line[at:at + 25][::-1], 2)) % 2**64))
    if 0.25 <= (key >> 11) / 2**53 < 0.5: print(line, end=""))");
  EXPECT_EQ(output_of("platemaze select set --canonical --to line | python3 keys.py"),
            output_of("platemaze select set --canonical --to line --part 0.25..0.5 --part-seed 7"));
}

TEST_F(TestSet, RangesCountFromTheEnd) {
  for (const auto& [range, lines] : {std::pair{"-3..", "9998,$"},
                                     {"-1", "$"},
                                     {"-5..-4", "9996,9997"},
                                     {"9990..-2", "9990,9999"},
                                     {"..-9999", "1,2"},
                                     {"-20000..2", "1,2"},
                                     {"-20000", "20000"},
                                     {"9..-9999", "20000"}}) {
    EXPECT_EQ(output_of(std::string("platemaze select set --to line --range ") + range),
              output_of(std::string("sed -n '") + lines + "p' set"))
        << range;
  }
  expect_status(0, "platemaze select three.txt --range -4..", "past the start: the input has 3 puzzles");
  EXPECT_EQ(output_of("platemaze select three.txt --range -3.. -o out 2>&1"), "");
  expect_status(2, "platemaze select set --range -1..-3", "lower end first");
  expect_status(2, "platemaze select --range -1 < <(cat three.txt)", "needs a stored file");
}

TEST_F(TestSet, CsvHasAColumnOfAnswersIfThereAreAny) {
  run_alike("convert set --to csv");
  EXPECT_THAT(read("out"), testing::ContainsRegex("^cells,answer\n([01]{25} ){4}[01]{25},-?[0-9]+\n"));
  output_of(R"(platemaze convert out --strict --to line | cmp - set
    for k in 1 2; do platemaze generate --seed 1 --count 10000 --with-answers --to csv --shard $k/2; done | cmp - out
    platemaze convert set --no-answers --to csv -o bare.gz; platemaze verify bare.gz --answers out)");
  expect_status(2, "platemaze select set --to csv --shard 1/2", "the same columns");
  EXPECT_EQ(output_of("platemaze select three.txt --answer 14 --to csv --with-answers --shard 1/2"),
            "cells,answer\n");
  EXPECT_EQ(output_of("zcat bare.gz | sed -n 1p"), "cells\n");
  EXPECT_EQ(output_of("platemaze convert three.txt set --to csv | cut -d, -f2 -s | sed -n 1,4p"),
            "answer\n\n\n\n");
  expect_status(2, "platemaze convert bare.gz set --to csv -o out", "give --with-answers or --no-answers");
}

TEST_F(TestSet, AnswersAreOneArray) {
  run_alike("solve set --to npy");
  EXPECT_EQ(
      output_of(
          R"(platemaze solve set --to npy -o out.gz; zcat out.gz | cmp - out; platemaze verify set --answers out.gz)"),
      "OK: 10000 answers right\n");
  EXPECT_THAT(read("out"), HasSubstr("{'descr': '|i1', 'fortran_order': False, 'shape': (10000,), }"));
  expect_status(2, "platemaze solve set --to npy --witness", "only answers");
  expect_status(2, "platemaze solve set --to npy --keep-going", "only answers");
}

TEST_F(TestSet, ShardsAreJoinedByTheClusterScript) {
  output_of(R"(sharded() { "$ROOT"/scripts/cluster/with-parallel "$@"; }
    sharded work 3 generate --seed 1 --count 10000 --with-answers --to line; cmp work/puzzles set
    sharded work 3 generate --seed 1 --count 10000 --with-answers --to csv -o set.csv; platemaze convert set --to csv | cmp - set.csv
    sharded few 4 generate --seed 1 --count 2 --to npy; platemaze generate --seed 1 --count 2 --to npy | cmp - few/puzzles)");
}

}  // namespace
}  // namespace platemaze::internal
