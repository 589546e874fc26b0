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
  constexpr int kPeelings = 3;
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

// Returns false if no joint can be a valley, which rules out every descent.
HWY_INLINE bool find_joints(const Faces& faces, Joints& joints) {
  LaneSet any_valley = 0;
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
    any_valley |= crossed & valley;
  }
  return any_valley != 0;
}

}  // namespace platemaze::internal::HWY_NAMESPACE
