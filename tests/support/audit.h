#pragma once

#include "io/check/experiments/diagnosis.h"

namespace platemaze::internal {

// Each gives how many fresh puzzles contradict what was said of a solver. A finding's own two are run again
// too.
int contradictions_of(const Finding& finding, const SolverFunction& solver_function, int samples);
int contradictions_of(const Suspect& suspect, const SolverFunction& solver_function, int samples);

}  // namespace platemaze::internal
