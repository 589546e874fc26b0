#include "io/solver/batches.h"

#include <algorithm>

namespace platemaze::internal {
namespace {

bool passes(const TestOutcome& outcome) { return outcome.run.verdict == Verdict::kAC; }

// For tests that were answered rightly in one run of `size`.
std::vector<TestOutcome> passed_together(std::size_t count, const RunResult& run, std::size_t size) {
  return std::vector<TestOutcome>(count, {{.seconds = run.seconds / static_cast<double>(size)}});
}

}  // namespace

// The answers before the first wrong or missing one stand, and that test is run alone. So is each later one,
// if all are wanted or the batch timed out. If they are all right, it is then run again with the time that
// they took and more.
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
  run_alone_up_to(wants_all || whole.verdict == Verdict::kTLE ? size : suspect + 1);
  if (!std::ranges::all_of(outcomes, passes)) return outcomes;

  if (whole.verdict == Verdict::kTLE) {
    double room = seconds_for_one;
    for (const TestOutcome& outcome : outcomes) room += 2 * outcome.run.seconds;
    if (room > seconds_for_one * batch_allowance(size)) whole = run(0, size, room);
    if (whole.verdict == Verdict::kAC) return outcomes;
  }
  outcomes.resize(wants_all ? size : suspect + 1);
  outcomes[suspect] = {whole, true};
  return outcomes;
}

}  // namespace platemaze::internal
