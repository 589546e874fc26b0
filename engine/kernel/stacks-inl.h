// Bitset BFS over several cubes at once: a cube to a lane, and each layer in a vector of its own, so
// that a move between layers costs no shift.

namespace platemaze::internal::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128

// Without vectors, a whole cube in two words is the quicker form.
inline void search_stacks(const Faces& faces, std::span<const Arrangement> listed, Bound& bound) {
  for (const Arrangement at : listed) bound.lower_to(shortest_path(Cube(stack_of(faces, at)), bound.best()));
}

#else

using Layers = std::array<Lanes, kSide>;

HWY_INLINE Layers after_a_move(const Layers& reached, const Layers& open) {
  Layers next;
  for (int z = 0; z < kSide; ++z) {
    Lanes near = spread(reached[z]);
    if (z > 0) near = near | reached[z - 1];
    if (z < kTopLayer) near = near | reached[z + 1];
    next[z] = near & open[z];
  }
  return next;
}

// Looks each lane's face up in a vector's worth of the table at a time, which is quicker than gathering.
HWY_INLINE Lanes cells_of(const Faces& faces, Lanes face) {
  const auto index = hn::IndicesFromVec(kTag, face & each(kLanes - 1));
  Lanes cells = hn::TableLookupLanes(load(faces.from(0)), index);
  for (Face first = kLanes; first < kFaces; first += kLanes) {
    cells = hn::IfThenElse((face & each(-kLanes)) == each(first),
                           hn::TableLookupLanes(load(faces.from(first)), index), cells);
  }
  return cells;
}

// Lanes past the end of the list are blocked solid.
HWY_INLINE Layers stacks_of(const Faces& faces, std::span<const Arrangement> listed) {
  std::array<std::uint32_t, kLanes> padded{};
  const std::uint32_t* words = &listed[0].code;
  if (listed.size() < kLanes) {
    std::ranges::transform(listed, padded.begin(), &Arrangement::code);
    words = padded.data();
  }
  Layers open;
  Lanes codes = load(words);
  for (int z = kTopLayer; z >= 0; --z, codes = hn::ShiftRight<Arrangement::kFaceBits>(codes)) {
    open[z] = hn::IfThenElseZero(hn::FirstN(kTag, std::min<std::size_t>(listed.size(), kLanes)),
                                 cells_of(faces, codes & each(Arrangement::kFaceMask)));
  }
  return open;
}

inline void search_stacks(const Faces& faces, std::span<const Arrangement> listed, Bound& bound) {
  for (std::size_t first = 0; first < listed.size() && !bound.is_final(); first += kLanes) {
    const Layers open = stacks_of(faces, listed.subspan(first));
    Layers reached;
    for (int z = 0; z < kSide; ++z) reached[z] = open[z] & each(z == 0 ? kEntrance : 0);
    // The exit is an even number of moves away, so look only after every second move.
    for (int moves = 2; moves < bound.best(); moves += 2) {
      const Layers halfway = after_a_move(reached, open);
      reached = after_a_move(halfway, open);
      if (!all_empty(reached[kTopLayer] & each(kExit))) bound.lower_to(moves);
      Lanes grown = each(0);
      for (int z = 0; z < kSide; ++z) grown = grown | (reached[z] ^ halfway[z]);
      if (all_empty(grown)) break;
    }
  }
}

#endif

}  // namespace platemaze::internal::HWY_NAMESPACE
