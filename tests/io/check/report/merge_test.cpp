#include <gmock/gmock.h>

#include "io/check/report/check_report.h"

namespace platemaze::internal {
namespace {

SolverResult passed_shard(std::uint64_t tests) {
  return {.tests_run = tests, .outcome = Passed{.distinct = tests}};
}
SolverResult failed_shard(Verdict verdict, std::uint64_t test) {
  return {.tests_run = 1, .outcome = Failed{.verdict = verdict, .example = {.test = test}}};
}
SolverResult unjudged_shard(NotJudged::Cause cause) { return {.outcome = NotJudged{"why", cause}}; }

// Each shard goes through JSON, as it does in use.
SolverResult merged_from(const std::vector<SolverResult>& results, std::uint64_t test_count = 4) {
  std::vector<Report> shards;
  for (const SolverResult& result : results) {
    Report shard = {.test_count = test_count, .solvers = {result}};
    shard.shard.number = shards.size() + 1;
    shard.shard.count = results.size();
    shards.push_back(report_from_json(to_json(shard)));
  }
  return merge_shards(shards, std::vector<std::string>(shards.size(), "report")).solvers.at(0);
}

TEST(Merge, AcceptsOnlyIfEveryTestRanAndPassed) {
  const SolverResult idle = unjudged_shard(NotJudged::kNoTests);
  EXPECT_EQ(merged_from({idle, passed_shard(3), passed_shard(1)}).as<Passed>()->distinct, 4);
  EXPECT_THROW(merged_from({idle, passed_shard(3)}), BadInput);
  EXPECT_THROW(merged_from({idle, passed_shard(0)}, 0), BadInput);
  EXPECT_EQ(merged_from({passed_shard(4), unjudged_shard(NotJudged::kMachine)}).verdict(), std::nullopt);
}

TEST(Merge, GivesTheEarliestFailureUnlessAShardMayHideOne) {
  const SolverResult merged =
      merged_from({failed_shard(Verdict::kWA, 4), passed_shard(1), failed_shard(Verdict::kRE, 3)});
  EXPECT_EQ(merged.verdict(), Verdict::kRE);
  EXPECT_EQ(merged.tests_run, 3);
  EXPECT_EQ(merged_from({failed_shard(Verdict::kWA, 3), unjudged_shard(NotJudged::kMachine)}).verdict(),
            std::nullopt);
}

TEST(Merge, JoinsScoresInTestOrder) {
  SolverResult odd = failed_shard(Verdict::kWA, 3);
  odd.score = {2, {{.test = 1}, {.test = 3, .verdict = Verdict::kWA, .kind = TestKind::kDescents}}};
  SolverResult even = passed_shard(2);
  even.score = {2, {{.test = 2}, {.test = 4}}};
  const Score score = merged_from({odd, even, unjudged_shard(NotJudged::kNoTests)}).score.value_or(Score{});
  EXPECT_EQ(score.passed(), 3);
  ASSERT_EQ(score.total, 4);
  EXPECT_TRUE(std::ranges::is_sorted(score.tests, {}, &TestResult::test));
  EXPECT_EQ(score.tests.at(2).kind, TestKind::kDescents);
  EXPECT_FALSE(merged_from({odd, unjudged_shard(NotJudged::kMachine)}).score);
}

}  // namespace
}  // namespace platemaze::internal
