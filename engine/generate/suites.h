#pragma once

#include <cstddef>
#include <vector>

#include "engine/core/puzzle.h"

namespace platemaze::internal {

// Each suite is the start of the next, and this is how many puzzles it has.
enum class Suite : std::size_t {
  kTelling = 20,  // these catch every catalogued mistake, and tell them apart
  kQuick = 200,
  kFull = 2000,
};

std::vector<Puzzle> puzzles_of(Suite suite);

}  // namespace platemaze::internal
