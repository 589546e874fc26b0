// The BFS bit-sliced: a vector for each cell, and an arrangement in each bit. A slab fills a 64-bit lane.

namespace platemaze::internal::HWY_NAMESPACE {

constexpr hn::CappedTag<std::uint64_t, 8> kSliceTag;
using Slice = hn::Vec<decltype(kSliceTag)>;
constexpr std::size_t kSlabsAtOnce = hn::MaxLanes(kSliceTag);
using SlicedCube = std::array<Slice, kCubeCells>;

HWY_INLINE bool no_bits(Slice slice) { return hn::AllTrue(kSliceTag, slice == hn::Zero(kSliceTag)); }

// The members of a slab whose turn at an inner layer has the given bit.
constexpr std::uint64_t members_with_turn_bit(int layer, int bit) {
  std::uint64_t members = 0;
  for (int member = 0; member < Slab::kSize; ++member) {
    if ((Slab::inner_turn(member, layer) & bit) != 0) members |= std::uint64_t{1} << member;
  }
  return members;
}

// The cell that a quarter turn brings to this one.
constexpr int before_turn(int cell) { return (kSide - 1 - cell % kSide) * kSide + cell / kSide; }

// Writes a layer's cells, after turning them for just some arrangements.
HWY_INLINE void turn_layer(const std::array<Slice, kPlateCells>& unturned, Slice by_a_quarter,
                           Slice by_a_half, Slice* open) {
#pragma GCC unroll 13
  for (int cell = 0; cell <= kPlateCells / 2; ++cell) {
    const int opposite = kPlateCells - 1 - cell;
    const Slice here = choose(by_a_quarter, unturned[before_turn(cell)], unturned[cell]);
    const Slice there = choose(by_a_quarter, unturned[before_turn(opposite)], unturned[opposite]);
    open[cell] = choose(by_a_half, there, here);
    open[opposite] = choose(by_a_half, here, there);
  }
}

// `sliced` holds the faces that the layer has now, and often needs no change.
template <int Layer>
HWY_NOINLINE void slice_layer(const Faces& faces, std::span<const Slab> slabs,
                              std::array<std::uint64_t, kSlabsAtOnce>& sliced, SlicedCube& open) {
  std::uint64_t differ = 0;
  for (std::size_t i = 0; i < kSlabsAtOnce; ++i) {
    const std::uint64_t face = i < slabs.size() ? faces[slabs[i].unturned[Layer]] : 0;
    differ |= std::exchange(sliced[i], face) ^ face;
  }
  if (differ == 0) return;
  const Slice face = hn::LoadU(kSliceTag, sliced.data());
  std::array<Slice, kPlateCells> unturned;
#pragma GCC unroll 25
  for (int cell = 0; cell < kPlateCells; ++cell) {
    const Slice bit = hn::Set(kSliceTag, cell_at(cell / kSide, cell % kSide));
    unturned[cell] = hn::VecFromMask(kSliceTag, hn::TestBit(face, bit));
  }
  constexpr bool kInner = Layer != 0 && Layer != kTopLayer;
  constexpr std::uint64_t kQuarterTurned = kInner ? members_with_turn_bit(Layer, 1) : 0;
  constexpr std::uint64_t kHalfTurned = kInner ? members_with_turn_bit(Layer, 2) : 0;
  turn_layer(unturned, hn::Set(kSliceTag, kQuarterTurned), hn::Set(kSliceTag, kHalfTurned),
             &open[Layer * kUp]);
}

// The first pass has no moves away from the exit. Watching for growth takes two instructions in seven.
enum class Pass { kFirst, kWatched, kUnwatched };

// Updates a layer's cells in place, from entrance to exit, and returns what grew. Left to inline five of
// these, compilers shuffle the whole cube through the stack.
template <bool HasBelow, bool HasAbove, Pass Kind>
HWY_NOINLINE void pass_over_layer(const Slice* HWY_RESTRICT open, Slice* HWY_RESTRICT reached, Slice& grown) {
  Slice changed = grown;
#pragma GCC unroll 25
  for (int cell = 0; cell < kPlateCells; ++cell) {
    const Cell at = Cell::at(cell);
    Slice near = HasBelow ? reached[cell - kUp] : cell == 0 ? open[0] : hn::Zero(kSliceTag);
    if constexpr (Kind != Pass::kFirst) {
      if (HasAbove) near = near | reached[cell + kUp];
      if (at.row < kSide - 1) near = near | reached[cell + kSouth];
      if (at.column < kSide - 1) near = near | reached[cell + kEast];
    }
    if (at.row > 0) near = near | reached[cell - kSouth];
    near = at.column > 0 ? (near | reached[cell - kEast]) & open[cell] : near & open[cell];
    if constexpr (Kind == Pass::kWatched) changed = changed | (near ^ reached[cell]);
    reached[cell] = near;
  }
  grown = changed;
}

// A cell sees this pass's values behind it and the last pass's ahead of it. So a pass allows any number of
// moves toward the exit and one more away from it, and pass k finds the paths of 12 + 2k.
template <Pass Kind>
HWY_INLINE Slice pass_over(const SlicedCube& open, SlicedCube& reached) {
  Slice grown = hn::Zero(kSliceTag);
  pass_over_layer<false, true, Kind>(open.data(), reached.data(), grown);
  for (int z = 1; z < kTopLayer; ++z)
    pass_over_layer<true, true, Kind>(&open[z * kUp], &reached[z * kUp], grown);
  pass_over_layer<true, false, Kind>(&open[kTopLayer * kUp], &reached[kTopLayer * kUp], grown);
  return grown;
}

// Calls `arrive(arrangements, length)` for each length below the bound that some have as their shortest.
template <class Arrive>
HWY_INLINE void search_sliced(const SlicedCube& open, const Bound& bound, Arrive arrive) {
  // In the first two passes, and so near the bound, stopping early would seldom save what watching costs.
  constexpr int kUnwatchedMoves = 4 * kDetour;
  SlicedCube reached;
  pass_over<Pass::kFirst>(open, reached);
  Slice arrived = hn::Zero(kSliceTag);
  for (int length = kShortestPath;; length += kDetour) {
    if (!no_bits(reached.back() ^ arrived)) arrive(reached.back() ^ arrived, length);
    arrived = reached.back();
    if (length + kDetour >= bound.best()) return;
    if (length < kShortestPath + 2 * kDetour || length + kDetour + kUnwatchedMoves >= bound.best()) {
      pass_over<Pass::kUnwatched>(open, reached);
    } else if (no_bits(hn::AndNot(arrived, pass_over<Pass::kWatched>(open, reached)))) {
      return;
    }
  }
}

inline void search_slabs(const Faces& faces, std::span<const Slab> all, const Bound& bound,
                         OnArrival report) {
  SlicedCube open;
  std::array<std::array<std::uint64_t, kSlabsAtOnce>, kSide> sliced;
  for (auto& layer : sliced) layer.fill(UINT64_MAX);
  for (std::size_t first = 0; first < all.size() && !bound.is_final(); first += kSlabsAtOnce) {
    const auto slabs = all.subspan(first, std::min(kSlabsAtOnce, all.size() - first));
    slice_layer<0>(faces, slabs, sliced[0], open);
    slice_layer<1>(faces, slabs, sliced[1], open);
    slice_layer<2>(faces, slabs, sliced[2], open);
    slice_layer<3>(faces, slabs, sliced[3], open);
    slice_layer<4>(faces, slabs, sliced[4], open);
    search_sliced(open, bound, [&](Slice arrived, int length) PLATEMAZE_INLINED {
      std::array<std::uint64_t, kSlabsAtOnce> members{};
      hn::StoreU(arrived, kSliceTag, members.data());
      for (std::size_t i = 0; i < slabs.size(); ++i) {
        if (members[i] != 0) report(slabs[i][*Members(members[i])], std::popcount(members[i]), length);
      }
    });
  }
}

}  // namespace platemaze::internal::HWY_NAMESPACE
