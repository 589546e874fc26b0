// The same BFS bit-sliced: a vector for each cell, a slab to each 64-bit lane, an arrangement to
// each bit. It cannot pick single arrangements, but searches whole slabs several times as fast.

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

template <int Layer>
HWY_NOINLINE void slice_layer(const Faces& faces, std::span<const Slab> slabs, SlicedCube& open) {
  std::array<std::uint64_t, kSlabsAtOnce> words{};
  for (std::size_t i = 0; i < slabs.size(); ++i) words[i] = faces[slabs[i].unturned[Layer]];
  const Slice face = hn::LoadU(kSliceTag, words.data());

  std::array<Slice, kPlateCells> unturned;
#pragma GCC unroll 25
  for (int cell = 0; cell < kPlateCells; ++cell) {
    const Slice bit = hn::Set(kSliceTag, cell_at(cell / kSide, cell % kSide));
    unturned[cell] = hn::VecFromMask(kSliceTag, hn::TestBit(face, bit));
  }

  constexpr bool kInner = Layer != 0 && Layer != kTopLayer;
  constexpr std::uint64_t kQuarterTurned = kInner ? members_with_turn_bit(Layer, 1) : 0;
  constexpr std::uint64_t kHalfTurned = kInner ? members_with_turn_bit(Layer, 2) : 0;
  const auto choose = [](std::uint64_t members, Slice theirs, Slice others) HWY_ATTR {
    // Not IfVecThenElse, which on most targets chooses whole bytes.
    return others ^ ((others ^ theirs) & hn::Set(kSliceTag, members));
  };
#pragma GCC unroll 13
  for (int cell = 0; cell <= kPlateCells / 2; ++cell) {
    const int opposite = kPlateCells - 1 - cell;
    const Slice here = choose(kQuarterTurned, unturned[before_turn(cell)], unturned[cell]);
    const Slice there = choose(kQuarterTurned, unturned[before_turn(opposite)], unturned[opposite]);
    open[Layer * kPlateCells + cell] = choose(kHalfTurned, there, here);
    open[Layer * kPlateCells + opposite] = choose(kHalfTurned, here, there);
  }
}

// Updates a layer's cells in place, from entrance to exit, and returns what grew. Left to inline five of
// these, compilers shuffle the whole cube through the stack.
template <bool HasBelow, bool HasAbove, bool FirstPass>
HWY_NOINLINE void pass_over_layer(const Slice* HWY_RESTRICT open, Slice* HWY_RESTRICT reached, Slice& grown) {
  Slice changed = grown;
#pragma GCC unroll 25
  for (int cell = 0; cell < kPlateCells; ++cell) {
    const Cell at = Cell::at(cell);
    Slice near = HasBelow ? reached[cell - kUp] : cell == 0 ? open[0] : hn::Zero(kSliceTag);
    if constexpr (!FirstPass) {
      if (HasAbove) near = near | reached[cell + kUp];
      if (at.row < kSide - 1) near = near | reached[cell + kSouth];
      if (at.column < kSide - 1) near = near | reached[cell + kEast];
    }
    if (at.row > 0) near = near | reached[cell - kSouth];
    near = at.column > 0 ? (near | reached[cell - kEast]) & open[cell] : near & open[cell];
    changed = changed | (FirstPass ? near : near ^ reached[cell]);
    reached[cell] = near;
  }
  grown = changed;
}

// A cell sees this pass's values behind it and the last pass's ahead of it. So a pass allows any number of
// moves toward the exit and one more away from it, and pass k finds the paths of 12 + 2k.
template <bool FirstPass>
HWY_INLINE Slice pass_over(const SlicedCube& open, SlicedCube& reached) {
  Slice grown = hn::Zero(kSliceTag);
  pass_over_layer<false, true, FirstPass>(open.data(), reached.data(), grown);
  for (int z = 1; z < kTopLayer; ++z)
    pass_over_layer<true, true, FirstPass>(&open[z * kUp], &reached[z * kUp], grown);
  pass_over_layer<true, false, FirstPass>(&open[kTopLayer * kUp], &reached[kTopLayer * kUp], grown);
  return grown;
}

HWY_INLINE void search_slabs_at_once(const Faces& faces, std::span<const Slab> slabs, const Bound& bound,
                                     OnArrival report) {
  SlicedCube open;
  slice_layer<0>(faces, slabs, open);
  slice_layer<1>(faces, slabs, open);
  slice_layer<2>(faces, slabs, open);
  slice_layer<3>(faces, slabs, open);
  slice_layer<4>(faces, slabs, open);

  SlicedCube reached;
  Slice grown = pass_over<true>(open, reached);
  Slice reported = hn::Zero(kSliceTag);
  for (int length = kShortestPath;; length += kDetour) {
    if (const Slice arrived = reached.back() ^ reported; !no_bits(arrived)) {
      std::array<std::uint64_t, kSlabsAtOnce> members{};
      hn::StoreU(arrived, kSliceTag, members.data());
      for (std::size_t i = 0; i < slabs.size(); ++i) {
        if (members[i] != 0) report(slabs[i], members[i], length);
      }
      reported = reached.back();
    }
    if (length + kDetour >= bound.best() || no_bits(hn::AndNot(reported, grown))) return;
    grown = pass_over<false>(open, reached);
  }
}

inline void search_slabs(const Faces& faces, std::span<const Slab> slabs, const Bound& bound,
                         OnArrival report) {
  for (std::size_t first = 0; first < slabs.size() && !bound.is_final(); first += kSlabsAtOnce) {
    search_slabs_at_once(faces, slabs.subspan(first, std::min(kSlabsAtOnce, slabs.size() - first)), bound,
                         report);
  }
}

}  // namespace platemaze::internal::HWY_NAMESPACE
