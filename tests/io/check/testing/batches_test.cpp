#include "io/check/testing/testing.h"

#include <gmock/gmock.h>

namespace platemaze::internal {
namespace {

// A made-up solver. Each test has a verdict of its own, and another that it gets only after an earlier test
// in the same process.
struct Script {
  std::vector<Verdict> alone;
  std::vector<Verdict> in_company;
  bool loses_output;  // when it does not end well

  [[nodiscard]] RunResult run(std::size_t first, std::size_t count) const {
    RunResult result;
    for (std::size_t i = first; i < first + count; ++i) {
      const Verdict verdict = alone[i] != Verdict::kAC || i == first ? alone[i] : in_company[i];
      if (verdict != Verdict::kAC) result.verdict = verdict;
      if (!finished_normally(verdict)) return {.verdict = verdict, .right = loses_output ? 0 : result.right};
      if (result.verdict == Verdict::kAC) ++result.right;
    }
    return result;
  }
};

void expect_true_outcomes(const Script& script, bool wants_all) {
  const std::size_t size = script.alone.size();
  const auto outcomes =
      judge_batch(size, 1, wants_all, [&](std::size_t first, std::size_t count, std::optional<double>) {
        EXPECT_TRUE(count > 0 && first + count <= size);
        return script.run(first, count);
      });
  const auto failures = std::ranges::count_if(
      outcomes, [](const TestOutcome& each) { return each.run.verdict != Verdict::kAC; });
  ASSERT_EQ(failures == 0, script.run(0, size).verdict == Verdict::kAC);
  if (wants_all || failures == 0) {
    ASSERT_EQ(outcomes.size(), size);
  } else {
    ASSERT_EQ(failures, 1);
    ASSERT_NE(outcomes.back().run.verdict, Verdict::kAC);
  }
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    // Every outcome can be seen again, by running its test or the whole batch.
    const auto& [run, passes_alone] = outcomes[i];
    ASSERT_EQ((passes_alone ? script.run(0, size) : script.run(i, 1)).verdict, run.verdict) << "test " << i;
  }
}

TEST(Batches, PassOnlyIfTheWholeBatchDidAndBlameOnlyWhatFails) {
  constexpr std::array kVerdicts = {Verdict::kAC, Verdict::kWA, Verdict::kTLE, Verdict::kRE};
  for (std::size_t size = 1; size <= 4; ++size) {
    for (unsigned code = 0; code < 4U << 4 * size; ++code) {
      Script script = {.loses_output = (code & 1) != 0};
      for (std::size_t i = 0; i < size; ++i) {
        script.alone.push_back(kVerdicts[code >> (2 + 4 * i) & 3]);
        script.in_company.push_back(kVerdicts[code >> (4 + 4 * i) & 3]);
      }
      ASSERT_NO_FATAL_FAILURE(expect_true_outcomes(script, (code & 2) != 0))
          << size << " tests, code " << code;
    }
  }
}

TEST(Batches, GiveASlowSolverTheTimeThatItsTestsTakeAlone) {
  const auto slow = [](std::size_t /*first*/, std::size_t count, std::optional<double> seconds) {
    const double needed = 0.9 * static_cast<double>(count);
    return needed > seconds.value_or(batch_allowance(count)) ? RunResult{.verdict = Verdict::kTLE}
                                                             : RunResult{.right = count, .seconds = needed};
  };
  const std::vector<TestOutcome> outcomes = judge_batch(20, 1, false, slow);
  ASSERT_EQ(outcomes.size(), 20);
  for (const TestOutcome& outcome : outcomes) EXPECT_EQ(outcome.run.verdict, Verdict::kAC);
}

}  // namespace
}  // namespace platemaze::internal
