// The cuts, which show that a puzzle has no path without asking about the order of its plates.
//
// Seen from above, a path walks from the north-west cell to the south-east one, and each step is an edge: two
// open neighbours in one face. So an edge of some face must cross each cut, which is a staircase of lines
// between cells that parts those two corners.

namespace platemaze::internal::HWY_NAMESPACE {

// A cut can be crossed at 40 places: east of a cell in the first four columns, or south of one in the first
// four rows.
constexpr int kLines = kSide - 1;
constexpr int kEdges = 2 * kLines * kSide;
using Edges = std::array<Lanes, kEdges>;
constexpr int east_of(int row, int column) { return column * kSide + row; }
constexpr int south_of(int row, int column) { return (kLines + row) * kSide + column; }

template <int Turn>
HWY_INLINE Edges edges_of(const Sheet& plate) {
  const auto cell = [&](int row, int column)
                        PLATEMAZE_INLINED { return plate[bit_of(row * kSide + column, Turn)]; };
  Edges edges;
#pragma GCC unroll 20
  for (int i = 0; i < kLines * kSide; ++i) {
    const int line = i / kSide;
    const int along = i % kSide;
    edges[east_of(along, line)] = cell(along, line) & cell(along, line + 1);
    edges[south_of(line, along)] = cell(line, along) & cell(line + 1, along);
  }
  return edges;
}

// A test says what it needs to know of a face's edges. Laying faces over one another unites what is known.

// Only the 16 cuts between columns, between rows and between antidiagonals. They cost a quarter as much.
struct StraightCuts {
  using Known = std::array<Lanes, std::size_t{4} * kLines>;

  static HWY_INLINE Known known_from(const Edges& edges) {
    Known crossed;
    crossed.fill(each(0));
#pragma GCC unroll 40
    for (int edge = 0; edge < kEdges; ++edge) {
      const int line = edge / kSide;
      const int antidiagonal = 2 * kLines + line % kLines + edge % kSide;
      crossed[line] = crossed[line] | edges[edge];
      crossed[antidiagonal] = crossed[antidiagonal] | edges[edge];
    }
    return crossed;
  }

  static HWY_INLINE Lanes are_crossed(const Known& some, const Known& others) {
    Lanes all = some[0] | others[0];
#pragma GCC unroll 15
    for (int cut = 1; cut < 4 * kLines; ++cut) all = all & (some[cut] | others[cut]);
    return all;
  }
};

// All 250 cuts. Each starts on the west or south side, and goes east and north until it meets another side.
struct AllCuts {
  using Known = Edges;

  static HWY_INLINE Known known_from(const Edges& edges) { return edges; }

