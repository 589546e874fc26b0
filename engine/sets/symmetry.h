#pragma once

#include "engine/core/puzzle.h"

namespace platemaze::internal {

// One puzzle that stands for all its copies. A copy has the same plates in any order and at any turns, or
// else all five of them flipped, which gives the mirror image of every maze. Copies have one answer.
Puzzle canonical_form(const Puzzle& puzzle);

// A number from 0 up to 1, which is the same for all copies of a puzzle and otherwise as good as random.
double split_key_of(const Puzzle& puzzle, std::uint64_t seed);

}  // namespace platemaze::internal
