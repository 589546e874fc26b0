// The climb table, with a different puzzle in each lane.
//
// A climb never returns to a layer, so all that the layers above need to know of it is which plates
// it used and where it stands. One union of cells for each set of plates replaces all their orders
// and turns. This is wrong for descents, where a revisited layer must keep its face.

namespace platemaze::internal::HWY_NAMESPACE {

// Bit p stands for plate p.
using PlateSet = unsigned;
constexpr PlateSet kAllPlates = (1U << kSide) - 1;

using PuzzleLanes = std::array<Turns, kSide>;
// For each set of plates, the cells reached in the top layer of some stack of them.
using ClimbTable = std::array<Lanes, kAllPlates + 1>;

HWY_INLINE PuzzleLanes faces_from(const Group& puzzles, int first_lane) {
  PuzzleLanes faces;
  for (int plate = 0; plate < kSide; ++plate)
    faces[plate] = turns_of(load(&puzzles.plates[plate][first_lane]));
  return faces;
}

// Steps up from the given cells onto any turn of a plate, and then moves only toward the exit.
HWY_INLINE Lanes cross_forward(Lanes from, const Turns& plate) {
  return hn::Or3(fill_forward(from, plate[0]), fill_forward(from, plate[1]), fill_forward(from, plate[2])) |
         fill_forward(from, plate[3]);
}

// The same, moving in all four directions.
HWY_INLINE Lanes cross_freely(Lanes from, const Turns& plate) {
  // Seldom is a fill over sooner, and each test for its end risks a mispredicted branch.
  constexpr int kUntestedMoves = 4;
  Turns reached;
  for (int turn = 0; turn < kTurns; ++turn) reached[turn] = from & plate[turn];
  for (int moves = 0;; ++moves) {
    Lanes grown = each(0);
    for (int turn = 0; turn < kTurns; ++turn) {
      const Lanes next = spread(reached[turn]) & plate[turn];
      grown = grown | (next ^ reached[turn]);
      reached[turn] = next;
    }
    if (moves >= kUntestedMoves && all_empty(grown)) break;
  }
  return hn::Or3(reached[0], reached[1], reached[2]) | reached[3];
}

// The puzzles in which a climb gets through. The climb from the exit is the climb from the entrance,
// half-turned, so the table stops at two plates and two such pairs meet on the plate left over.
template <Lanes Cross(Lanes, const Turns&)>
HWY_INLINE LaneSet climbs_meet(const Group& puzzles) {
  LaneSet through = 0;
  for (int lane = 0; lane < puzzles.size; lane += kLanes) {
    const PuzzleLanes faces = faces_from(puzzles, lane);
    ClimbTable top;
    for (int a = 0; a < kSide; ++a) {
      top[1U << a] = Cross(each(kEntrance), faces[a]);
      for (int b = 0; b < a; ++b) {
        top[1U << a | 1U << b] = Cross(top[1U << a], faces[b]) | Cross(top[1U << b], faces[a]);
      }
    }
    Lanes met = each(0);
    for (int middle = 0; middle < kSide; ++middle) {
      // Either pair may be the lower one, so let it be the one with the first of the other plates.
      const PlateSet others = kAllPlates ^ 1U << middle;
      const PlateSet first = others & -others;
      for (const int partner : Members(others ^ first)) {
        const PlateSet below = first | 1U << partner;
        met = hn::OrAnd(met, Cross(top[below], faces[middle]), half_turn(top[others ^ below]));
      }
    }
    through |= lanes_where(has_any(met)) << lane;
  }
  return through;
}

// A path of 12 never moves away from the exit.
inline LaneSet twelve(const Group& puzzles) { return climbs_meet<cross_forward>(puzzles); }

inline LaneSet has_climb(const Group& puzzles) { return climbs_meet<cross_freely>(puzzles); }

inline LaneSet twelve_in_order(const Group& puzzles) {
  LaneSet through = 0;
  for (int lane = 0; lane < puzzles.size; lane += kLanes) {
    Lanes top = each(kEntrance);
    for (const Turns& plate : faces_from(puzzles, lane)) top = cross_forward(top, plate);
    through |= lanes_where(hn::TestBit(top, each(kExit))) << lane;
  }
  return through;
}

// The whole table, for climbs with a limited number of moves away from the exit. Such a move must be
// taken on the face that the climb is on, so faces are united only when stepping up.
class ClimbsByDetours {
 public:
  explicit ClimbsByDetours(const PuzzleLanes& faces) : faces_(faces) {
    top_[0] = each(kEntrance);
    extend<true>();
  }

  void allow_another_detour() { extend<false>(); }
  [[nodiscard]] Lanes top(PlateSet used) const { return top_[used]; }

 private:
  template <bool First>
  void extend() {
    auto* entry = reached_.begin();
    for (PlateSet used = 1; used <= kAllPlates; ++used) {
      Lanes united = each(0);
      for (const int plate : Members(used)) {
        const Lanes below = top_[used ^ 1U << plate];
        for (const Lanes& face : faces_[plate]) {
          *entry = fill_forward(First ? below : hn::Or3(below, north(*entry), west(*entry)), face);
          united = united | *entry++;
        }
      }
      top_[used] = united;
    }
  }

  const PuzzleLanes& faces_;
  ClimbTable top_;
  // For each set of plates and each face of it on top; a plate is in half of the sets.
  std::array<Lanes, (kAllPlates + 1) / 2 * kFaces> reached_;
};

inline std::array<int, Group::kCapacity> best_climbs(const Group& puzzles) {
  std::array<int, Group::kCapacity> lengths{};
  lengths.fill(kUnreached);
  for (int lane = 0; lane < puzzles.size; lane += kLanes) {
    const PuzzleLanes faces = faces_from(puzzles, lane);
    ClimbsByDetours climbs(faces);
    LaneSet waiting = (1U << std::min(kLanes, puzzles.size - lane)) - 1;
    for (int length = kShortestPath; length <= kLongestPath; length += kDetour) {
      const LaneSet arrived = waiting & lanes_where(hn::TestBit(climbs.top(kAllPlates), each(kExit)));
      for (const int i : Members(arrived)) lengths[lane + i] = length;
      waiting ^= arrived;
      if (waiting == 0) break;
      climbs.allow_another_detour();
    }
  }
  return lengths;
}

}  // namespace platemaze::internal::HWY_NAMESPACE
