#pragma once

#include "engine/search/parts.h"

namespace platemaze::internal {

// The design with nothing added: a BFS over one Cube for each of the 122,880 arrangements, cut off by the
// bound. It uses no pruning rule and no kernel, so it is also a check on those.
Answer solve_plainly(const Puzzle& puzzle, const SearchContext& context, SearchStats& stats);

}  // namespace platemaze::internal
