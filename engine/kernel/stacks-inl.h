// Bitset BFS over a list of arrangements. A long list is bit-sliced. A short one has a cube to a lane, and
// each layer in a vector of its own, so that a move between layers costs no shift.

namespace platemaze::internal::HWY_NAMESPACE {

using Layers = std::array<Lanes, kSide>;

// Lanes past the end of the list are blocked solid.
HWY_INLINE Layers stacks_of(const Faces& faces, std::span<const Arrangement> listed) {
  std::array<std::uint32_t, kLanes> padded{};
  const std::uint32_t* words = &listed[0].code;
  if (listed.size() < kLanes) {
    std::ranges::transform(listed, padded.begin(), &Arrangement::code);
    words = padded.data();
  }
  Table<kFaces> table;
  for (std::size_t i = 0; i < table.size(); ++i) table[i] = load(faces.from(i * kLanes));
  Layers open;
  Lanes codes = load(words);
  for (int z = kTopLayer; z >= 0; --z, codes = hn::ShiftRight<Arrangement::kFaceBits>(codes)) {
    open[z] = hn::IfThenElseZero(hn::FirstN(kTag, std::min<std::size_t>(listed.size(), kLanes)),
                                 look_up(table, codes & each(Arrangement::kFaceMask)));
  }
  return open;
}

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128

// Without vectors, a whole cube in two words is the quicker form.
inline void search_stacks(const Faces& faces, std::span<const Arrangement> listed, const Bound& bound,
                          OnArrival report) {
  std::array<Cube, kFaces> on_bottom;
  for (Face face = 0; face < kFaces; ++face) on_bottom[face] = Cube({faces[face], 0, 0, 0, 0});
  for (const Arrangement at : listed) {
    Cube open;
    for (int z = 0; z < kSide; ++z) open = open | on_bottom[at[z]].shifted(z * kUp);
    if (const int length = shortest_path(open, bound.best()); length != kUnreached) report(at, 1, length);
  }
}

inline void search_together(const Selection& puzzles, std::span<const Arrangement> listed,
                            std::span<int> lengths) {
  for (const auto* at = listed.data(); const auto i : puzzles)
    lengths[i] =
        std::min(lengths[i], shortest_path(Cube(stack_of(Faces(puzzles.batch()[i]), *at++)), lengths[i]));
}

#else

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

HWY_INLINE void search_in_lanes(const Faces& faces, std::span<const Arrangement> listed, const Bound& bound,
                                OnArrival report) {
  for (std::size_t first = 0; first < listed.size() && !bound.is_final(); first += kLanes) {
    const Layers open = stacks_of(faces, listed.subspan(first));
    Layers reached;
    for (int z = 0; z < kSide; ++z) reached[z] = open[z] & each(z == 0 ? kEntrance : 0);
    LaneSet arrived = 0;
    // The exit is an even number of moves away, so look only after every second move.
    for (int moves = 2; moves < bound.best(); moves += 2) {
      const Layers halfway = after_a_move(reached, open);
      reached = after_a_move(halfway, open);
      if (moves < kShortestPath) continue;
      const LaneSet before = std::exchange(arrived, lanes_where(has_any(reached[kTopLayer] & each(kExit))));
      for (const int lane : Members(arrived ^ before)) report(listed[first + lane], 1, moves);
      Lanes grown = each(0);
      for (int z = 0; z < kSide; ++z) grown = grown | (reached[z] ^ halfway[z]);
      if ((lanes_where(has_any(grown)) & ~arrived) == 0) break;
    }
  }
}

// For each cell, the plates in which it is open.
using PlatesByCell = std::array<PlateSet, kPlateCells>;

// Slices the arrangements' codes. A cell is then open in those whose plate is one of the cell's, before
// turning. Any bits that are left have no plate, and so are blocked solid.
HWY_NOINLINE void slice_list(const PlatesByCell& open_in, std::span<const Arrangement> listed,
                             SlicedCube& open) {
  SlicedWords words;
  std::memcpy(words.data(), listed.data(), listed.size_bytes());
  std::fill(words.begin() + listed.size(), words.end(), UINT32_MAX);
  const Sheet code = slice_words(words);
  for (int z = 0; z < kSide; ++z) {
    const auto digit = [&](int i) PLATEMAZE_INLINED {
      return hn::BitCast(kSliceTag, code[Arrangement::shift_of(z) + i]);
    };
    const Slice one = digit(2);
    const Slice two = digit(3);
    const std::array<Slice, kSide> has_plate = {hn::Not(one | two | digit(4)), hn::AndNot(two, one),
                                                hn::AndNot(one, two), hn::AndNot(digit(4), one & two),
                                                hn::AndNot(one, digit(4))};
    std::array<Slice, kAllPlates + 1> has_one_of;
    has_one_of[0] = hn::Zero(kSliceTag);
#pragma GCC unroll 31
    for (PlateSet plates = 1; plates <= kAllPlates; ++plates)
      has_one_of[plates] = has_one_of[plates & (plates - 1)] | has_plate[*Members(plates)];
    std::array<Slice, kPlateCells> unturned;
#pragma GCC unroll 25
    for (int cell = 0; cell < kPlateCells; ++cell) unturned[cell] = has_one_of[open_in[cell]];
    turn_layer(unturned, digit(0), digit(1), &open[z * kUp]);
  }
}

inline void search_stacks(const Faces& faces, std::span<const Arrangement> listed, const Bound& bound,
                          OnArrival report) {
  constexpr std::size_t kShortestSliced = kSliced * 3 / 8;
  if (listed.size() >= kShortestSliced) {
    PlatesByCell open_in{};
    for (int plate = 0; plate < kSide; ++plate) {
#pragma GCC unroll 25
      for (int cell = 0; cell < kPlateCells; ++cell)
        open_in[cell] |= (faces[face_of(plate, 0)] >> bit_of(cell) & 1) << plate;
    }
    while (listed.size() >= kShortestSliced && !bound.is_final()) {
      const std::size_t count = std::min(listed.size(), kSliced);
      SlicedCube open;
      slice_list(open_in, listed.first(count), open);
      search_sliced(open, bound, [&](Slice arrived, int length) PLATEMAZE_INLINED {
        for_each_sliced(hn::BitCast(kTag, arrived),
                        [&](std::size_t i) PLATEMAZE_INLINED { report(listed[i], 1, length); });
      });
      listed = listed.subspan(count);
    }
  }
  search_in_lanes(faces, listed, bound, report);
}

// Stacks the plates unturned, each with its turn in the two top bits, and turns them once they are sliced.
inline void search_together(const Selection& puzzles, std::span<const Arrangement> listed,
                            std::span<int> lengths) {
  constexpr int kTurnBit = kPlateBits - 2;
  for_each_bunch(puzzles, [&](const Bunch& bunch) PLATEMAZE_INLINED {
    SlicedCube open;
    for (int z = 0; z < kSide; ++z) {
      SlicedWords words{};
      for (std::size_t i = 0; i < bunch.indices.size(); ++i)
        words[i] = bunch.batch[bunch.indices[i]].plates[plate_of(listed[i][z])] | Plate(turn_of(listed[i][z]))
                                                                                      << kTurnBit;
      const Sheet layer = slice_words(words);
      std::array<Slice, kPlateCells> unturned;
      for (int cell = 0; cell < kPlateCells; ++cell)
        unturned[cell] = hn::BitCast(kSliceTag, layer[bit_of(cell)]);
      turn_layer(unturned, hn::BitCast(kSliceTag, layer[kTurnBit]),
                 hn::BitCast(kSliceTag, layer[kTurnBit + 1]), &open[z * kUp]);
    }
    search_sliced(open, Bound(), [&](Slice arrived, int length) PLATEMAZE_INLINED {
      for_each_sliced(hn::BitCast(kTag, arrived), [&](std::size_t i) PLATEMAZE_INLINED {
        lengths[bunch.indices[i]] = std::min(lengths[bunch.indices[i]], length);
      });
    });
    listed = listed.subspan(bunch.indices.size());
  });
}

#endif

}  // namespace platemaze::internal::HWY_NAMESPACE
