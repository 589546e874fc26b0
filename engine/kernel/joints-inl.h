// The joint rules: what two neighbouring faces must offer for a shortest path to descend there.
//
// A path that descends comes down from a peak layer to a valley layer. A shortest path also touches
// itself nowhere, or it could cut across. Each test may pass a joint in vain, but never fails a
// joint that a shortest path uses.

namespace platemaze::internal::HWY_NAMESPACE {

HWY_INLINE Lanes without_first(Lanes cells) { return cells & (cells - each(1)); }

HWY_INLINE Lanes two_of(Lanes e, Lanes w, Lanes s, Lanes n) {
  return hn::OrAnd(hn::OrAnd((e | w) & (s | n), e, w), s, n);
}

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
  for (int peeling = 0; peeling < kPeelings; ++peeling)
    face = hn::OrAnd(shafts, face, two_of(east(face), west(face), south(face), north(face)));
  return face != shafts;
}

// For each face, the faces that may lie directly above it when the boundary between them is...
struct Joints {
  FaceTable crossed;  // crossed three times,
  FaceTable valley;   // crossed three times, with the valley just below it,
  FaceTable peak;     // crossed three times, with the peak just above it.
};

// Turning two faces together keeps their joint. So each plate is tested at one turn only, and only against
// the next two plates, as the other two test it.
HWY_INLINE Joints find_joints(const Faces& faces) {
  constexpr int kTested = 2 * kTurns;
  std::array<LaneSet, kSide> crossed{};
  std::array<LaneSet, kSide> in_own{};
  std::array<LaneSet, kSide> in_other{};
  for (int plate = 0; plate < kSide; ++plate) {
    const Lanes own = each(faces[face_of(plate, 0)]);
    for (int lane = 0; lane < kTested; lane += kLanes) {
      const Lanes other = load(faces.others(plate) + lane);
      const LaneSet thrice = lanes_where(crossable_thrice(own & other)) & ((1U << kTested) - 1);
      crossed[plate] |= thrice << lane;
      in_own[plate] |= (thrice & lanes_where(may_bridge(own, own & other))) << lane;
      in_other[plate] |= (thrice & lanes_where(may_bridge(other, own & other))) << lane;
    }
  }
  const auto fill = [](FaceTable& table, const auto& tested, const auto& tested_by_others) {
    for (int plate = 0; plate < kSide; ++plate) {
      const LaneSet theirs = tested_by_others[(plate + 3) % kSide] >> kTurns |
                             (tested_by_others[(plate + 4) % kSide] & 0xFU) << kTurns;
      // Seen from the other plate, a turn of 1 is a turn of 3.
      const LaneSet reversed = (theirs & 0x55U) | (theirs & 0x22U) << 2 | (theirs & 0x88U) >> 2;
      const FaceSet others = FaceTable::faces_among_others(plate, tested[plate] | reversed << kTested);
      for (int turn = 0; turn < kTurns; ++turn) table.set(face_of(plate, turn), turned_faces(others, turn));
    }
  };
  Joints joints;
  fill(joints.crossed, crossed, crossed);
  fill(joints.valley, in_own, in_other);
  fill(joints.peak, in_other, in_own);
  return joints;
}

// The middle faces that a prefix suits, or that several do.
struct Offer {
  Lanes touched;   // the path can reach this middle face,
  Lanes falling;   // ...and a descent can pass down from it to a valley in the prefix,
  Lanes complete;  // ...or a whole descent, peak and valley, fits in these three layers
};

// A descent lies within the lower three layers, or within the upper three, or falls through the middle from a
// peak above to a valley below.
HWY_INLINE Lanes descends(const Offer& below, const Offer& above) {
  return (below.complete & above.touched) | (below.touched & above.complete) |
         (below.falling & above.falling);
}

// The ten sets of two plates, in rising order.
constexpr std::array<PlateSet, 10> kPairs = {3, 5, 6, 9, 10, 12, 17, 18, 20, 24};

constexpr int index_of_pair(PlateSet pair) {
  const int higher = std::bit_width(pair) - 1;
  return higher * (higher - 1) / 2 + std::countr_zero(pair);
}

}  // namespace platemaze::internal::HWY_NAMESPACE
