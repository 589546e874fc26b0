#pragma once

#include "io/check/experiments/trial_runner.h"

namespace platemaze::internal {

// Closes cells for as long as the solver still fails in the same way, and the budget lasts. The open cells of
// `kept` stay open.
Puzzle shrink(TrialRunner& runner, Puzzle failing, TrialTest fails, const Puzzle& kept = {});

// Of the puzzles run so far, the simplest that fails: the one with the shortest path, then the fewest open
// cells, then the fewest plates to move and turn. Having no path counts as having the shortest. There must be
// one.
const Trial& simplest_failure(const TrialRunner& runner, TrialTest fails);

// Looks for simpler failures than that one, with so many puzzles whose paths are shorter, and then by
// shrinking it and by undoing its order and turns.
void simplify(TrialRunner& runner, TrialTest fails, int samples);

// Whether the solver has been seen not to fail with each one more cell closed.
bool is_minimal(const TrialRunner& runner, const Puzzle& failing, TrialTest fails);

}  // namespace platemaze::internal
