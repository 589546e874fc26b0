// The sieve: lists the few arrangements that may have a path.
//
// An arrangement is a prefix of two layers, a middle face and a suffix of two layers. A suffix is the mirror
// of a prefix, so a partition's arrangements come from matching the prefixes of its two pairs of plates.

namespace platemaze::internal::HWY_NAMESPACE {

// What the two layers on one side give a middle plate: the groups that their corner may reach, and the others
// that they may join to one another.
template <class Sets>
struct Offer {
  Sets reached;
  Sets joined;
};

// The middle turns that may have a path, each as a set's top bit. The two sides reach the same group, or else
// the path weaves: it leaves what each side reaches through the other side, and changes sides at least once
// between.
template <class Sets>
HWY_INLINE Sets turns_with_path(Offer<Sets> low, Offer<Sets> high, Sets lower_bits) {
  const auto meet = [=](Sets a, Sets b) PLATEMAZE_INLINED { return (a & b) + lower_bits; };
  const Sets weaves =
      meet(low.reached, high.joined) & meet(high.joined, low.joined) & meet(low.joined, high.reached);
  return ((meet(low.reached, high.reached) | weaves) | lower_bits) ^ lower_bits;
}

HWY_INLINE bool may_have_path(Offer<TurnSets> low, Offer<TurnSets> high) {
  return turns_with_path(low, high, ~kTopBits) != 0;
}

// The same offer, made from above.
constexpr Offer<TurnSets> mirrored(Offer<TurnSets> offer) {
  return {std::rotl(offer.reached, 2 * kGroupSetBits), std::rotl(offer.joined, 2 * kGroupSetBits)};
}

// The sets for a plate that has been turned along with the layer below it.
HWY_INLINE SetVector turned_sets(SetVector sets, unsigned turns) {
  alignas(sizeof(Others)) static constexpr auto kSources = [] {
    std::array<std::array<std::uint64_t, kOthers>, kTurns> table{};
    for (int turn = 0; turn < kTurns; ++turn) {
      for (int i = 0; i < kOthers; ++i)
        table[turn][i] =
            std::rotl(std::uint64_t{0x0706050403020100}, kGroupSetBits * turn) + i % 2 * 0x0808080808080808;
    }
    return table;
  }();
  return hn::TableLookupBytes(sets, hn::Load(Others::kWordTag, kSources[turns].data()));
}

// The prefixes with one bottom plate. Each has a number, with two bits for the bottom's turn, then two for
// the second plate's place among the others, and two for the second's turn.
struct Prefixes {
  static constexpr std::size_t kCount = std::size_t{kTurns} * kOthers * kTurns;
  static constexpr std::uint64_t kWithFirstOther = 0xF * kEachTurn;

