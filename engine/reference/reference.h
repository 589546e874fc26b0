#pragma once

#include <array>

#include "engine/core/solution.h"

// The puzzle solved the obvious way, with arrays and a queue. It shares only data types with the
// rest of the engine, so that the two cannot be wrong for the same reason.
namespace platemaze::internal::reference {

using Grid = std::array<std::array<bool, kSide>, kSide>;
using Stack = std::array<const Grid*, kSide>;
// Indexed by plate, then by clockwise quarter turns.
using TurnedGrids = std::array<std::array<Grid, kTurns>, kSide>;

TurnedGrids turned_grids(const Puzzle& puzzle);

enum class Moves { kAll, kNeverDown };

// The fewest moves from (0,0,0) to (4,4,4), or kNoPath.
Answer distance(const Stack& stack, Moves moves = Moves::kAll);

Answer solve(const Puzzle& puzzle, Moves moves = Moves::kAll);

Census census(const Puzzle& puzzle);

}  // namespace platemaze::internal::reference
