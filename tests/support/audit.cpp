#include "tests/support/audit.h"

#include "engine/generate/families.h"

namespace platemaze::internal {
namespace {

// No experiment draws from this seed.
constexpr std::uint64_t kSeed = 20'000'001;

Trial run_afresh(const Subject& subject, const Puzzle& puzzle) {
  Lab lab(subject, 1, {});
  lab.record(puzzle, subject(puzzle, [] { return false; }));
  return lab.trial_of(puzzle);
}

}  // namespace

int contradictions_of(const Finding& finding, const Subject& subject, int samples) {
  int count = run_afresh(subject, finding.fails_on).is_wrong() ? 0 : 1;
  if (finding.passes_on && !run_afresh(subject, *finding.passes_on).is_right()) ++count;
  Random random(kSeed);
  for (int i = 0; finding.prediction && i < samples; ++i) {
    const Trial trial = run_afresh(subject, finding.prediction->draw(random));
    if (trial.is_answered() && !finding.prediction->holds(trial)) ++count;
  }
  return count;
}

int contradictions_of(const Suspect& suspect, const Subject& subject, int samples) {
  constexpr std::array kFamilies = {Family::kRandom, Family::kLong, Family::kDescents, Family::kUnique,
                                    Family::kNearMiss};
  int count = 0;
  for (int i = 0; i < samples; ++i) {
    const Puzzle puzzle = Generator({.family = kFamilies[i % kFamilies.size()], .seed = kSeed}).puzzle(i);
    const Trial trial = run_afresh(subject, puzzle);
    if (trial.is_answered() && trial.reply.number != solve_with(suspect.form, puzzle)) ++count;
  }
  return count;
}

}  // namespace platemaze::internal
