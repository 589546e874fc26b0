// Bit-sliced plates: a vector for each cell, and a puzzle in each bit. A move or a turn is then only a change
// of index, and one instruction works on hundreds of puzzles.

namespace platemaze::internal::HWY_NAMESPACE {

// One plate of every puzzle. Vector i holds what is bit i of a Plate.
constexpr int kPlateBits = 32;
using Sheet = std::array<Lanes, kPlateBits>;
using Sheets = std::array<Sheet, kSide>;
constexpr std::size_t kSliced = std::size_t{kPlateBits} * kLanes;

constexpr auto kBitOfCell = [] {
  std::array<std::array<int, kPlateCells>, kTurns> bits{};
  for (int turn = 0; turn < kTurns; ++turn) {
    for (int cell = 0; cell < kPlateCells; ++cell)
      bits[turn][cell] =
          std::countr_zero(turned(cell_at(cell / kSide, cell % kSide), (kTurns - turn) % kTurns));
  }
  return bits;
}();

// Where a cell of a face lies in the plate as given. Cells are numbered row by row. Loops over them are
// unrolled, so this costs nothing.
HWY_INLINE constexpr int bit_of(int cell, int turn = 0) { return kBitOfCell[turn][cell]; }

// Calls `visit` with each turn as a constant.
template <class Visit>
HWY_INLINE void for_each_turn(Visit visit) {
  visit(std::integral_constant<int, 0>());
  visit(std::integral_constant<int, 1>());
  visit(std::integral_constant<int, 2>());
  visit(std::integral_constant<int, 3>());
}

// Exchanges one binary digit of the bits' positions with the same digit of the vectors' indices.
template <int Digit, std::size_t Count>
HWY_INLINE void exchange_digit(std::array<Lanes, Count>& words, int distance) {
  constexpr std::uint32_t kLower = UINT32_MAX / ((1U << Digit) + 1);
#pragma GCC unroll 16
  for (int i = 0; i < static_cast<int>(Count); ++i) {
    if ((i & distance) != 0) continue;
    const Lanes differ = (hn::ShiftRight<Digit>(words[i]) ^ words[i + distance]) & each(kLower);
    words[i + distance] = words[i + distance] ^ differ;
    words[i] = words[i] ^ hn::ShiftLeft<Digit>(differ);
  }
}

// In each lane, bit j of vector i changes places with bit i of vector j. It works on as many as fit in
// registers.
HWY_NOINLINE void transpose_bits(Sheet& sheet) {
  for (int first = 0; first < 8; ++first) {
    std::array<Lanes, 4> four = {sheet[first], sheet[first + 8], sheet[first + 16], sheet[first + 24]};
    exchange_digit<16>(four, 2);
    exchange_digit<8>(four, 1);
#pragma GCC unroll 4
    for (int i = 0; i < 4; ++i) sheet[first + 8 * i] = four[i];
  }
  for (int first = 0; first < kPlateBits; first += 8) {
    std::array<Lanes, 8> eight;
#pragma GCC unroll 8
    for (int i = 0; i < 8; ++i) eight[i] = sheet[first + i];
    exchange_digit<4>(eight, 4);
    exchange_digit<2>(eight, 2);
    exchange_digit<1>(eight, 1);
#pragma GCC unroll 8
    for (int i = 0; i < 8; ++i) sheet[first + i] = eight[i];
  }
}

// As many of a selection's puzzles as one pass works on.
struct Bunch {
  std::span<const Puzzle> batch;
  std::span<const Selection::Index> indices;
};

template <class Visit>
HWY_INLINE void for_each_bunch(const Selection& selection, Visit visit) {
  for (std::size_t first = 0; first < selection.size(); first += kSliced)
    visit(Bunch{selection.batch(), {selection.begin() + first, std::min(kSliced, selection.size() - first)}});
}

// The puzzles lie one to a lane, in the first vectors of each sheet. The rest are blocked solid.
HWY_INLINE void lay_out(const Bunch& bunch, Sheets& plates) {
  const auto place = [&](int plate, std::size_t i) {
    return reinterpret_cast<char*>(&plates[plate]) + i * sizeof(Plate);
  };
  for (int plate = 0; plate < kSide; ++plate) {
    for (std::size_t i = bunch.indices.size() / kLanes; i < kPlateBits; ++i) plates[plate][i] = each(0);
  }
  const auto [batch, indices] = bunch;
  std::size_t i = 0;
#if HWY_TARGET != HWY_SCALAR
  // Four plates of each of four puzzles change places as a square.
  constexpr hn::Full128<Plate> kFour;
  for (; i + 4 <= indices.size(); i += 4) {
    std::array<hn::Vec<decltype(kFour)>, 4> rows;
    for (std::size_t row = 0; row < 4; ++row) {
      const Puzzle& puzzle = batch[indices[i + row]];
      rows[row] = hn::LoadU(kFour, puzzle.plates.data());
      std::memcpy(place(4, i + row), &puzzle.plates[4], sizeof(Plate));
    }
    for (int round = 0; round < 2; ++round) {
      rows = {hn::InterleaveLower(kFour, rows[0], rows[2]), hn::InterleaveUpper(kFour, rows[0], rows[2]),
              hn::InterleaveLower(kFour, rows[1], rows[3]), hn::InterleaveUpper(kFour, rows[1], rows[3])};
    }
    for (int plate = 0; plate < 4; ++plate) std::memcpy(place(plate, i), &rows[plate], sizeof rows[plate]);
  }
#endif
  for (; i < indices.size(); ++i) {
    for (int plate = 0; plate < kSide; ++plate)
      std::memcpy(place(plate, i), &batch[indices[i]].plates[plate], sizeof(Plate));
  }
}

HWY_NOINLINE void slice(const Bunch& bunch, Sheets& plates) {
  lay_out(bunch, plates);
  for (Sheet& plate : plates) transpose_bits(plate);
}

// A word for each puzzle of a bunch, in order.
using SlicedWords = std::array<std::uint32_t, kSliced>;

HWY_INLINE Sheet slice_words(const SlicedWords& words) {
  Sheet sheet;
  for (std::size_t i = 0; i < kPlateBits; ++i) sheet[i] = load(&words[i * kLanes]);
  transpose_bits(sheet);
  return sheet;
}

HWY_INLINE SlicedWords unslice(Sheet& sheet) {
  transpose_bits(sheet);
  SlicedWords words;
  for (std::size_t i = 0; i < kPlateBits; ++i) hn::StoreU(sheet[i], kTag, &words[i * kLanes]);
  return words;
}

// Calls `visit` with the place that each set bit had before slicing.
template <class Visit>
HWY_INLINE void for_each_sliced(Lanes bits, Visit visit) {
  std::array<std::uint32_t, kLanes> words;
  hn::StoreU(bits, kTag, words.data());
  for (std::size_t lane = 0; lane < kLanes; ++lane) {
    for (const int bit : Members(words[lane])) visit(bit * kLanes + lane);
  }
}

// The puzzles whose bit a test sets.
template <Lanes (*Test)(const Sheets&)>
Selection those_that(const Selection& selection) {
  Selection chosen(selection.batch());
  for_each_bunch(selection, [&](const Bunch& bunch) PLATEMAZE_INLINED {
    Sheets plates;
    slice(bunch, plates);
    for_each_sliced(Test(plates), [&](std::size_t place) PLATEMAZE_INLINED {
      if (place < bunch.indices.size()) chosen.add_if(true, bunch.indices[place]);
    });
  });
  return chosen;
}

// The puzzles in which some cell is in both sets, after the second has been turned.
template <int Turn>
HWY_NOINLINE Lanes overlap(const Sheet& cells, const Sheet& plate) {
  std::array<Lanes, 2> any = {each(0), each(0)};
#pragma GCC unroll 25
  for (int cell = 0; cell < kPlateCells; ++cell)
    any[cell % 2] = hn::OrAnd(any[cell % 2], cells[bit_of(cell)], plate[bit_of(cell, Turn)]);
  return any[0] | any[1];
}

// Empty braces would not do: on some targets they leave a vector as it was.
HWY_INLINE Sheet empty_sheet() {
  Sheet sheet;
  sheet.fill(each(0));
  return sheet;
}

HWY_INLINE void clear(Sheet& cells) {
#pragma GCC unroll 25
  for (int cell = 0; cell < kPlateCells; ++cell) cells[bit_of(cell)] = each(0);
}

// Steps up from the given cells onto a face, moves only toward the exit, and adds the cells reached to `top`.
template <int Turn>
HWY_NOINLINE void fill_forward(const Sheet& HWY_RESTRICT from, const Sheet& HWY_RESTRICT plate,
                               Sheet& HWY_RESTRICT top) {
  std::array<Lanes, kSide> row;
#pragma GCC unroll 25
  for (int cell = 0; cell < kPlateCells; ++cell) {
    const int column = cell % kSide;
    Lanes near = from[bit_of(cell)];
    if (cell >= kSide) near = near | row[column];
    if (column > 0) near = near | row[column - 1];
    row[column] = near & plate[bit_of(cell, Turn)];
    top[bit_of(cell)] = top[bit_of(cell)] | row[column];
  }
}

}  // namespace platemaze::internal::HWY_NAMESPACE
