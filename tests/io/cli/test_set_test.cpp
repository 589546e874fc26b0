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

TEST_F(TestSet, GenerateKeepsTheRandomPuzzlesThatItMeets) {
  run_alike("generate --seed 1 --answer 12..16 --each 20 --workload random --with-answers --to line");
  EXPECT_EQ(read("out"), output_of("awk '$2 >= 12 && $2 <= 16 && ++seen[$2] <= 20' set"));
}

TEST_F(TestSet, GenerateSaysWhichQuotasItCouldNotFill) {
  expect_status(2, "platemaze generate --seed 1 --answer 12..14 --each 3 --workload crowded -o out",
                "3 puzzles: 12 has 1;");
  EXPECT_EQ(tally(), "1 12 3 14\n");
  expect_status(2, "platemaze generate --seed 1 --answer 60.. --each 1 --effort 100", "60 to 124 have none");
  expect_status(2, "platemaze generate --seed 1 --answer 12..14 --each 1 --density 1 --effort 9000",
                "14 has 0");
  expect_status(2, "platemaze generate --each 1", "needs --answer");
  expect_status(2, "platemaze generate --each 1 --answer 12 --count 2", "not both");
  expect_status(2, "platemaze generate --each 1 --answer 12 --seed 1 --shard 1/2", "the same puzzle");
}

// The lots are worked out again here from the manual's words.
TEST_F(TestSet, CsvHasAColumnOfAnswersIfThereAreAny) {
  run_alike("convert set --to csv");
  EXPECT_THAT(read("out"), testing::ContainsRegex("^cells,answer\n([01]{25} ){4}[01]{25},-?[0-9]+\n"));
  output_of(R"(platemaze convert out --strict --to line | cmp - set
    for k in 1 2; do platemaze generate --seed 1 --count 10000 --with-answers --to csv --shard $k/2; done | cmp - out
    platemaze convert set --no-answers --to csv -o bare.gz; platemaze verify bare.gz --answers out)");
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

}  // namespace
}  // namespace platemaze::internal
