#pragma once

#include "engine/core/solution.h"
#include "engine/search/sweep.h"

namespace platemaze::internal {

Census take_census(const Puzzle& puzzle, const SearchContext& context, SearchStats& stats);
Census take_census(const Puzzle& puzzle, const SearchContext& context = {});

// How many mirror pairs of arrangements have a path shorter than `limit`. It stops counting once they are
// over `most`.
std::uint32_t count_shorter(const Puzzle& puzzle, int limit, std::uint32_t most);

}  // namespace platemaze::internal
