#include <fmt/format.h>

#include "tests/io/cli/cli_test.h"

namespace platemaze::internal {
namespace {

using testing::ContainsRegex;

constexpr const char* kSurvey =
    "platemaze survey --density 0.2 --count 20000 --seed 1 --up-to 26 --effort 10M ";

TEST_F(Cli, SurveyEstimatesWhatItCannotCount) {
  const std::string text = output_of(kSurvey + std::string("--csv a.csv --svg a.svg"));
  EXPECT_THAT(text, ContainsRegex("\n    12 +[0-9]+ [^\n]* 1 in [0-9][0-9]\n"));
  EXPECT_THAT(text, ContainsRegex("\n    26 +estimated [^\n]* 1 in [0-9.]+ million\n$"));
  EXPECT_THAT(read("a.svg"), HasSubstr("hollow: estimated"));
  // The share is that of a far longer run.
  EXPECT_EQ(output_of("awk -F, '$2 == 26 && $3 == \"\" && $5 < 5.7e-9 && 5.7e-9 < $6' a.csv | wc -l"), "1\n");
}

TEST_F(Cli, EstimatesDependOnNeitherThreadsNorShards) {
  output_of(fmt::format(R"sh({0} -j 1 --to jsonl --svg whole.svg > whole
    for k in 1 2 3; do {0} -j 3 --shard $k/3 --json $k.json; done
    platemaze merge 2.json 3.json 1.json --to jsonl --svg merged.svg | cmp - whole; cmp whole.svg merged.svg)sh",
                        kSurvey));
  EXPECT_THAT(read("whole"), HasSubstr(R"("answer":26,"count":null,)"));
  expect_status(2, R"(sed 's/"norm": /&-/' 1.json > bad.json; platemaze merge bad.json 2.json 3.json)",
                "its estimates are damaged");
  expect_status(
      2, R"(sed 's/"up_to": 26/"up_to": 28/' 1.json > bad.json; platemaze merge bad.json 2.json 3.json)",
      "differ in --up-to");
}

TEST_F(Cli, SurveyLeavesOutWhatItCannotStandBehind) {
  expect_status(0, "platemaze survey --density 0.3 -n 9 --seed 1 --up-to 50 --effort 10M -o out",
                "raise --effort");
  EXPECT_THAT(read("out"), testing::Not(HasSubstr("\n    50 ")));
  expect_status(2, "platemaze survey --up-to 52", "50");
  expect_status(2, "platemaze survey --up-to 30 --effort 1M", "10000000");
  expect_status(2, "platemaze survey --density 0.3..0.7 --up-to 30", "density of 0.6");
  expect_status(2, "platemaze survey three.txt --up-to 30", "cannot be used with an input");
  expect_status(2, "platemaze survey --density 0.3 --effort 50M", "needs --up-to");
}

TEST_F(Cli, ReadsAStoredSurveyWithEstimates) {
  EXPECT_THAT(output_of(R"(platemaze merge "$DATA"/formats/survey-v1-with-estimates.json --to csv)"),
              HasSubstr("\n0.2,26,,"));
}

}  // namespace
}  // namespace platemaze::internal
