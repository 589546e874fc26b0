#pragma once

#include "engine/core/puzzle.h"
#include "engine/core/random.h"

namespace platemaze::internal {

// Breeds a puzzle of a shape that an optimiser would test for, such as full, equal or symmetric plates. It
// has few best arrangements, so a short cut that skips some is likely to lose the answer. Half of these
// puzzles miss their shape by one cell, for a test that is too hasty.
Puzzle breed_shape(Random& random);

}  // namespace platemaze::internal
