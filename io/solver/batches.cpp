#include "io/solver/batches.h"

#include <algorithm>

namespace platemaze::internal {
namespace {

bool passes(const TestOutcome& outcome) { return outcome.run.verdict == Verdict::kAC; }

// For tests that were answered rightly in one run of `size`.
std::vector<TestOutcome> passed_together(std::size_t count, const RunResult& run, std::size_t size) {
  return std::vector<TestOutcome>(count, {{.seconds = run.seconds / static_cast<double>(size)}});
}

// The tests pass alone, so the solver fails to reset something. This finds a short run of them that shows it.
std::pair<std::size_t, TestOutcome> blame_run_up(std::size_t size, const RunResult& whole, RunPart run) {
  const std::size_t suspect = std::min(whole.right, size - 1);
  const std::size_t last = std::max<std::size_t>(suspect, 1);
  for (const std::size_t first : {last - 1, std::size_t{0}}) {
    if (last + 1 - first == size) break;
    const RunResult again = run(first, last + 1 - first, std::nullopt);
    // A longer run may time out only for want of room.
    if (again.verdict == whole.verdict && (whole.verdict != Verdict::kTLE || first + 1 == last))
      return {last, {again, last - first}};
    if (first == 0) break;
  }
  return {size - 1, {whole, size - 1}};
}

}  // namespace

// The answers before the first wrong or missing one stand. A wrong answer points at its test, which is run
// alone. After any other failure, output may have been lost in a buffer, so each later test is. A batch that
// timed out, though its tests are right alone, is run again with the time that they took and more.
std::vector<TestOutcome> judge_batch(std::size_t size, double seconds_for_one, bool wants_all, RunPart run) {
  RunResult whole = run(0, size, std::nullopt);
  if (whole.verdict == Verdict::kAC) return passed_together(size, whole, size);
  if (size == 1) return {{whole}};

  const std::size_t suspect = std::min(whole.right, size - 1);
  std::vector<TestOutcome> outcomes =
      passed_together(whole.verdict == Verdict::kTLE ? 0 : suspect, whole, size);
  const auto run_alone_up_to = [&](std::size_t end) {
    while (outcomes.size() < end && (wants_all || outcomes.empty() || passes(outcomes.back())))
      outcomes.push_back({run(outcomes.size(), 1, std::nullopt)});
  };
  run_alone_up_to(whole.verdict == Verdict::kWA && !wants_all ? suspect + 1 : size);
  if (!std::ranges::all_of(outcomes, passes)) return outcomes;

  if (whole.verdict == Verdict::kTLE) {
    double room = seconds_for_one;
    for (const TestOutcome& outcome : outcomes) room += 2 * outcome.run.seconds;
    if (room > seconds_for_one * batch_allowance(size)) whole = run(0, size, room);
    if (whole.verdict == Verdict::kAC) return outcomes;
  }
  const auto [blamed, failure] = blame_run_up(size, whole, run);
  run_alone_up_to(blamed);
  if (!std::ranges::all_of(outcomes, passes)) return outcomes;
  outcomes.resize(wants_all ? size : blamed + 1);
  outcomes[blamed] = failure;
  return outcomes;
}

}  // namespace platemaze::internal
