// A group is a connected set of one plate's open cells. Whether an arrangement has a path depends only on
// which groups touch, and that depends only on two plates and the turn of one against the other.

namespace platemaze::internal::HWY_NAMESPACE {

// A bit for each of a plate's groups, which keep their numbers as the plate turns. Even groups are in the low
// byte and odd ones in the high byte, so that each byte is an index into a small table.
using GroupSet = std::uint16_t;
using GroupBytes = std::array<std::uint8_t, 2>;
constexpr int kGroupSetBits = 16;
constexpr int bit_of_group(int group) { return group % 2 * 8 + group / 2; }
constexpr int kMostGroups = (kPlateCells + 1) / 2;  // as on a chessboard

// A set of one plate's groups for each of its four turns.
using TurnSets = std::uint64_t;
constexpr TurnSets kEachTurn = 0x0001000100010001;
constexpr TurnSets kTopBits = kEachTurn << (kGroupSetBits - 1);

constexpr GroupSet at_turn(TurnSets sets, int turn) {
  return static_cast<GroupSet>(sets >> kGroupSetBits * turn);
}

// The four other plates follow a plate in a circle.
constexpr int kOthers = kSide - 1;
constexpr int other_plate(int plate, int place) { return (plate + 1 + place) % kSide; }
constexpr int place_of(int other, int plate) { return (other + kOthers - plate) % kSide; }

// A word for each of the other plates, usually its TurnSets.
struct Others {
  static constexpr hn::CappedTag<std::uint64_t, kOthers> kWordTag{};
  static constexpr int kStep = static_cast<int>(hn::MaxLanes(kWordTag));
  using SetVector = hn::Vec<decltype(kWordTag)>;

  static HWY_INLINE SetVector each(std::uint64_t word) { return hn::Set(kWordTag, word); }
  [[nodiscard]] HWY_INLINE SetVector from(int place) const { return hn::Load(kWordTag, &words[place]); }
  HWY_INLINE void set(int place, SetVector some) { hn::Store(some, kWordTag, &words[place]); }
  HWY_INLINE void add(int place, SetVector more) { set(place, from(place) | more); }
  HWY_INLINE void clear() {
    for (int place = 0; place < kOthers; place += kStep) set(place, each(0));
  }

  alignas(kOthers * sizeof(std::uint64_t)) std::array<std::uint64_t, kOthers> words;
};
using SetVector = Others::SetVector;

#if HWY_TARGET == HWY_SCALAR

HWY_INLINE SetVector tops_where_any(SetVector sets) {
  return (sets + Others::each(~kTopBits)) & Others::each(kTopBits);
}

HWY_INLINE SetVector where_any(SetVector test, SetVector sets) {
  return sets & (tops_where_any(test) - hn::ShiftRight<kGroupSetBits - 1>(tops_where_any(test)));
}

HWY_INLINE unsigned sets_with_any(SetVector sets) {
  constexpr TurnSets kGathersTops = 1 | 1U << 15 | 1U << 30 | TurnSets{1} << 45;
  return hn::GetLane(tops_where_any(sets)) * kGathersTops >> 60;
}

#else

constexpr hn::Repartition<GroupSet, decltype(Others::kWordTag)> kSetTag;

// Each of the sets, or an empty one where the same set of `test` is empty.
HWY_INLINE SetVector where_any(SetVector test, SetVector sets) {
  const auto is_empty = hn::BitCast(kSetTag, test) == hn::Zero(kSetTag);
  return hn::BitCast(Others::kWordTag, hn::IfThenZeroElse(is_empty, hn::BitCast(kSetTag, sets)));
}

// Bit i says whether set i has a member.
HWY_INLINE unsigned sets_with_any(SetVector sets) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(kSetTag, hn::BitCast(kSetTag, sets) != hn::Zero(kSetTag), bytes.data());
  return bytes[0] | unsigned{bytes[1]} << 8;
}

#endif

// The sets that have two members or more.
HWY_INLINE SetVector where_several(SetVector sets) {
  return where_any(sets & ((sets | Others::each(kTopBits)) - Others::each(kEachTurn)), sets);
}

// Which group each cell is in. The plates repeat, so that the others of any plate lie side by side.
struct Labels {
  static constexpr int kPlaces = std::max(2 * kOthers, kLanes);

  // By the cell's bit. No set has over one member, and those after the last bit have none.
  std::array<std::array<TurnSets, kPlaces>, kPlateBits + 1> at;
  std::array<std::uint32_t, kPlaces> group_count;
};

