#pragma once

#include "engine/core/puzzle.h"

namespace platemaze::internal {

// The shortest path that never steps down a layer, or kNoPath if none is as short as `longest`.
Answer best_climb(const Puzzle& puzzle, int longest);

}  // namespace platemaze::internal
