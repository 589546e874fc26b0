#pragma once

#include "engine/core/solution.h"
#include "engine/search/sweep.h"

namespace platemaze::internal {

Census take_census(const Puzzle& puzzle, const SearchContext& context, SearchStats& stats);
Census take_census(const Puzzle& puzzle, const SearchContext& context = {});

}  // namespace platemaze::internal