// Floods one group after another, with a plate in each lane.
HWY_NOINLINE void label_groups(const Puzzle& puzzle, Labels& labels) {
  constexpr int kMovesBetweenTests = 4;
  std::array<Plate, Labels::kPlaces> plates;
  for (std::size_t i = 0; i < plates.size(); ++i) plates[i] = puzzle.plates[i % kSide];
  labels.at[kPlateBits].fill(0);
  for (int first = 0; first < Labels::kPlaces; first += kLanes) {
    std::array<Lanes, kGroupSetBits> groups;
    groups.fill(each(0));
    Lanes count = each(0);
    Lanes left = load(&plates[first]);
    for (int group = 0; !all_empty(left); ++group) {
      Lanes found = without(left, left - each(1));
      for (Lanes before = each(0); !all_empty(found ^ before);) {
        for (int move = 0; move < kMovesBetweenTests; ++move) found = spread(before = found) & left;
      }
      groups[bit_of_group(group)] = found;
      left = left ^ found;
      count = count + hn::Min(found, each(1));
    }
    hn::StoreU(count, kTag, &labels.group_count[first]);

    // After this, half of a lane is the set for one cell.
    exchange_digit<8>(groups, 8);
    exchange_digit<4>(groups, 4);
    exchange_digit<2>(groups, 2);
    exchange_digit<1>(groups, 1);
    const auto two_turns = [&](int cell, int turn) PLATEMAZE_INLINED {
      const int low = bit_of(cell, turn);
      const int high = bit_of(cell, turn + 1);
      const Lanes lows = groups[low % kGroupSetBits];
      const Lanes highs = groups[high % kGroupSetBits];
      return (low < kGroupSetBits ? lows & each(UINT16_MAX) : hn::ShiftRight<kGroupSetBits>(lows)) |
             (high < kGroupSetBits ? hn::ShiftLeft<kGroupSetBits>(highs) : without(highs, each(UINT16_MAX)));
    };
#pragma GCC unroll 25
    for (int cell = 0; cell < kPlateCells; ++cell) {
      hn::StoreInterleaved2(two_turns(cell, 0), two_turns(cell, 2), kTag,
                            reinterpret_cast<std::uint32_t*>(&labels.at[bit_of(cell)][first]));
    }
  }
}

// For the bit of each of one unturned plate's groups, some groups in each face of the other plates.
using ByGroup = std::array<Others, kGroupSetBits>;

// Finds the groups that each group touches. It takes a cell of every plate at a time, since a plate's next
// cell often adds to the same sets, and would have to wait.
HWY_NOINLINE void find_touching(const Labels& labels, Puzzle left, std::array<ByGroup, kSide>& touching) {
  for (ByGroup& by_group : touching) {
#pragma GCC unroll 13
    for (int g = 0; g < kMostGroups; ++g) by_group[bit_of_group(g)].clear();
  }
  for (Plate any_left = kOpenPlate; any_left != 0;) {
    any_left = 0;
#pragma GCC unroll 5
    for (int plate = 0; plate < kSide; ++plate) {
      Plate& cells = left.plates[plate];
      const auto& at = labels.at[std::countr_zero(cells)];
      cells &= cells - 1;
      any_left |= cells;
      Others& sets = touching[plate][std::countr_zero(at[plate]) % kGroupSetBits];
      for (int place = 0; place < kOthers; place += Others::kStep)
        sets.add(place, hn::LoadU(Others::kWordTag, &at[other_plate(plate, 0) + place]));
    }
  }
}

// The groups in each face of the other plates to which one unturned plate's groups lead, within the two
// layers.
class Contacts {
 public:
  // It uses up what each of so many groups touches.
  HWY_NOINLINE void find(ByGroup& touching, std::uint32_t group_count) {
    const int count = static_cast<int>(group_count);
    const auto of = [&](int group) PLATEMAZE_INLINED -> Others& { return touching[bit_of_group(group)]; };
    for (int place = 0; place < kOthers; place += Others::kStep) {
      // Two groups that touch the same group lead to all that either does.
#pragma GCC unroll 13
      for (int g = 1; g < kMostGroups; ++g) {
        if (g >= count) break;
        const SetVector touched = of(g).from(place);
        SetVector all = touched;
#pragma GCC unroll 13
        for (int h = 0; h < g; ++h) all = all | where_any(of(h).from(place) & touched, of(h).from(place));
#pragma GCC unroll 13
        for (int h = 0; h < g; ++h) of(h).add(place, where_any(of(h).from(place) & touched, all));
        of(g).set(place, all);
      }

      SetVector joined = Others::each(0);
      for (Others& sets : by_byte_[0]) sets.set(place, Others::each(0));
#pragma GCC unroll 13
      for (int g = 0; g < kMostGroups; ++g) {
        if (g >= count) break;
        const SetVector sets = of(g).from(place);
        joined = joined | where_several(sets);
        const int bit = 1 << g / 2;
#pragma GCC unroll 8
        for (int byte = 0; byte < bit; ++byte)
          by_byte_[byte | bit][g % 2].set(place, by_byte_[byte][g % 2].from(place) | sets);
      }
      joined_.set(place, joined);
    }
  }

  // The groups to which these lead.
  [[nodiscard]] HWY_INLINE SetVector reached(const GroupBytes& groups, int place) const {
    return by_byte_[groups[0]][0].from(place) | by_byte_[groups[1]][1].from(place);
  }

  // The groups that this plate joins to another group of their own face.
  [[nodiscard]] const Others& joined() const { return joined_; }

 private:
  std::array<std::array<Others, 2>, 1U << (kMostGroups + 1) / 2> by_byte_;
  Others joined_;
};

}  // namespace platemaze::internal::HWY_NAMESPACE
