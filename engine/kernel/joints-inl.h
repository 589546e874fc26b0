// The joint rules: what two neighbouring faces must offer for a shortest path to descend there.
//
// A path that descends comes down from a peak layer to a valley layer. A shortest path also touches
// itself nowhere, or it could cut across. Each test may pass a joint in vain, but never fails a
// joint that a shortest path uses.

namespace platemaze::internal::HWY_NAMESPACE {

HWY_INLINE Lanes without_first(Lanes cells) { return cells & (cells - each(1)); }

// Each boundary between valley and peak is crossed up, down and up again, at three shafts of which
// no two are adjacent. So it takes three shafts, or four if some two of them touch.
HWY_INLINE Verdicts crossable_thrice(Lanes shafts) {
  const Lanes past_second = without_first(without_first(shafts));
  const Verdicts apart = is_empty(shafts & (west(shafts) | north(shafts)));
  return has_any(hn::IfThenElse(apart, past_second, without_first(past_second)));
}

// Were the run along a peak or valley all shafts, staying in the other layer would save two moves.
// So it has a bridge: a stretch of other cells with a shaft at each end. Every cell of a bridge has
// two neighbours on the run, and so survives any amount of peeling away dead ends.
HWY_INLINE Verdicts may_bridge(Lanes face, Lanes shafts) {
  constexpr int kPeelings = 4;
  for (int peeling = 0; peeling < kPeelings; ++peeling) {
    const Lanes e = east(face);
    const Lanes w = west(face);
    const Lanes s = south(face);
    const Lanes n = north(face);
    const Lanes two_neighbours = hn::OrAnd(hn::OrAnd((e | w) & (s | n), e, w), s, n);
    face = hn::OrAnd(shafts, face, two_neighbours);
  }
  return face != shafts;
}

// The puzzles whose plates can be lined up from a valley to a peak, with a puzzle in each lane. Each plate
// turns on its own, so a joint counts here if it is there at any turn.
inline LaneSet may_descend(const Group& puzzles) {
  // Of two plates: crossed thrice, and with a bridge in the first.
  std::array<std::array<LaneSet, kSide>, kSide> crossed{};
  std::array<std::array<LaneSet, kSide>, kSide> bridged{};
  LaneSet possible = 0;
  for (int lane = 0; lane < puzzles.size; lane += kLanes) {
    const PuzzleLanes faces = faces_from(puzzles, lane);
    for (int a = 0; a < kSide; ++a) {
      for (int b = 0; b < a; ++b) {
        for (const Lanes& face : faces[b]) {
          const Lanes shafts = faces[a][0] & face;
          const LaneSet thrice = lanes_where(crossable_thrice(shafts)) << lane;
          const LaneSet in_a = thrice & lanes_where(may_bridge(faces[a][0], shafts)) << lane;
          const LaneSet in_b = thrice & lanes_where(may_bridge(face, shafts)) << lane;
          crossed[a][b] = crossed[b][a] |= thrice;
          bridged[a][b] |= in_a;
          bridged[b][a] |= in_b;
          possible |= in_a & in_b;
        }
      }
    }
  }
  // A longer descent has one, two or three plates between its valley and its peak.
  for (int valley = 0; valley < kSide; ++valley) {
    for (int peak = 0; peak < valley; ++peak) {
      const PlateSet between = kAllPlates ^ 1U << valley ^ 1U << peak;
      for (const int low : Members(between)) {
        LaneSet on_to_peak = bridged[peak][low];
        for (const int high : Members(between ^ 1U << low)) {
          const int middle = *Members(between ^ 1U << low ^ 1U << high);
          on_to_peak |=
              (crossed[low][high] | (crossed[low][middle] & crossed[middle][high])) & bridged[peak][high];
        }
        possible |= bridged[valley][low] & on_to_peak;
      }
    }
  }
  return possible;
}

// For each face, the faces that may lie directly above it when the boundary between them is...
struct Joints {
  FaceTable crossed;  // crossed three times,
  FaceTable valley;   // crossed three times, with the valley just below it,
  FaceTable peak;     // crossed three times, with the peak just above it.
};

// Turning two faces together keeps their joint, so each plate is tested at one turn only.
HWY_INLINE void set_all_turns(FaceTable& table, int plate, LaneSet others) {
  const FaceSet faces = FaceTable::faces_among_others(plate, others);
  for (int turn = 0; turn < kTurns; ++turn) table.set(face_of(plate, turn), turned_faces(faces, turn));
}

HWY_INLINE Joints find_joints(const Faces& faces) {
  Joints joints;
  for (int plate = 0; plate < kSide; ++plate) {
    const Lanes lower = each(faces[face_of(plate, 0)]);
    LaneSet crossed = 0;
    LaneSet valley = 0;
    LaneSet peak = 0;
    for (int lane = 0; lane < FaceTable::kOthers; lane += kLanes) {
      const Lanes upper = load(faces.others(plate) + lane);
      const Lanes shafts = lower & upper;
      crossed |= lanes_where(crossable_thrice(shafts)) << lane;
      valley |= lanes_where(may_bridge(lower, shafts)) << lane;
      peak |= lanes_where(may_bridge(upper, shafts)) << lane;
    }
    set_all_turns(joints.crossed, plate, crossed);
    set_all_turns(joints.valley, plate, crossed & valley);
    set_all_turns(joints.peak, plate, crossed & peak);
  }
  return joints;
}

}  // namespace platemaze::internal::HWY_NAMESPACE
