// The screen: in which partitions the sieve could find anything, asked of hundreds of puzzles at once. It
// applies the sieve's rules, but knows a prefix's flood only from the climb table, and so passes a few in
// vain.

namespace platemaze::internal::HWY_NAMESPACE {

// As the crossable_thrice for lanes.
HWY_INLINE Lanes crossable_thrice(const Sheet& shafts) {
  std::array<Lanes, 4> at_least = {each(0), each(0), each(0), each(0)};  // one, two, three and four
  Lanes touching = each(0);
#pragma GCC unroll 25
  for (int cell = 0; cell < kPlateCells; ++cell) {
    const Lanes shaft = shafts[bit_of(cell)];
    for (int count = 3; count > 0; --count)
      at_least[count] = hn::OrAnd(at_least[count], at_least[count - 1], shaft);
    at_least[0] = at_least[0] | shaft;
    const Lanes before = (cell % kSide > 0 ? shafts[bit_of(cell - 1)] : each(0)) |
                         (cell >= kSide ? shafts[bit_of(cell - kSide)] : each(0));
    touching = hn::OrAnd(touching, shaft, before);
  }
  return at_least[3] | without(at_least[2], touching);
}

// Closes a cell that is a dead end, unless it is a shaft.
HWY_INLINE void peel(int cell, Sheet& face, const Sheet& shafts) {
  const auto at = [&](bool is_there, int step)
                      PLATEMAZE_INLINED { return is_there ? face[bit_of(cell) + step] : each(0); };
  const Lanes e = at(cell % kSide < kSide - 1, 1);
  const Lanes w = at(cell % kSide > 0, -1);
  const Lanes s = at(cell < kPlateCells - kSide, kRowStride);
  const Lanes n = at(cell >= kSide, -kRowStride);
  face[bit_of(cell)] = hn::OrAnd(shafts[bit_of(cell)], face[bit_of(cell)], two_of(e, w, s, n));
}

// As may_bridge, for the two faces of a joint. Peeling in place, forth and back, does as much as several
// rounds.
HWY_NOINLINE std::array<Lanes, 2> may_bridge(Sheet& HWY_RESTRICT lower, Sheet& HWY_RESTRICT upper,
                                             const Sheet& HWY_RESTRICT shafts) {
#pragma GCC unroll 25
  for (int cell = 0; cell < kPlateCells; ++cell) {
    peel(cell, lower, shafts);
    peel(cell, upper, shafts);
  }
  std::array<Lanes, 2> left = {each(0), each(0)};
#pragma GCC unroll 25
  for (int i = 0; i < kPlateCells; ++i) {
    const int cell = kPlateCells - 1 - i;
    peel(cell, lower, shafts);
    peel(cell, upper, shafts);
    left[0] = left[0] | (lower[bit_of(cell)] ^ shafts[bit_of(cell)]);
    left[1] = left[1] | (upper[bit_of(cell)] ^ shafts[bit_of(cell)]);
  }
  return left;
}

// Turning two faces together keeps their joint, so these are kept by plates and the difference of their
// turns.
class SlicedJoints {
 public:
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): a plate's joints with itself are never read
  explicit SlicedJoints(const Sheets& plates) {
    for (int a = 0; a < kSide; ++a) {
      for (int b = 0; b < a; ++b)
        for_each_turn([&](auto turn) PLATEMAZE_INLINED { find<turn>(plates, a, b); });
    }
  }

  // The boundary between the faces is crossed three times; and also has a bridge in the first.
  [[nodiscard]] HWY_INLINE Lanes crossed(Face one, Face other) const {
    return crossed_[index_of(one, other)];
  }
  [[nodiscard]] HWY_INLINE Lanes bridged(Face one, Face other) const {
    return bridged_[index_of(one, other)];
  }

 private:
  static constexpr int index_of(Face one, Face other) {
    return plate_of(one) * kFaces + face_of(plate_of(other), turn_of(other - one + kFaces));
  }

  template <int Turn>
  HWY_NOINLINE void find(const Sheets& plates, int a, int b) {
    Sheet lower;
    Sheet upper;
    Sheet shafts;
#pragma GCC unroll 25
    for (int cell = 0; cell < kPlateCells; ++cell) {
      lower[bit_of(cell)] = plates[a][bit_of(cell)];
      upper[bit_of(cell)] = plates[b][bit_of(cell, Turn)];
      shafts[bit_of(cell)] = lower[bit_of(cell)] & upper[bit_of(cell)];
    }
    const Lanes thrice = crossable_thrice(shafts);
    const auto [in_lower, in_upper] = may_bridge(lower, upper, shafts);
    const int up = index_of(face_of(a, 0), face_of(b, Turn));
    const int down = index_of(face_of(b, Turn), face_of(a, 0));
    crossed_[up] = crossed_[down] = thrice;
    bridged_[up] = thrice & in_lower;
    bridged_[down] = thrice & in_upper;
  }

