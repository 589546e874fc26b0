#include <gtest/gtest.h>

#include "engine/generate/suites.h"
#include "engine/parallel/find_first.h"
#include "engine/search/solve.h"
#include "io/check/explain/explain.h"

namespace platemaze::internal {
namespace {

TEST(Supervisor, RunsCancelsAndReapsFromManyThreads) {
  Supervisor supervisor(6);
  const auto first = find_first(40, 6, [&](std::uint64_t i, const IsCancelled& is_cancelled) {
    const std::string script = i > 20 ? "sleep 100" : "sleep 100 & cat; exit " + std::to_string(i / 20);
    const ProcessResult ended = supervisor.run({.launch = {{"sh", "-c", script}},
                                                .input = source_of(std::to_string(i)),
                                                .limits = {100, 500},
                                                .is_cancelled = is_cancelled});
    if (i > 20) return false;
    EXPECT_EQ(ended.output, std::to_string(i));
    return !ended.succeeded();
  });
  EXPECT_EQ(first, 20);
}

TEST(Supervisor, TestsAndExplainsASolverOnManyThreads) {
  Supervisor supervisor(4);
  const Submission submission = submission_for_command({"echo", "12"});
  const RunOptions options;
  const Solver solver(submission, options, supervisor);
  const Judge judge = {solver, Batching::kOff};
  TestPlan plan = {.puzzles = puzzles_of(Suite::kQuick), .threads = 4};
  std::erase_if(plan.puzzles, [](const Puzzle& puzzle) { return solve(puzzle) != 12; });
  plan.puzzles.insert(plan.puzzles.begin() + 20, puzzles_of(Suite::kQuick)[0]);
  TestLog log;
  const FailedTest test = std::get<FailedTest>(run_tests(judge, plan, log));
  EXPECT_EQ(log.tests_run, 21);
  Failed failed;
  explain(test, judge, plan, {}, failed);
  EXPECT_EQ(failed.example.puzzle, Puzzle{});
}

}  // namespace
}  // namespace platemaze::internal
