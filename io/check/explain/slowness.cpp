#include "io/check/explain/slowness.h"

#include <fmt/format.h>

#include <algorithm>

#include "io/base/text/numbers.h"

namespace platemaze::internal {

std::string describe_longer_run(const RunResult& run, const Solver& solver) {
  const double limit = solver.limits().seconds;
  std::string text =
      run.verdict == Verdict::kTLE
          ? fmt::format("It still had not finished after {:g} s, which is {:g} times the limit.",
                        kRetryTimeFactor * limit, kRetryTimeFactor)
          : fmt::format("Given more time, it took {:.1f} s, which is {:.1f} times the limit, and {}.",
                        run.seconds, run.seconds / limit,
                        run.verdict == Verdict::kAC   ? "its answer was right"
                        : run.verdict == Verdict::kWA ? "its answer was wrong"
                                                      : "then failed: " + run.detail);
  const Language* const language = solver.language();
  if (language != nullptr && language->name == "python" && !contains(language->run[0], "pypy"))
    text += " PyPy runs most Python several times as fast: try --pypy.";
  return text;
}

CheapTests run_cheap_tests(TrialRunner& runner, const TestPlan& plan, std::uint64_t failed_test) {
  constexpr std::uint64_t kMostConsidered = 20'000;
  CheapTests tests;
  std::vector<std::pair<std::uint64_t, Puzzle>> by_cost;
  for (std::uint64_t i = 0; i < tests_in_shard(plan); ++i) {
    const Puzzle& puzzle = plan.puzzles[index_of_test(plan, i)];
    if (kind_of(puzzle) == TestKind::kSlow) continue;
    ++tests.count;
    if (index_of_test(plan, i) + 1 < failed_test) {
      ++tests.right;
    } else if (by_cost.size() < kMostConsidered) {
      by_cost.emplace_back(cost_of(puzzle), puzzle);
    }
  }
  std::ranges::sort(by_cost);
  std::vector<Puzzle> puzzles(by_cost.size());
  std::ranges::transform(by_cost, puzzles.begin(), [](const auto& each) { return each.second; });
  if (const auto wrong = runner.find(puzzles, &Trial::is_wrong)) tests.wrong = puzzles[*wrong];
  for (const Puzzle& puzzle : puzzles) {
    tests.right += runner.trial_of(puzzle).is_right() ? 1 : 0;
    tests.too_slow += runner.trial_of(puzzle).outcome == Outcome::kTimedOut ? 1 : 0;
  }
  return tests;
}

std::string describe_cheap_tests(const CheapTests& tests, const Puzzle& timed_out) {
  if (kind_of(timed_out) != TestKind::kSlow || tests.too_slow > 0 || tests.right == 0)
    return tests.right == 0
               ? ""
               : fmt::format(" It passed {}, and gave no wrong answer.", counted(tests.right, "other test"));
  return fmt::format(
      " This test is one of those made to be slow: it is mostly open, but has no path of 12. {}",
      tests.right == tests.count
          ? fmt::format("Only those are too slow, as it passed all {} others.", tests.count)
          : fmt::format("It passed all the others that it was given, which were {} of {}.", tests.right,
                        tests.count));
}

}  // namespace platemaze::internal
