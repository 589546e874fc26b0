#include "engine/search/census.h"

#include <atomic>
#include <bit>

namespace platemaze::internal {

Census take_census(const Puzzle& puzzle, const SearchContext& context, SearchStats& stats) {
  constexpr std::uint32_t kItAndItsMirror = 2;
  const Sweep sweep(context, puzzle, Mirrors::kOneOfEach);
  Bound never_lowered;
  Census census;
  const auto count = [&](std::span<const Slab> slabs, Bound& /*own*/) {
    Census part;
    sweep.search(slabs, never_lowered, [&](Slab /*slab*/, std::uint64_t members, int length) {
      part[length] += kItAndItsMirror * std::popcount(members);
    });
    part.for_each([&](Answer length, std::uint32_t found) { std::atomic_ref(census[length]) += found; });
  };
  sweep.for_slabs(never_lowered, count, stats);

  std::uint32_t with_path = 0;
  census.for_each([&](Answer /*length*/, std::uint32_t found) { with_path += found; });
  census[kNoPath] = kArrangementCount - with_path;
  return census;
}

Census take_census(const Puzzle& puzzle, const SearchContext& context) {
  SearchStats uncounted;
  return take_census(puzzle, context, uncounted);
}

std::uint32_t count_shorter(const Puzzle& puzzle, int limit, std::uint32_t most) {
  const Sweep sweep({}, puzzle, Mirrors::kOneOfEach);
  Bound bound(limit, 0);
  std::uint32_t count = 0;
  const auto add = [&](Slab /*slab*/, std::uint64_t members, int /*length*/) {
    count += std::popcount(members);
    if (count > most) bound.lower_to(0);
  };
  SearchStats uncounted;
  if (limit > kShortestPath)
    sweep.for_slabs(
        bound, [&](std::span<const Slab> slabs, Bound& /*own*/) { sweep.search(slabs, bound, add); },
        uncounted);
  return count;
}

}  // namespace platemaze::internal
