// The sieve: lists the few arrangements in which a descent could be the shortest path.
//
// An arrangement is a prefix of two layers, a middle face and a suffix of two layers. A suffix is the
// mirror of a prefix, so one list of prefixes, matched against itself, yields every arrangement.

namespace platemaze::internal::HWY_NAMESPACE {

// The live prefixes, in order of their bottom plate. The last three columns are sets of middle faces.
struct Prefixes {
  using Column = std::array<std::uint32_t, kFaces * FaceTable::kOthers + kLanes>;

  Column code;      // the two layers' part of an Arrangement
  Column used;      // every face of the two plates
  Column touched;   // the path can reach this middle face,
  Column falling;   // ...and a descent can pass down from it to a valley in the prefix,
  Column complete;  // ...or a whole descent, peak and valley, fits in these three layers
  int size = 0;
};

template <class Word>
constexpr FaceTable table_of(Word word) {
  FaceTable table{};
  for (Face face = 0; face < kFaces; ++face) table.set(face, word(face));
  return table;
}

constexpr FaceTable kAsSet = table_of([](Face face) { return FaceSet{1} << face; });
constexpr FaceTable kSamePlate = table_of([](Face face) { return faces_of_plate(plate_of(face)); });
constexpr FaceTable kAsSecondLayer = table_of([](Face face) { return Arrangement::layer(1, face).code; });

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

HWY_INLINE Lanes faces_touching(const Faces& faces, int used_plate, Lanes cells) {
  Lanes touching = each(0);
  for (int other = 0; other < FaceTable::kOthers; ++other) {
    const Verdicts touches = has_any(cells & each(faces.others(used_plate)[other]));
    touching = hn::IfThenElse(touches, touching | each(kAsSet.others(used_plate)[other]), touching);
  }
  return touching;
}

// A path first reaches a layer using only the layers below. So a prefix is dead for any middle face
// that its flood does not touch.
HWY_INLINE void add_prefixes(const Faces& faces, const Joints& joints, Face bottom, Prefixes& prefixes) {
  const int plate = plate_of(bottom);
  for (int lane = 0; lane < FaceTable::kOthers; lane += kLanes) {
    const auto second = [plate, lane](const FaceTable& table)
                            HWY_ATTR { return load(table.others(plate) + lane); };
    const Lanes used = second(kSamePlate) | each(kSamePlate[bottom]);
    const Lanes flood = flood_two_layers(each(faces[bottom]), second(faces));
    const Lanes touched = without(faces_touching(faces, plate, flood), used);

    const Verdicts valley_at_bottom = hn::TestBit(each(joints.valley[bottom]), second(kAsSet));
    const Verdicts peak_at_second = hn::TestBit(each(joints.peak[bottom]), second(kAsSet));
    const Lanes falling =
        touched & hn::IfThenElse(valley_at_bottom, second(joints.crossed), second(joints.valley));
    const Lanes complete =
        hn::IfThenElse(hn::And(valley_at_bottom, peak_at_second), touched, falling & second(joints.peak));

    const Verdicts live = has_any(touched);
    const int end = prefixes.size;
    store_where(live, second(kAsSecondLayer) | each(Arrangement::layer(0, bottom).code), &prefixes.code[end]);
    store_where(live, used, &prefixes.used[end]);
    store_where(live, touched, &prefixes.touched[end]);
    store_where(live, falling, &prefixes.falling[end]);
    store_where(live, complete, &prefixes.complete[end]);
    prefixes.size += static_cast<int>(hn::CountTrue(kTag, live));
  }
}

// Pairs of prefix and suffix, each with the middle faces that suit both.
struct Matches {
  using Column = std::array<std::uint32_t, Kernel::kMostSieved + std::tuple_size_v<Prefixes::Column>>;

  Column code;
  Column middles;
  std::size_t size = 0;
};

// Matches the mirror of one prefix against the first `count`. A descent lies within the lower three
// layers, or within the upper three, or falls through the middle from a peak above to a valley below.
HWY_INLINE void match_suffix(const Prefixes& prefixes, int mirrored, int count, Matches& matches) {
  const Arrangement prefix{prefixes.code[mirrored]};
  const Arrangement suffix = Arrangement::layer(kTopLayer, half_turned(prefix[0])) |
                             Arrangement::layer(kTopLayer - 1, half_turned(prefix[1]));
  const Lanes used = each(prefixes.used[mirrored]);
  const Lanes touched = each(turned_faces(prefixes.touched[mirrored], 2));
  const Lanes falling = each(turned_faces(prefixes.falling[mirrored], 2));
  const Lanes complete = each(turned_faces(prefixes.complete[mirrored], 2));
  std::size_t size = matches.size;
  for (int i = 0; i < count; i += kLanes) {
    const Lanes middles = (load(&prefixes.complete[i]) & touched) | (load(&prefixes.touched[i]) & complete) |
                          (load(&prefixes.falling[i]) & falling);
    const Verdicts disjoint = is_empty(load(&prefixes.used[i]) & used);
    const Verdicts matched = hn::And(hn::And(has_any(middles), disjoint), hn::FirstN(kTag, count - i));
    store_where(matched, load(&prefixes.code[i]) | each(suffix.code), &matches.code[size]);
    store_where(matched, middles, &matches.middles[size]);
    size += hn::CountTrue(kTag, matched);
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

inline std::optional<std::size_t> sieve(const Faces& faces, std::span<Arrangement> room) {
  const Joints joints = find_joints(faces);

  Prefixes prefixes;
  Matches matches;
  for (int plate = 0; plate < kSide; ++plate) {
    // Of an arrangement and its mirror, keep the one whose bottom plate comes before its top plate.
    const int earlier = prefixes.size;
    for (const Face bottom : Members(faces.entrances() & faces_of_plate(plate))) {
      add_prefixes(faces, joints, bottom, prefixes);
    }
    for (int mirrored = earlier; mirrored < prefixes.size; ++mirrored) {
      match_suffix(prefixes, mirrored, earlier, matches);
      if (matches.size > room.size()) return std::nullopt;
    }
  }

  spell_out_middles(matches, room.size());
  if (matches.size > room.size()) return std::nullopt;
  for (std::size_t i = 0; i < matches.size; ++i) room[i] = {matches.code[i]};
  return matches.size;
}

}  // namespace platemaze::internal::HWY_NAMESPACE
