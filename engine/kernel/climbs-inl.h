// The climb table.
//
// A climb never returns to a layer, so all that the layers above need to know of it is which plates
// it used and where it stands. One union of cells for each set of plates replaces all their orders
// and turns. This is wrong for descents, where a revisited layer must keep its face.

namespace platemaze::internal::HWY_NAMESPACE {

// The table is written once, over two ways to hold puzzles. Each has a type for a set of cells, and a verdict
// is a vector that is not 0 where it holds. `cross` steps up onto any turn of a plate, moves only toward
// the exit, and adds what it reaches to `top`.

// A puzzle in each lane. This costs the least for a few.
struct InLanes {
  using Cells = Lanes;

  explicit InLanes(const Bunch& bunch) {
    std::array<std::array<Lanes, 1>, kSide> plates;
    lay_out(bunch, plates);
    for (int plate = 0; plate < kSide; ++plate) faces[plate] = turns_of(plates[plate][0]);
  }

  static HWY_INLINE void set_to(Plate corner, Cells& cells) { cells = each(corner); }
  static HWY_INLINE Lanes meet(Cells below, Cells above) { return below & half_turn(above); }
  static HWY_INLINE void add(Lanes verdict, bool wanted, const Bunch& bunch, Selection& chosen) {
    const LaneSet holds = lanes_where(has_any(verdict));
    for (std::size_t i = 0; i < bunch.indices.size(); ++i)
      chosen.add_if(((holds >> i & 1) != 0) == wanted, bunch.indices[i]);
  }

  HWY_INLINE void cross(Cells from, int plate, Cells& top) const {
    for (const Lanes& face : faces[plate]) top = top | fill_forward(from, face);
  }

  std::array<Turns, kSide> faces;
};

// A puzzle in each bit. When it is full, each costs a third to a tenth as much.
struct InBits {
  using Cells = Sheet;

  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): slicing fills it
  explicit InBits(const Bunch& bunch) { slice(bunch, plates); }

  static HWY_INLINE void set_to(Plate corner, Cells& cells) {
    clear(cells);
    if (corner != 0) cells[std::countr_zero(corner)] = each(UINT32_MAX);
  }
  static HWY_INLINE Lanes meet(const Cells& below, const Cells& above) { return overlap<2>(below, above); }
  static HWY_INLINE void add(Lanes verdict, bool wanted, const Bunch& bunch, Selection& chosen) {
    add_sliced(wanted ? verdict : hn::Not(verdict), bunch, chosen);
  }

  HWY_NOINLINE void cross(const Cells& from, int plate, Cells& top) const {
    for_each_turn([&](auto turn) PLATEMAZE_INLINED { fill_forward<turn>(from, plates[plate], top); });
  }

  Sheets plates;
};

// Calls `visit(puzzles, bunch)` until the whole selection has been in a bunch, held in the cheaper way.
template <class Visit>
HWY_INLINE void for_each_held(const Selection& selection, Visit visit) {
  const bool is_many = selection.size() >= kFewestSliced;
  for_each_bunch(selection, is_many ? kSliced : kLanes, [&](const Bunch& bunch) PLATEMAZE_INLINED {
    if (is_many) {
      visit(InBits(bunch), bunch);
    } else {
      visit(InLanes(bunch), bunch);
    }
  });
}

// For each set of plates, the cells reached in the top layer of some stack of them.
template <class Puzzles>
using ClimbTable = std::array<typename Puzzles::Cells, kAllPlates + 1>;

// The puzzles in which a climb gets through. The climb from the exit is the climb from the entrance,
// half-turned, so the table stops at two plates and two such pairs meet on the plate left over.
template <class Puzzles>
HWY_INLINE Lanes climbs_meet(const Puzzles& puzzles) {
  ClimbTable<Puzzles> top;
  Puzzles::set_to(kEntrance, top[0]);
  for (int a = 0; a < kSide; ++a) {
    Puzzles::set_to(0, top[1U << a]);
    puzzles.cross(top[0], a, top[1U << a]);
    for (int b = 0; b < a; ++b) {
      auto& both = top[1U << a | 1U << b];
      Puzzles::set_to(0, both);
      puzzles.cross(top[1U << a], b, both);
      puzzles.cross(top[1U << b], a, both);
    }
  }
  Lanes met = each(0);
  for (const Partition& partition : kPartitions) {
    typename Puzzles::Cells three;
    Puzzles::set_to(0, three);
    puzzles.cross(top[partition.below], partition.middle, three);
    met = met | Puzzles::meet(three, top[partition.above]);
  }
  return met;
}

// A path of 12 never moves away from the exit.
inline Selection without_twelve(const Selection& selection) {
  Selection left(selection.batch());
  for_each_held(selection, [&]<class Puzzles>(const Puzzles& puzzles, const Bunch& bunch)
                               PLATEMAZE_INLINED { Puzzles::add(climbs_meet(puzzles), false, bunch, left); });
  return left;
}

inline Selection without_twelve_in_order(const Selection& selection) {
  Selection left(selection.batch());
  for_each_held(selection, [&]<class Puzzles>(const Puzzles& puzzles, const Bunch& bunch) PLATEMAZE_INLINED {
    std::array<typename Puzzles::Cells, kSide + 1> top;
    Puzzles::set_to(kEntrance, top[0]);
    for (int plate = 0; plate < kSide; ++plate) {
      Puzzles::set_to(0, top[plate + 1]);
      puzzles.cross(top[plate], plate, top[plate + 1]);
    }
    Puzzles::add(Puzzles::meet(top[kSide], top[0]), false, bunch, left);
  });
  return left;
}

}  // namespace platemaze::internal::HWY_NAMESPACE
