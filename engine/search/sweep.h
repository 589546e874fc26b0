#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "engine/search/parts.h"

namespace platemaze::internal {

enum class Mirrors { kBoth, kOneOfEach };

// The part of a puzzle's 120 x 1024 arrangements that is still to be searched. It starts as all those
// with open corners, in blocks of six slabs that share their bottom and top faces.
class Sweep {
 public:
  Sweep(const SearchContext& context, const Puzzle& puzzle, Mirrors mirrors);

  // Narrows the sweep to the arrangements that the joint rules leave in these partitions, unless those are so
  // many that whole slabs are quicker. Only descents are sure to be found afterwards.
  void keep_only_descents(PartitionSet partitions);

  [[nodiscard]] bool empty() const { return parts() == 0; }

  // Lowers the bound to the shortest path in the sweep.
  void minimise(Bound& bound, SearchStats& stats) const;

  // Hands out the slabs a few at a time, until the bound is final. With no executor the handfuls come in
  // order of bottom face and top face; with one, from several threads at once. Not after narrowing.
  void for_slabs(Bound& bound, FunctionRef<void(std::span<const Slab>, Bound&)> visit,
                 SearchStats& stats) const;

  void search(std::span<const Slab> slabs, const Bound& bound, OnArrival report) const {
    context_.kernel->search_slabs(faces_, slabs, bound, report);
  }

  [[nodiscard]] std::array<Plate, kSide> stack(Arrangement at) const { return stack_of(faces_, at); }

 private:
  [[nodiscard]] FaceSet tops_over(Face bottom) const;
  [[nodiscard]] std::size_t parts() const;

  SearchContext context_;
  Faces faces_;
  Mirrors mirrors_;
  std::size_t block_count_ = 0;
  std::optional<std::size_t> sieved_count_;
  std::array<Arrangement, Kernel::kMostSieved> sieved_;
};

}  // namespace platemaze::internal
