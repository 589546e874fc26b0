// The sieve: lists the few arrangements in which a descent could be the shortest path.
//
// An arrangement is a prefix of two layers, a middle face and a suffix of two layers. A suffix is the mirror
// of a prefix, so a partition's arrangements come from matching the prefixes of its two pairs of plates.

namespace platemaze::internal::HWY_NAMESPACE {

// The live prefixes, grouped by their pair of plates.
struct Prefixes {
  using Column = std::array<std::uint32_t, kFaces * FaceTable::kOthers + std::max(kLanes, kTurns)>;

  Column code;  // the two layers' part of an Arrangement
  Column touched;
  Column falling;
  Column complete;
  std::array<int, kPairs.size() + 1> start;  // of each pair's

  [[nodiscard]] HWY_INLINE Offer offers_from(int first) const {
    return {load(&touched[first]), load(&falling[first]), load(&complete[first])};
  }
};

HWY_INLINE Lanes faces_touching(const Faces& faces, Lanes cells) {
  constexpr hn::RebindToSigned<decltype(kTag)> kSignedTag;
  // A comparison gives -1 where it holds, so subtracting it sets the next bit.
  Lanes touching = each(0);
#pragma GCC unroll 20
  for (Face face = kFaces - 1; face >= 0; --face) {
    const auto touches = hn::BitCast(kSignedTag, cells & each(faces[face])) > hn::Zero(kSignedTag);
    touching = touching + touching - hn::BitCast(kTag, hn::VecFromMask(kSignedTag, touches));
  }
  return touching;
}

// For each face that can be the bottom layer, the faces that its flood touches.
HWY_INLINE std::array<FaceSet, kFaces> find_seconds(const Faces& faces) {
  constexpr int kMovesBetweenTests = 3;
  constexpr int kVectors = (kFaces + kLanes - 1) / kLanes;
  std::array<Lanes, kVectors> reached;
  for (int i = 0; i < kVectors; ++i) reached[i] = load(faces.from(i * kLanes)) & each(kEntrance);
  for (Lanes grown = each(1); !all_empty(grown);) {
    grown = each(0);
    for (int i = 0; i < kVectors; ++i) {
      Lanes before = reached[i];
      for (int move = 0; move < kMovesBetweenTests; ++move)
        reached[i] = spread(before = reached[i]) & load(faces.from(i * kLanes));
      grown = grown | (reached[i] ^ before);
    }
  }
  std::array<FaceSet, std::size_t{kVectors} * kLanes> touching;
  for (int i = 0; i < kVectors; ++i)
    hn::StoreU(faces_touching(faces, reached[i]), kTag, &touching[i * kLanes]);
  std::array<FaceSet, kFaces> seconds;
  std::copy_n(touching.begin(), kFaces, seconds.begin());
  return seconds;
}

// For each set of a plate's turns, its members side by side, as second layers.
constexpr auto kSecondTurns = [] {
  std::array<std::array<std::uint32_t, kTurns>, 1U << kTurns> table{};
  for (unsigned turns = 0; turns < table.size(); ++turns) {
    for (int size = 0; const int turn : Members(turns))
      table[turns][size++] = Arrangement::layer(1, turn).code;
  }
  return table;
}();

// Lists the prefixes of the partitions' pairs in which the path can reach the second layer.
HWY_INLINE void list_prefixes(const Faces& faces, PartitionSet partitions, Prefixes& prefixes) {
  const std::array<FaceSet, kFaces> seconds = find_seconds(faces);
  std::uint32_t wanted = 0;
  for (const int i : Members(partitions)) wanted |= 1U << kPartitions[i].below | 1U << kPartitions[i].above;
  int size = 0;
  for (std::size_t pair = 0; pair < kPairs.size(); ++pair) {
    prefixes.start[pair] = size;
    if ((wanted >> kPairs[pair] & 1) == 0) continue;
    for (const int plate : Members(kPairs[pair])) {
      const Face second = face_of(*Members(kPairs[pair] ^ 1U << plate), 0);
      for (int turn = 0; turn < kTurns; ++turn) {
        const unsigned turns = seconds[face_of(plate, turn)] >> second & 0xFU;
        const Arrangement unturned =
            Arrangement::layer(0, face_of(plate, turn)) | Arrangement::layer(1, second);
        std::array<std::uint32_t, kTurns> codes = kSecondTurns[turns];
        for (std::uint32_t& code : codes) code |= unturned.code;
        std::memcpy(&prefixes.code[size], codes.data(), sizeof codes);
        size += std::popcount(turns);
      }
    }
  }
  prefixes.start.back() = size;
  hn::StoreU(each(0), kTag, &prefixes.code[size]);
}

// The cells of the upper layer that the entrance reaches within two layers.
HWY_INLINE Lanes flood_two_layers(Lanes lower, Lanes upper) {
  constexpr int kMovesBetweenTests = 3;
  Lanes low = each(kEntrance);
  Lanes high = low & upper;
  for (;;) {
    Lanes grown = each(0);
    for (int move = 0; move < kMovesBetweenTests; ++move) {
      const Lanes next_low = (spread(low) | high) & lower;
      const Lanes next_high = (spread(high) | next_low) & upper;
      grown = (next_low ^ low) | (next_high ^ high);
      low = next_low;
      high = next_high;
    }
    if (all_empty(grown)) return high;
  }
}

constexpr FaceTable kAsSet = [] {
  FaceTable table{};
  for (Face face = 0; face < kFaces; ++face) table.set(face, FaceSet{1} << face);
  return table;
}();

// A path first reaches a layer using only the layers below. So a prefix is dead for any middle face
// that its flood does not touch.
HWY_INLINE void find_offers(const Faces& faces, Prefixes& prefixes) {
  const Joints joints = find_joints(faces);
  for (int i = 0; i < prefixes.start.back(); i += kLanes) {
    const Lanes code = load(&prefixes.code[i]);
    const Lanes bottom = hn::ShiftRight<Arrangement::shift_of(0)>(code);
    const Lanes second = hn::ShiftRight<Arrangement::shift_of(1)>(code) & each(Arrangement::kFaceMask);
    const Lanes touched =
        faces_touching(faces, flood_two_layers(look_up(faces, bottom), look_up(faces, second)));

    const Verdicts valley_at_bottom = hn::TestBit(look_up(joints.valley, bottom), look_up(kAsSet, second));
    const Verdicts peak_at_second = hn::TestBit(look_up(joints.peak, bottom), look_up(kAsSet, second));
    const Lanes falling = touched & hn::IfThenElse(valley_at_bottom, look_up(joints.crossed, second),
                                                   look_up(joints.valley, second));
    const Lanes complete = hn::IfThenElse(hn::And(valley_at_bottom, peak_at_second), touched,
                                          falling & look_up(joints.peak, second));
    hn::StoreU(touched, kTag, &prefixes.touched[i]);
    hn::StoreU(falling, kTag, &prefixes.falling[i]);
    hn::StoreU(complete, kTag, &prefixes.complete[i]);
  }
  // Matching reads whole vectors from any prefix on.
  for (Prefixes::Column* column : {&prefixes.touched, &prefixes.falling, &prefixes.complete})
    hn::StoreU(each(0), kTag, &(*column)[prefixes.start.back()]);
}

// Pairs of prefix and suffix, each with the middle faces that suit both.
struct Matches {
  static constexpr std::size_t kMostInAPartition = kTurnings;  // for each pair, two orders of 16 turnings
  using Column = std::array<std::uint32_t, Kernel::kMostSieved + kMostInAPartition + kLanes>;

