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

// How many mirror pairs of arrangements have a path shorter than `limit`. It stops counting once they are
// over `most`.
std::uint32_t count_shorter(const Puzzle& puzzle, int limit, std::uint32_t most);

}  // namespace platemaze::internal