  static HWY_INLINE Lanes are_crossed(const Known& some, const Known& others) {
    const auto edge = [&](int place) PLATEMAZE_INLINED { return some[place] | others[place]; };
    Lanes all = each(UINT32_MAX);
    // Whether every cut has been crossed by the time that it comes to the south-east point of a cell.
    std::array<Lanes, kLines> so_far;
    so_far.fill(each(0));
#pragma GCC unroll 4
    for (int row = kLines - 1; row >= 0; --row) {
      Lanes from_west = edge(south_of(row, 0));
#pragma GCC unroll 4
      for (int column = 0; column < kLines; ++column) {
        so_far[column] = from_west & (so_far[column] | edge(east_of(row + 1, column)));
        from_west = so_far[column] | edge(south_of(row, column + 1));
      }
      all = all & from_west;
    }
#pragma GCC unroll 4
    for (int column = 0; column < kLines; ++column) all = all & (so_far[column] | edge(east_of(0, column)));
    return all;
  }
};

template <class Known>
HWY_INLINE Known overlaid(const Known& some, const Known& others) {
  Known both;
#pragma GCC unroll 40
  for (std::size_t i = 0; i < both.size(); ++i) both[i] = some[i] | others[i];
  return both;
}

// The puzzles in which some turning of the plates crosses all the cuts. Half-turning every plate gives the
// same cuts from the other end, so the first plate needs only two of its turns.
template <class Cuts>
HWY_NOINLINE Lanes some_turning_crosses(const Sheets& plates) {
  using Known = typename Cuts::Known;
  std::array<std::array<Known, kTurns>, kSide> faces;
  for (int plate = 0; plate < kSide; ++plate) {
    for_each_turn([&](auto turn) PLATEMAZE_INLINED {
      faces[plate][turn] = Cuts::known_from(edges_of<turn>(plates[plate]));
    });
  }
  std::array<Known, std::size_t{2} * kTurns> first_two;
  for (std::size_t i = 0; i < first_two.size(); ++i)
    first_two[i] = overlaid(faces[0][i % 2], faces[1][i / 2]);
  Lanes any = each(0);
  for (const Known& third : faces[2]) {
    for (const Known& fourth : faces[3]) {
      const Known two = overlaid(third, fourth);
      for (const Known& fifth : faces[4]) {
        const Known three = overlaid(two, fifth);
        for (const Known& others : first_two) any = any | Cuts::are_crossed(three, others);
      }
    }
  }
  return any;
}

// The two cells of each edge of a face, as they lie in the plate as given.
constexpr auto kEndsOfEdges = [] {
  std::array<std::array<Plate, kEdges + kLanes>, kTurns> ends{};
  for (int turn = 0; turn < kTurns; ++turn) {
    for (int i = 0; i < kLines * kSide; ++i) {
      const int line = i / kSide;
      const int along = i % kSide;
      const int back = (kTurns - turn) % kTurns;
      ends[turn][east_of(along, line)] = turned(cell_at(along, line) | cell_at(along, line + 1), back);
      ends[turn][south_of(line, along)] = turned(cell_at(line, along) | cell_at(line + 1, along), back);
    }
  }
  return ends;
}();

// Numbers the turnings of a few plates with two binary digits for each plate, and keeps the first 32. These
// are the ones in which a plate has each turn.
constexpr auto kTurningsWith = [] {
  std::array<std::array<std::uint32_t, kTurns>, 3> turnings{};
  for (std::size_t plate = 0; plate < turnings.size(); ++plate) {
    for (int number = 0; number < 32; ++number) turnings[plate][turn_of(number >> 2 * plate)] |= 1U << number;
  }
  return turnings;
}();

// For each edge, the turnings of these plates in which one of them has it.
template <std::size_t Count>
HWY_NOINLINE auto turnings_by_edge(std::span<const Plate, Count> plates) {
  std::array<std::uint32_t, kEdges + kLanes> by_edge;
  for (int first = 0; first < kEdges; first += kLanes) {
    Lanes turnings = each(0);
#pragma GCC unroll 12
    for (std::size_t face = 0; face < Count * kTurns; ++face) {
      const Lanes blocked = without(load(&kEndsOfEdges[face % kTurns][first]), each(plates[face / kTurns]));
      turnings =
          turnings | hn::IfThenElseZero(is_empty(blocked), each(kTurningsWith[face / kTurns][face % kTurns]));
    }
    hn::StoreU(turnings, kTag, &by_edge[first]);
  }
  return by_edge;
}

// The same test for one puzzle. A lane's bits are the turnings of three plates, of which the third needs only
// two turns, and the lanes are the turnings of the other two.
inline bool crosses_all_cuts(const Puzzle& puzzle) {
  static constexpr auto kOnly = [] {
    std::array<std::uint32_t, std::size_t{kTurns} * kTurns> bits{};
    for (std::size_t i = 0; i < bits.size(); ++i) bits[i] = 1U << i;
    return bits;
  }();
  const auto of_three = turnings_by_edge(std::span(puzzle.plates).first<3>());
  const auto of_two = turnings_by_edge(std::span(puzzle.plates).last<2>());
  for (std::size_t first = 0; first < kOnly.size(); first += kLanes) {
    Edges in_bits;
    Edges in_lanes;
#pragma GCC unroll 40
    for (int edge = 0; edge < kEdges; ++edge) {
      in_bits[edge] = each(of_three[edge]);
      in_lanes[edge] = hn::VecFromMask(kTag, hn::TestBit(each(of_two[edge]), load(&kOnly[first])));
    }
    if (!all_empty(AllCuts::are_crossed(in_bits, in_lanes))) return true;
  }
  return false;
}

}  // namespace platemaze::internal::HWY_NAMESPACE
