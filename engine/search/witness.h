#pragma once

#include "engine/core/cube.h"
#include "engine/core/solution.h"
#include "engine/search/solve.h"

namespace platemaze::internal {

// The witness of a puzzle whose answer is known, or else is given as kUnsettled. Ties go to the least bottom
// plate, then its turn, the top plate, its turn, the inner plates from the bottom up, and their turns. Each
// step of the path goes to the least (layer, row, column) that is on a shortest path.
Witness find_witness(const Puzzle& puzzle, Answer answer, const Kernel& kernel = best_kernel(),
                     Search search = Search::kBounded);

// The same for many, which is far cheaper for those that answer 12. It calls `visit` with each in order.
void find_witnesses(std::span<const Puzzle> puzzles, std::span<const Answer> answers, const Kernel& kernel,
                    Search search, FunctionRef<void(const Witness&)> visit);

// For a puzzle with no path: of the arrangements with both corners open, one that gets nearest the exit,
// and the path there. Its `answer` is that path's length. With no such arrangement it is kNoPath.
Witness find_nearest_miss(const Puzzle& puzzle);

// A shortest path from the entrance to a cell that it can reach, by the same rule as a witness's.
Witness trace_path(Arrangement arrangement, Cube open, Cube goal);

}  // namespace platemaze::internal