  Column code;
  Column middles;
  std::size_t size = 0;
};

// Matches the mirrors of the upper pair's prefixes, one to a lane, against each prefix of the lower pair.
HWY_INLINE void match(const Prefixes& prefixes, const Partition& partition, Matches& matches) {
  const int* const lower = &prefixes.start[index_of_pair(partition.below)];
  const int* const upper = &prefixes.start[index_of_pair(partition.above)];
  constexpr int kMostVectors = 2 * kTurns * kTurns / kLanes;
  std::array<Offer, kMostVectors> above;
  std::array<Lanes, kMostVectors> suffixes;
  int vectors = 0;
  for (int first = upper[0]; first < upper[1]; first += kLanes, ++vectors) {
    const Lanes wanted =
        hn::IfThenElseZero(hn::FirstN(kTag, upper[1] - first), each(faces_of_plate(partition.middle)));
    const auto mirrored = [wanted](Lanes middles) PLATEMAZE_INLINED {
      return choose(each(0xCCCCC), hn::ShiftLeft<2>(middles), hn::ShiftRight<2>(middles)) & wanted;
    };
    const Offer unturned = prefixes.offers_from(first);
    above[vectors] = {mirrored(unturned.touched), mirrored(unturned.falling), mirrored(unturned.complete)};
    const Lanes code = load(&prefixes.code[first]);
    suffixes[vectors] =
        (hn::ShiftRight<Arrangement::shift_of(0)>(code) |
         (hn::ShiftRight<Arrangement::shift_of(1) - Arrangement::kFaceBits>(code) &
          each(Arrangement::layer(3, Arrangement::kFaceMask).code))) ^
        each((Arrangement::layer(3, half_turned(0)) | Arrangement::layer(4, half_turned(0))).code);
  }
  std::size_t size = matches.size;
  for (int i = lower[0]; i < lower[1]; ++i) {
    for (int v = 0; v < vectors; ++v) {
      const Lanes middles = descends(
          {each(prefixes.touched[i]), each(prefixes.falling[i]), each(prefixes.complete[i])}, above[v]);
      store_where(has_any(middles), suffixes[v] | each(prefixes.code[i]), &matches.code[size]);
      store_where(has_any(middles), middles, &matches.middles[size]);
      size += hn::CountTrue(kTag, has_any(middles));
    }
  }
  matches.size = size;
}

// The lowest member of each set, which is the exponent of its bit as a float.
HWY_INLINE Lanes first_face(Lanes faces) {
  constexpr hn::RebindToSigned<decltype(kTag)> kSignedTag;
  constexpr hn::RebindToFloat<decltype(kTag)> kFloatTag;
  const auto bit = hn::ConvertTo(kFloatTag, hn::BitCast(kSignedTag, faces ^ without_first(faces)));
  return hn::ShiftRight<23>(hn::BitCast(kTag, bit)) - each(127);
}

// Gives each match its first middle face, and sends it to the back of the list with any others. A loop over
// each match's own faces would mispredict nearly every time. Stops once the list is longer than `most`.
HWY_INLINE void spell_out_middles(Matches& matches, std::size_t most) {
  std::size_t size = matches.size;
  for (std::size_t i = 0; i < size && size <= most;) {
    const std::size_t count = std::min<std::size_t>(kLanes, size - i);
    const Lanes code = load(&matches.code[i]);
    const Lanes middles = load(&matches.middles[i]);
    hn::StoreU(code | hn::ShiftLeft<Arrangement::shift_of(kMiddleLayer)>(first_face(middles)), kTag,
               &matches.code[i]);
    const Verdicts has_others = hn::And(has_any(without_first(middles)), hn::FirstN(kTag, count));
    store_where(has_others, code, &matches.code[size]);
    store_where(has_others, without_first(middles), &matches.middles[size]);
    size += hn::CountTrue(kTag, has_others);
    i += count;
  }
  matches.size = size;
}

inline std::optional<std::size_t> sieve(const Faces& faces, PartitionSet partitions,
                                        std::span<Arrangement> room) {
  Prefixes prefixes;
  list_prefixes(faces, partitions, prefixes);
  find_offers(faces, prefixes);
  Matches matches;
  for (std::size_t done = 0; const int i : Members(partitions)) {
    match(prefixes, kPartitions[i], matches);
    // When matches are this many, most have several middle faces. Giving up only costs time, so a guess will
    // do.
    const bool is_hopeless = 2 * matches.size * std::popcount(partitions) > room.size() * ++done &&
                             matches.size > Matches::kMostInAPartition / 2;
    if (is_hopeless || matches.size > room.size()) return std::nullopt;
  }
  spell_out_middles(matches, room.size());
  if (matches.size > room.size()) return std::nullopt;
  for (std::size_t i = 0; i < matches.size; ++i) room[i] = {matches.code[i]};
  return matches.size;
}

}  // namespace platemaze::internal::HWY_NAMESPACE
