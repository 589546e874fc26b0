#include "tests/support/audit.h"

#include "engine/generate/families.h"

namespace platemaze::internal {
namespace {

// No experiment draws from this seed.
constexpr std::uint64_t kSeed = 20'000'001;

Trial run_afresh(const SolverFunction& solver_function, const Puzzle& puzzle) {
  TrialRunner runner(solver_function, 1, {});
  runner.record(puzzle, solver_function(puzzle, [] { return false; }));
  return runner.trial_of(puzzle);
}

}  // namespace

int contradictions_of(const Finding& finding, const SolverFunction& solver_function, int samples) {
  int count = run_afresh(solver_function, finding.fails_on).is_wrong() ? 0 : 1;
  if (finding.passes_on && !run_afresh(solver_function, *finding.passes_on).is_right()) ++count;
  Random random(kSeed);
  for (int i = 0; finding.prediction && i < samples; ++i) {
    const Trial trial = run_afresh(solver_function, finding.prediction->draw(random));
    if (trial.is_answered() && !finding.prediction->holds(trial)) ++count;
  }
  return count;
}

int contradictions_of(const Suspect& suspect, const SolverFunction& solver_function, int samples) {
  constexpr std::array kFamilies = {Family::kRandom, Family::kLong, Family::kDescents, Family::kUnique,
                                    Family::kNearMiss};
  int count = 0;
  for (int i = 0; i < samples; ++i) {
    const Puzzle puzzle = Generator({.family = kFamilies[i % kFamilies.size()], .seed = kSeed}).puzzle(i);
    const Trial trial = run_afresh(solver_function, puzzle);
    if (trial.is_answered() && trial.reply.number != solve_with(suspect.variant, puzzle)) ++count;
  }
  return count;
}

}  // namespace platemaze::internal