  std::uint64_t live;                         // those in which the entrance reaches the second layer
  std::array<Offer<Others>, kCount> offers;   // by each live one, to the others of its second plate
  std::array<Offer<Others>, kOthers> united;  // for each second plate
};
using AllPrefixes = std::array<Prefixes, kSide>;

// The prefixes with one bottom plate that have only these faces.
constexpr std::uint64_t prefixes_of(FaceSet faces, int bottom) {
  if (faces == kAllFaces) return UINT64_MAX;
  const std::uint64_t in_a_circle = (faces | std::uint64_t{faces} << kFaces) >> face_of(bottom, 0);
  std::uint64_t prefixes = 0;
  for (const int turn : Members(in_a_circle & faces_of_plate(0)))
    prefixes |= (in_a_circle >> kTurns & UINT16_MAX) << turn * kOthers * kTurns;
  return prefixes;
}

HWY_NOINLINE void find_offers(const std::array<Contacts, kSide>& contacts, int bottom, TurnSets entrances,
                              FaceSet faces, Prefixes& prefixes) {
  // Of each prefix's second face: the groups that the entrance reaches, and the others that the bottom layer
  // joins.
  std::array<GroupBytes, Prefixes::kCount> entered;
  std::array<GroupBytes, Prefixes::kCount> linked;
  std::uint64_t live = 0;
#pragma GCC unroll 4
  for (int turn = 0; turn < kTurns; ++turn) {
    const auto entrance = std::bit_cast<GroupBytes>(at_turn(entrances, turn));
    for (int place = 0; place < kOthers; place += Others::kStep) {
      const int first = (turn * kOthers + place) * kTurns;
      const SetVector reached = turned_sets(contacts[bottom].reached(entrance, place), turn);
      const SetVector joined = hn::AndNot(reached, turned_sets(contacts[bottom].joined().from(place), turn));
      hn::StoreU(reached, Others::kWordTag, reinterpret_cast<TurnSets*>(&entered[first]));
      hn::StoreU(joined, Others::kWordTag, reinterpret_cast<TurnSets*>(&linked[first]));
      live |= std::uint64_t{sets_with_any(reached)} << first;
    }
  }
  live &= prefixes_of(faces, bottom);
  prefixes.live = live;
  for (Offer<Others>& united : prefixes.united) {
    united.reached.clear();
    united.joined.clear();
  }
  std::array<const Contacts*, kOthers> seconds;
  for (int other = 0; other < kOthers; ++other) seconds[other] = &contacts[other_plate(bottom, other)];
  for (const std::size_t prefix : Members(live)) {
    const Contacts& second = *seconds[prefix / kTurns % kOthers];
    for (int place = 0; place < kOthers; place += Others::kStep) {
      // The linked groups are taken to be all joined together. They join nothing if they lead to only one
      // group.
      const SetVector directly = second.reached(entered[prefix], place);
      const SetVector by_links = second.reached(linked[prefix], place);
      const SetVector reached = directly | where_any(directly & by_links, by_links);
      const SetVector joined =
          where_any(reached, hn::AndNot(reached, where_several(by_links) | second.joined().from(place)));
      const Offer<SetVector> offer = {turned_sets(reached, prefix % kTurns),
                                      turned_sets(joined, prefix % kTurns)};
      prefixes.offers[prefix].reached.set(place, offer.reached);
      prefixes.offers[prefix].joined.set(place, offer.joined);
      prefixes.united[prefix / kTurns % kOthers].reached.add(place, offer.reached);
      prefixes.united[prefix / kTurns % kOthers].joined.add(place, offer.joined);
    }
  }
}

// One order of a pair of plates, under a middle plate.
struct Order {
  int bottom;
  int second;
  int second_place;  // among the bottom's others
  int middle_place;  // among the second's
};
using Orders = std::array<Order, 2>;

// For each partition, the orders of the pair below and of the pair above.
constexpr auto kOrdersOf = [] {
  const auto orders_of = [](PlateSet pair, int middle) {
    const int a = *Members(pair);
    const int b = *Members(pair ^ 1U << a);
    return Orders{{{a, b, place_of(b, a), place_of(middle, b)}, {b, a, place_of(a, b), place_of(middle, a)}}};
  };
  std::array<std::array<Orders, 2>, kPartitions.size()> all{};
  for (auto* sides = all.begin(); const auto [below, middle, above] : kPartitions)
    *sides++ = {orders_of(below, middle), orders_of(above, middle)};
  return all;
}();

HWY_INLINE Offer<TurnSets> united_offer(const AllPrefixes& prefixes, const Orders& orders) {
  Offer<TurnSets> all = {0, 0};
  for (const Order& order : orders) {
    const Offer<Others>& united = prefixes[order.bottom].united[order.second_place];
    all = {all.reached | united.reached.words[order.middle_place],
           all.joined | united.joined.words[order.middle_place]};
  }
  return all;
}

// The prefixes of a pair that match the union of the other side's offers.
struct Side {
  static constexpr std::size_t kMost = std::size_t{2} * kTurns * kTurns;

  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): what is past `size` matches nothing
  HWY_INLINE Side(const AllPrefixes& prefixes, const Orders& orders, Offer<TurnSets> others) {
    std::size_t count = 0;
    for (const Order& order : orders) {
      const Prefixes& some = prefixes[order.bottom];
      const Arrangement unturned =
          Arrangement::layer(0, face_of(order.bottom, 0)) | Arrangement::layer(1, face_of(order.second, 0));
      const std::size_t middle = order.middle_place;
      for (const std::size_t prefix :
           Members(some.live & Prefixes::kWithFirstOther << kTurns * order.second_place)) {
        const Offer<TurnSets> offer = {some.offers[prefix].reached.words[middle],
                                       some.offers[prefix].joined.words[middle]};
        reached[count] = offer.reached;
        joined[count] = offer.joined;
        layers[count] = unturned | kTurnsOf[prefix];
        count += may_have_path(offer, others) ? 1 : 0;
      }
    }
    std::fill_n(&reached[size = count], kOthers, 0);
  }

  static constexpr auto kTurnsOf = [] {
    std::array<Arrangement, Prefixes::kCount> all{};
    for (int prefix = 0; prefix < static_cast<int>(all.size()); ++prefix)
      all[prefix] = Arrangement::layer(0, prefix / kTurns / kOthers) | Arrangement::layer(1, prefix % kTurns);
    return all;
  }();

  std::array<TurnSets, kMost + kOthers> reached;
  std::array<TurnSets, kMost + kOthers> joined;
  std::array<Arrangement, kMost> layers;
  std::size_t size;
};

HWY_INLINE Offer<TurnSets> united_offer(const Side& side) {
  Offer<TurnSets> all = {0, 0};
  for (std::size_t i = 0; i < side.size; ++i)
    all = {all.reached | side.reached[i], all.joined | side.joined[i]};
  return all;
}

