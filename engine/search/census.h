#pragma once

#include "engine/core/solution.h"
#include "engine/search/solve.h"

namespace platemaze::internal {

constexpr Census kNoPathAtAll = [] {
  Census census;
  census[kNoPath] = kArrangementCount;
  return census;
}();

// Only the bounded census uses the sieve. Any other searches every arrangement that has open corners.
Census take_census(const Puzzle& puzzle, const SearchContext& context = {}, Search search = Search::kBounded);

}  // namespace platemaze::internal
