#include "engine/search/census.h"

#include <atomic>

namespace platemaze::internal {

Census take_census(const Puzzle& puzzle, const SearchContext& context, Search search) {
  constexpr std::uint32_t kItAndItsMirror = 2;
  Sweep sweep(context, puzzle, Mirrors::kOneOfEach);
  const ShortPaths counted = search == Search::kBounded ? sweep.narrow_and_count() : ShortPaths();
  Census census;
  census[kShortestPath] = kItAndItsMirror * counted.twelve;
  census[kShortestPath + kDetour] = kItAndItsMirror * counted.fourteen;
  Bound never_lowered;
  const auto add_part = [&](Sweep::Part search_part, Bound& /*own*/) {
    Census part;
    search_part(never_lowered, [&](Arrangement /*first*/, int count, int length) {
      part[length] += kItAndItsMirror * count;
    });
    part.for_each([&](Answer length, std::uint32_t found) { std::atomic_ref(census[length]) += found; });
  };
  SearchStats uncounted;
  sweep.for_parts(never_lowered, add_part, uncounted);

  std::uint32_t with_path = 0;
  census.for_each([&](Answer /*length*/, std::uint32_t found) { with_path += found; });
  census[kNoPath] = kArrangementCount - with_path;
  return census;
}

}  // namespace platemaze::internal