  std::array<Lanes, std::size_t{kSide} * kFaces> crossed_;
  std::array<Lanes, std::size_t{kSide} * kFaces> bridged_;
};

// What the prefixes made of one pair of plates offer each middle face.
using Offers = std::array<Offer, kFaces>;

HWY_INLINE void find_overlaps(const Sheet& cells, const Sheets& plates, PlateSet wanted,
                              std::array<Lanes, kFaces>& overlaps) {
  for (const int plate : Members(wanted))
    for_each_turn([&](auto turn) PLATEMAZE_INLINED {
      overlaps[face_of(plate, turn)] = overlap<turn>(cells, plates[plate]);
    });
}

// A prefix's flood is its climb's, unless the prefix holds a whole descent. Then it may touch anything.
HWY_INLINE void find_offers(const Sheets& plates, const ClimbTable<InBits>& top, const SlicedJoints& joints,
                            PlateSet pair, Offers& offers) {
  std::array<Lanes, kFaces> on_pair;
  find_overlaps(top[pair], plates, kAllPlates ^ pair, on_pair);
  offers.fill({each(0), each(0), each(0)});
  for (const int bottom : Members(pair)) {
    const int other = *Members(pair ^ 1U << bottom);
    std::array<Lanes, kFaces> on_bottom;
    find_overlaps(top[1U << bottom], plates, 1U << other, on_bottom);
    for (const Face second : Members(faces_of_plate(other))) {
      Lanes valley_at_bottom = each(0);
      Lanes holds_descent = each(0);
      for_each_turn([&](auto turn) PLATEMAZE_INLINED {
        const Lanes valley = plates[bottom][bit_of(0, turn)] & joints.bridged(face_of(bottom, turn), second);
        valley_at_bottom = valley_at_bottom | valley;
        holds_descent = hn::OrAnd(holds_descent, valley, joints.bridged(second, face_of(bottom, turn)));
      });
      holds_descent = holds_descent & on_bottom[second];
      for (const Face middle : Members(kAllFaces ^ faces_of_plate(bottom) ^ faces_of_plate(other))) {
        const Lanes touched = hn::OrAnd(holds_descent, on_bottom[second], on_pair[middle]);
        const Lanes falling = touched & hn::OrAnd(joints.bridged(second, middle), valley_at_bottom,
                                                  joints.crossed(second, middle));
        Offer& offer = offers[middle];
        offer.touched = offer.touched | touched;
        offer.falling = offer.falling | falling;
        offer.complete = hn::OrAnd(offer.complete | holds_descent, falling, joints.bridged(middle, second));
      }
    }
  }
}

HWY_NOINLINE void find_partitions(const InBits& puzzles, const ClimbTable<InBits>& top, const Bunch& bunch,
                                  std::span<PartitionSet> partitions) {
  const SlicedJoints joints(puzzles.plates);
  std::array<Offers, kPairs.size()> offers;
  for (const PlateSet pair : kPairs)
    find_offers(puzzles.plates, top, joints, pair, offers[index_of_pair(pair)]);
  Sheet possible = empty_sheet();
  for (std::size_t i = 0; i < kPartitions.size(); ++i) {
    for (const Face middle : Members(faces_of_plate(kPartitions[i].middle))) {
      const Offer& below = offers[index_of_pair(kPartitions[i].below)][middle];
      const Offer& above = offers[index_of_pair(kPartitions[i].above)][half_turned(middle)];
      possible[i] = possible[i] | descends(below, above);
    }
  }
  const SlicedWords words = unslice(possible);
  for (std::size_t i = 0; i < bunch.indices.size(); ++i)
    partitions[bunch.indices[i]] = static_cast<PartitionSet>(words[i]);
}

// A few puzzles go to the sieve with every partition.
inline Selection screen(const Selection& selection, std::span<PartitionSet> partitions) {
  Selection climbing(selection.batch());
  for_each_held(selection, [&]<class Puzzles>(const Puzzles& puzzles, const Bunch& bunch) PLATEMAZE_INLINED {
    ClimbTable<Puzzles> top;
    Puzzles::add(climbs_meet<Moves::kAny>(puzzles, top), true, bunch, climbing);
    if constexpr (std::is_same_v<Puzzles, InBits>) {
      find_partitions(puzzles, top, bunch, partitions);
    } else {
      for (const auto index : bunch.indices) partitions[index] = kAllPartitions;
    }
  });
  return climbing;
}

}  // namespace platemaze::internal::HWY_NAMESPACE
