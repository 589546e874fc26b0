#pragma once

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

  // Narrows a sweep of one of each mirror pair to the arrangements that the sieve leaves. Returns false, and
  // leaves it whole, if those are over `most`, or so many that slabs are quicker.
  bool narrow(std::size_t most);
  // The same for a sweep that will be minimised. It drops the turns that leave a plate as it was, and may
  // search some arrangements and lower the bound.
  bool narrow(Bound& bound, SearchStats& stats);
  // The same for a census. It may also drop arrangements that have a short path, and returns how many.
  ShortPaths narrow_and_count();

  [[nodiscard]] bool empty() const { return parts() == 0; }

  // What the sieve left, after narrowing.
  [[nodiscard]] std::span<const Arrangement> listed() const { return sieved_.listed(); }

  // Lowers the bound to the shortest path in the sweep.
  void minimise(Bound& bound, SearchStats& stats) const;

  // Searches one part of a sweep, and reports its arrangements whose shortest path is below the bound.
  using Part = FunctionRef<void(const Bound&, OnArrival)>;

  // Hands out the parts until the bound is final: with an executor, from several threads at once.
  void for_parts(Bound& bound, FunctionRef<void(Part, Bound&)> visit, SearchStats& stats) const;

  // The same for the slabs of a whole sweep. With no executor they come in order of bottom face and top face.
  void for_slabs(Bound& bound, FunctionRef<void(std::span<const Slab>, Bound&)> visit,
                 SearchStats& stats) const;

 private:
  [[nodiscard]] FaceSet tops_over(Face bottom) const;
  [[nodiscard]] std::size_t parts() const;
  [[nodiscard]] auto while_under(std::size_t most) const;

  SearchContext context_;
  Puzzle puzzle_;
  FaceSet entrances_;
  Mirrors mirrors_;
  std::size_t block_count_ = 0;
  bool is_narrow_ = false;
  SieveList sieved_;
};

// A sweep on this thread that never uses slabs, and so reports each arrangement by itself: one of each mirror
// pair whose shortest path is below the bound. It stops once the bound is final.
void search_each(const Puzzle& puzzle, const Faces& faces, const Bound& bound, OnArrival report);

}  // namespace platemaze::internal
