// A group is a connected set of one plate's open cells. Whether an arrangement has a path depends only on
// which groups touch, and that depends only on two plates and the turn of one against the other.

namespace platemaze::internal::HWY_NAMESPACE {

// Bit g stands for a plate's group g, which keeps its number as the plate turns.
using GroupSet = std::uint16_t;
constexpr int kGroupSetBits = 16;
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

  std::array<std::array<TurnSets, kPlaces>, kPlateBits> at;  // by the cell's bit; no set has over one member
  std::array<std::uint32_t, kPlaces> group_count;
};

// Floods one group after another, with a plate in each lane.
HWY_NOINLINE void label_groups(const Puzzle& puzzle, Labels& labels) {
  constexpr int kMovesBetweenTests = 4;
  std::array<Plate, Labels::kPlaces> plates;
  for (std::size_t i = 0; i < plates.size(); ++i) plates[i] = puzzle.plates[i % kSide];
  for (int first = 0; first < Labels::kPlaces; first += kLanes) {
    std::array<Lanes, kGroupSetBits> groups;
    groups.fill(each(0));
    Lanes count = each(0);
    auto* group = groups.begin();
    for (Lanes left = load(&plates[first]); !all_empty(left); left = left ^ *group++) {
      Lanes found = without(left, left - each(1));
      for (Lanes before = each(0); !all_empty(found ^ before);) {
        for (int move = 0; move < kMovesBetweenTests; ++move) found = spread(before = found) & left;
      }
      *group = found;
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

// The groups in each face of the other plates to which one unturned plate's groups lead, within the two
// layers.
class Contacts {
 public:
  HWY_NOINLINE void find(const Labels& labels, int plate, Plate open) {
    const int count = static_cast<int>(labels.group_count[plate]);
    for (int place = 0; place < kOthers; place += Others::kStep) {
#pragma GCC unroll 13
      for (Others& sets : by_group_) sets.set(place, Others::each(0));
      const int others = other_plate(plate, 0) + place;
      for (const int cell : Members(open))
        by_group_[*Members(labels.at[cell][plate])].add(
            place, hn::LoadU(Others::kWordTag, &labels.at[cell][others]));

        // Two groups that touch the same group lead to all that either does.
#pragma GCC unroll 13
      for (int g = 1; g < kMostGroups; ++g) {
        if (g >= count) break;
        const SetVector touched = by_group_[g].from(place);
        SetVector all = touched;
#pragma GCC unroll 13
        for (int h = 0; h < g; ++h)
          all = all | where_any(by_group_[h].from(place) & touched, by_group_[h].from(place));
#pragma GCC unroll 13
        for (int h = 0; h < g; ++h)
          by_group_[h].add(place, where_any(by_group_[h].from(place) & touched, all));
        by_group_[g].set(place, all);
      }

      SetVector joined = Others::each(0);
      by_set_[0].set(place, joined);
#pragma GCC unroll 13
      for (int g = 0; g < kMostGroups; ++g) {
        if (g >= count) break;
        const SetVector sets = by_group_[g].from(place);
        joined = joined | where_several(sets);
#pragma GCC unroll 32
        for (int set = 0; set < (1 << g) % (1 << kTabled); ++set)
          by_set_[set | 1 << g].set(place, by_set_[set].from(place) | sets);
      }
      joined_.set(place, joined);
    }
  }

  // The groups to which these lead.
  [[nodiscard]] HWY_INLINE SetVector reached(unsigned groups, int place) const {
    SetVector sets = by_set_[groups % by_set_.size()].from(place);
    if (groups >= by_set_.size()) [[unlikely]] {
      for (const int g : Members(groups >> kTabled)) sets = sets | by_group_[kTabled + g].from(place);
    }
    return sets;
  }

  // The groups that this plate joins to another group of their own face.
  [[nodiscard]] const Others& joined() const { return joined_; }

 private:
  static constexpr int kTabled = 6;  // few plates have more groups

  std::array<Others, kMostGroups> by_group_;
  std::array<Others, 1U << kTabled> by_set_;
  Others joined_;
};

}  // namespace platemaze::internal::HWY_NAMESPACE