// What is left of a partition. The upper side is held as the prefixes of its mirror.
struct Sides {
  HWY_INLINE Sides(const AllPrefixes& prefixes, int partition, FaceSet faces)
      : lows(prefixes, kOrdersOf[partition][0], mirrored(united_offer(prefixes, kOrdersOf[partition][1]))),
        highs(prefixes, kOrdersOf[partition][1], mirrored(united_offer(lows))),
        middle(kPartitions[partition].middle),
        middle_turns(faces >> face_of(middle, 0) & faces_of_plate(0)) {}

  Side lows;
  Side highs;
  int middle;
  unsigned middle_turns;
};

// The arrangements that are matched in one step: a suffix with a few prefixes, at each middle turn.
constexpr int kMatchedAtOnce = kTurns * Others::kStep;

// Lists the arrangements that may have a path, and returns the list's new end. `wanted(first prefix, suffix)`
// gives a bit for each of a step's arrangements, and may so leave some out.
template <class Wanted>
HWY_INLINE Arrangement* list_matches(const Sides& sides, Wanted wanted, Arrangement* list) {
  const Side& lows = sides.lows;
  const Side& highs = sides.highs;
  std::array<std::uint32_t, kTurns*(Side::kMost + kOthers)> lower;  // the three layers, for each middle turn
  for (std::size_t i = 0; i < lows.size; ++i) {
    for (int turn = 0; turn < kTurns; ++turn)
      lower[kTurns * i + turn] =
          (lows.layers[i] | Arrangement::layer(kMiddleLayer, face_of(sides.middle, turn))).code;
  }
  for (std::size_t j = 0; j < highs.size; ++j) {
    const Offer<TurnSets> offer = mirrored({highs.reached[j], highs.joined[j]});
    const Offer<SetVector> high = {Others::each(offer.reached), Others::each(offer.joined)};
    const Arrangement upper = Arrangement::layer(3, half_turned(highs.layers[j][1])) |
                              Arrangement::layer(4, half_turned(highs.layers[j][0]));
    for (std::size_t i = 0; i < lows.size; i += Others::kStep) {
      const unsigned candidates = wanted(i, j);
      if (candidates == 0) continue;
      const Offer<SetVector> low = {hn::LoadU(Others::kWordTag, &lows.reached[i]),
                                    hn::LoadU(Others::kWordTag, &lows.joined[i])};
      const unsigned chosen = candidates & sets_with_any(turns_with_path(low, high, Others::each(~kTopBits)));
      list += store_chosen<kMatchedAtOnce>(&lower[kTurns * i], chosen, upper.code,
                                           reinterpret_cast<std::uint32_t*>(list));
    }
  }
  return list;
}

HWY_INLINE Arrangement* list_partition(const Sides& sides, Arrangement* list) {
  const unsigned for_each_prefix = sides.middle_turns * 0x1111U;  // a hexadecimal digit apiece
  return list_matches(
      sides, [=](std::size_t /*prefix*/, std::size_t /*suffix*/) { return for_each_prefix; }, list);
}

// `add` lists a partition.
template <class Add>
HWY_INLINE bool sieve_by(Add add, const Puzzle& puzzle, FaceSet faces, SieveList& list, SieveGoesOn goes_on) {
  Labels labels;
  label_groups(puzzle, labels);
  std::array<ByGroup, kSide> touching;
  find_touching(labels, puzzle, touching);
  std::array<Contacts, kSide> contacts;
  for (int plate = 0; plate < kSide; ++plate)
    contacts[plate].find(touching[plate], labels.group_count[plate]);
  AllPrefixes prefixes;
  for (int plate = 0; plate < kSide; ++plate)
    find_offers(contacts, plate, labels.at[0][plate], faces, prefixes[plate]);
  unsigned hopeful = 0;
#pragma GCC unroll 15
  for (std::size_t i = 0; i < kPartitions.size(); ++i) {
    const auto& [below, above] = kOrdersOf[i];
    hopeful |=
        (may_have_path(united_offer(prefixes, below), mirrored(united_offer(prefixes, above))) ? 1U : 0U)
        << i;
  }
  list.size = 0;
  for (unsigned done = 0; const int partition : Members(hopeful)) {
    list.size = add(Sides(prefixes, partition, faces), &list.room[list.size]) - list.room.data();
    const unsigned expected = static_cast<unsigned>(list.size) * std::popcount(hopeful) / ++done;
    if (list.size > kMostSieved || !goes_on(expected)) return false;
  }
  return true;
}

inline bool sieve(const Puzzle& puzzle, FaceSet faces, SieveList& list, SieveGoesOn goes_on) {
  const auto add = [](const Sides& sides, Arrangement* end)
                       PLATEMAZE_INLINED { return list_partition(sides, end); };
  return sieve_by(add, puzzle, faces, list, goes_on);
}

}  // namespace platemaze::internal::HWY_NAMESPACE
