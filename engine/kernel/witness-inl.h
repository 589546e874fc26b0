// Witnesses for paths of 12, from the climb table, with a puzzle in each bit. It makes the choices of the tie
// rule one after another, and each time asks the table which of them still leave a path. A choice moves or
// turns a sheet for just the puzzles that make it, so the sheets end up as each puzzle's stack.

namespace platemaze::internal::HWY_NAMESPACE {

// A plate carries its number and its turn in bits that are no cell.
constexpr int kNumberBit = 29;
constexpr std::array<int, 2> kTurnBits = {kRowStride - 1, 2 * kRowStride - 1};

using Choices = std::array<Turns, kSide>;

template <int Turn>
HWY_INLINE void turn_where(Lanes where, Sheet& plate) {
  const Sheet before = plate;
#pragma GCC unroll 25
  for (int cell = 0; cell < kPlateCells; ++cell)
    plate[bit_of(cell)] = choose(where, before[bit_of(cell, Turn)], before[bit_of(cell)]);
  plate[kTurnBits[Turn - 1]] = where;
}

HWY_NOINLINE void take_first_turn(const Turns& possible, Sheet& plate) {
  turn_where<1>(without(possible[1] | hn::Not(possible[2]), possible[0]), plate);
  turn_where<2>(hn::Not(possible[0] | possible[1]), plate);
}

// Moves the first possible plate from `first` on to that place, and keeps the others in order. Gives its
// turns.
HWY_NOINLINE Turns take_first_plate(const Choices& possible, int first, Sheets& plates) {
  Turns turns = possible[kTopLayer];
  std::array<Lanes, kSide> is_later;
  Lanes none = each(UINT32_MAX);
  for (int i = first; i < kTopLayer; ++i) {
    const Lanes any = hn::Or3(possible[i][0], possible[i][1], possible[i][2]) | possible[i][3];
    for (int turn = 0; turn < kTurns; ++turn)
      turns[turn] = choose(none & any, possible[i][turn], turns[turn]);
    is_later[i] = none = without(none, any);
  }
  for (int i = kTopLayer - 1; i >= first; --i) {
    for (int bit = 0; bit < kPlateBits; ++bit) {
      const Lanes differ = (plates[i][bit] ^ plates[i + 1][bit]) & is_later[i];
      plates[i][bit] = plates[i][bit] ^ differ;
      plates[i + 1][bit] = plates[i + 1][bit] ^ differ;
    }
  }
  return turns;
}

template <int Turn>
HWY_INLINE Sheet filled(const Sheet& from, const Sheet& plate) {
  Sheet top = empty_sheet();
  fill_forward<Turn>(from, plate, top);
  return top;
}

// The turns of a plate that lead from one side's cells to the other's, which are half-turned.
HWY_NOINLINE Turns turns_between(const Sheet& near, const Sheet& plate, const Sheet& far) {
  Turns possible;
  for_each_turn([&](auto turn) PLATEMAZE_INLINED { possible[turn] = meet(filled<turn>(near, plate), far); });
  return possible;
}

// The faces that can lie next to `near`, with the other plates from `first` on between them and `far`.
HWY_NOINLINE Choices faces_beside(const Sheet& near, const Sheets& plates, int first, const Sheet& far) {
  const PlateSet free = kAllPlates >> first;
  ClimbTable top;
  top[0] = far;
  for (PlateSet used = 1; used < free; ++used) {
    clear(top[used]);
    for (const int i : Members(used)) cross(top[used ^ 1U << i], plates[first + i], top[used]);
  }
  Choices possible;
  for (const int i : Members(free))
    possible[first + i] = turns_between(near, plates[first + i], top[free ^ 1U << i]);
  return possible;
}

// Leaves the bottom layer first, then the top one, and then the inner ones.
HWY_INLINE void stack_by_tie_rule(Sheets& plates) {
  const Sheet corner = entrance_sheet();
  take_first_turn(take_first_plate(faces_beside(corner, plates, 0, corner), 0, plates), plates[0]);
  Sheet below = filled<0>(corner, plates[0]);

  const Turns mirrored = take_first_plate(faces_beside(corner, plates, 1, below), 1, plates);
  take_first_turn({mirrored[2], mirrored[3], mirrored[0], mirrored[1]}, plates[1]);
  // What is reached from the exit, in the layer above each inner one.
  std::array<Sheet, 3> above = {empty_sheet(), empty_sheet(), empty_sheet()};
  above[2] = filled<2>(corner, plates[1]);

  take_first_plate(faces_beside(below, plates, 2, above[2]), 2, plates);
  Sheet any_turn = empty_sheet();
  cross(below, plates[2], any_turn);
  take_first_plate(faces_beside(any_turn, plates, 3, above[2]), 3, plates);
  cross(above[2], plates[4], above[1]);
  cross(above[1], plates[3], above[0]);
  for (int i = 0; i < 3; ++i) {
    take_first_turn(turns_between(below, plates[2 + i], above[i]), plates[2 + i]);
    below = filled<0>(below, plates[2 + i]);
  }
}

// Closes the cells that lead nowhere, and then all but those of the path: east if it can, or else south, or
// else up.
HWY_INLINE void keep_only_path(const std::array<Sheet*, kSide>& layers) {
  const auto cell = [&](int index) PLATEMAZE_INLINED -> Lanes& {
    const Cell at = Cell::at(index);
    return (*layers[at.layer])[cell_bit(at.row, at.column)];
  };
  std::array<Lanes, kCubeCells + kUp> arrives;
  arrives.fill(each(0));
  const auto ahead = [&](int index, Axis axis) PLATEMAZE_INLINED {
    return index / axis % kSide < kSide - 1 ? cell(index + axis) : each(0);
  };
  for (int i = kCubeCells - 2; i >= 0; --i)
    cell(i) = cell(i) & hn::Or3(ahead(i, kEast), ahead(i, kSouth), ahead(i, kUp));
  arrives[0] = cell(0);
  for (int i = 0; i < kCubeCells; ++i) {
    Lanes walking = cell(i) = arrives[i];
    for (const Axis axis : {kEast, kSouth, kUp}) {
      arrives[i + axis] = hn::OrAnd(arrives[i + axis], walking, ahead(i, axis));
      walking = without(walking, ahead(i, axis));
    }
  }
}

// A path of 12 visits its cells in the order of their numbers.
HWY_INLINE void read_witness(const std::array<Plate, kSide>& layers, Witness& witness) {
  witness.answer = kShortestPath;
  witness.arrangement = {};
  for (int z = 0; z < kSide; ++z) {
    const auto turn =
        static_cast<int>((layers[z] >> kTurnBits[0] & 1) | (layers[z] >> kTurnBits[1] & 1) << 1);
    witness.arrangement =
        witness.arrangement | Arrangement::layer(z, face_of(static_cast<int>(layers[z] >> kNumberBit), turn));
  }
  Cube path(layers);
  for (int step = 0; step <= kShortestPath; ++step)
    witness.cells[step] = static_cast<std::uint8_t>(path.take_first());
}

inline void witness_twelves(const Selection& selection, std::span<Witness> witnesses) {
  for_each_bunch(selection, [&](const Bunch& bunch) PLATEMAZE_INLINED {
    Sheets plates;
    slice(bunch, plates);
    for (int plate = 0; plate < kSide; ++plate) {
      for (const int digit : Members(plate)) plates[plate][kNumberBit + digit] = each(UINT32_MAX);
    }
    stack_by_tie_rule(plates);
    const std::array<Sheet*, kSide> layers = {plates.data(), &plates[2], &plates[3], &plates[4], &plates[1]};
    keep_only_path(layers);
    const std::array words = {unslice(*layers[0]), unslice(*layers[1]), unslice(*layers[2]),
                              unslice(*layers[3]), unslice(*layers[4])};
    for (std::size_t i = 0; i < bunch.indices.size(); ++i)
      read_witness({words[0][i], words[1][i], words[2][i], words[3][i], words[4][i]},
                   witnesses[bunch.indices[i]]);
  });
}

}  // namespace platemaze::internal::HWY_NAMESPACE
