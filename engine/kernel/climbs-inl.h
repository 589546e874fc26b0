// The climb table, which finds the paths of 12. Those never move away from the exit.
//
// A climb never returns to a layer, so all that the layers above need to know of it is which plates
// it used and where it stands. One union of cells for each set of plates replaces all their orders
// and turns. This is wrong for descents, where a revisited layer must keep its face.
//
// The climb from the exit is the climb from the entrance, half-turned. So the table stops at two plates,
// and two such pairs meet on the plate left over.

namespace platemaze::internal::HWY_NAMESPACE {

// For one puzzle, the lanes hold the entries of its table. These say what belongs in each lane.
struct EntryLanes {
  static constexpr int kPairs = kSide * (kSide - 1) / 2;
  using Indices = std::array<std::uint32_t, 16>;

  // The plates of each pair.
  Indices earlier, later;
  // The pairs and the plate of each partition. The first eight partitions use only the first eight pairs.
  Indices below, middle, above;
};

constexpr EntryLanes kEntryLanes = [] {
  EntryLanes lanes{};
  int partition = 0;
  for (int pair = 0, later = 1; later < kSide; ++later) {
    for (int earlier = 0; earlier < later; ++earlier, ++pair) {
      lanes.earlier[pair] = earlier;
      lanes.later[pair] = later;
      for (int other = 0; other < pair; ++other) {
        const PlateSet four =
            1U << earlier | 1U << later | 1U << lanes.earlier[other] | 1U << lanes.later[other];
        if (std::popcount(four) < 4) continue;
        lanes.below[partition] = other;
        lanes.middle[partition] = std::countr_one(four);
        lanes.above[partition++] = pair;
      }
    }
  }
  // The spare lane repeats the last partition.
  for (auto* part : {&lanes.below, &lanes.middle, &lanes.above}) (*part)[partition] = (*part)[partition - 1];
  return lanes;
}();

inline bool has_twelve(const Puzzle& puzzle) {
  std::array<Table<kSide>, kTurns> faces;
  Table<kSide> on_one;
  for (int i = 0; i * kLanes < kSide; ++i) {
    Lanes plates = each(0);
    for (int plate = 0; plate < kSide; ++plate)
      plates = hn::IfThenElse(hn::Iota(kTag, i * kLanes) == each(plate), each(puzzle.plates[plate]), plates);
    on_one[i] = each(0);
    for (int turn = 0; const Lanes face : turns_of(plates)) {
      faces[turn++][i] = face;
      on_one[i] = on_one[i] | fill_forward(each(kEntrance), face);
    }
  }
  // Steps up onto any turn of each lane's plate.
  const auto cross = [&](Lanes from, Lanes plate) PLATEMAZE_INLINED {
    Lanes top = each(0);
#pragma GCC unroll 4
    for (const Table<kSide>& turn : faces) top = top | fill_forward(from, look_up(turn, plate));
    return top;
  };
  Table<EntryLanes::kPairs> on_two;
  on_two.fill(each(0));
  const auto stack_pairs = [&](int first, int last, const auto& bottoms,
                               const auto& seconds) PLATEMAZE_INLINED {
    for (int i = first; i < last; i += kLanes)
      on_two[i / kLanes] = on_two[i / kLanes] | cross(look_up(on_one, load(&bottoms[i])), load(&seconds[i]));
  };
  const auto pairs_meet = [&](int partitions) PLATEMAZE_INLINED {
    for (int i = 0; i < partitions; i += kLanes) {
      const Lanes on_three =
          cross(look_up(on_two, load(&kEntryLanes.below[i])), load(&kEntryLanes.middle[i]));
      if (!all_empty(on_three & half_turn(look_up(on_two, load(&kEntryLanes.above[i]))))) return true;
    }
    return false;
  };
  // A dense puzzle seldom needs more than the first few pairs, in one order.
  constexpr int kFew = std::max(8, kLanes);
  stack_pairs(0, kFew, kEntryLanes.earlier, kEntryLanes.later);
  if (pairs_meet(kFew)) return true;
  stack_pairs(kFew, EntryLanes::kPairs, kEntryLanes.earlier, kEntryLanes.later);
  stack_pairs(0, EntryLanes::kPairs, kEntryLanes.later, kEntryLanes.earlier);
  return pairs_meet(kPartitions.size());
}

// For many puzzles, each has a bit of every vector.

HWY_INLINE Sheet entrance_sheet() {
  Sheet cells = empty_sheet();
  cells[bit_of(0)] = each(UINT32_MAX);
  return cells;
}

// Steps up onto any turn of a plate, moves only toward the exit, and adds what it reaches to `top`.
HWY_NOINLINE void cross(const Sheet& from, const Sheet& plate, Sheet& top) {
  for_each_turn([&](auto turn) PLATEMAZE_INLINED { fill_forward<turn>(from, plate, top); });
}

// The puzzles in which a climb from the entrance meets one from the exit.
HWY_INLINE Lanes meet(const Sheet& below, const Sheet& above) { return overlap<2>(below, above); }

// For each set of plates, the cells reached in the top layer of some stack of them.
using ClimbTable = std::array<Sheet, kAllPlates + 1>;

HWY_INLINE Lanes have_no_twelve(const Sheets& plates) {
  ClimbTable top;
  top[0] = entrance_sheet();
  for (int a = 0; a < kSide; ++a) {
    clear(top[1U << a]);
    cross(top[0], plates[a], top[1U << a]);
    for (int b = 0; b < a; ++b) {
      Sheet& both = top[1U << a | 1U << b];
      clear(both);
      cross(top[1U << a], plates[b], both);
      cross(top[1U << b], plates[a], both);
    }
  }
  Lanes met = each(0);
  for (const Partition& partition : kPartitions) {
    Sheet three;
    clear(three);
    cross(top[partition.below], plates[partition.middle], three);
    met = met | meet(three, top[partition.above]);
  }
  return hn::Not(met);
}

HWY_INLINE Lanes have_no_twelve_in_order(const Sheets& plates) {
  std::array<Sheet, kSide + 1> top;
  top[0] = entrance_sheet();
  for (int plate = 0; plate < kSide; ++plate) {
    clear(top[plate + 1]);
    cross(top[plate], plates[plate], top[plate + 1]);
  }
  return hn::Not(top[kSide][bit_of(kPlateCells - 1)]);
}

}  // namespace platemaze::internal::HWY_NAMESPACE
