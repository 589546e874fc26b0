// A vector with a plate in each lane, and the ways to move about in one.

namespace platemaze::internal::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<std::uint32_t, 16> kTag;
using Lanes = hn::Vec<decltype(kTag)>;
using Verdicts = hn::Mask<decltype(kTag)>;
constexpr int kLanes = static_cast<int>(hn::MaxLanes(kTag));

// Bit i speaks of lane i.
using LaneSet = std::uint32_t;

HWY_INLINE Lanes each(std::uint32_t word) { return hn::Set(kTag, word); }
HWY_INLINE Lanes load(const std::uint32_t* words) { return hn::LoadU(kTag, words); }
HWY_INLINE Lanes without(Lanes cells, Lanes removed) { return hn::AndNot(removed, cells); }
HWY_INLINE Verdicts is_empty(Lanes cells) { return cells == each(0); }
HWY_INLINE Verdicts has_any(Lanes cells) { return cells != each(0); }
HWY_INLINE bool all_empty(Lanes cells) { return hn::AllTrue(kTag, is_empty(cells)); }

// Bit by bit. Highway's IfVecThenElse chooses whole bytes on most targets.
template <class Vector>
HWY_INLINE Vector choose(Vector where, Vector theirs, Vector others) {
  return others ^ ((others ^ theirs) & where);
}

HWY_INLINE LaneSet lanes_where(Verdicts verdicts) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(kTag, verdicts, bytes.data());
  return bytes[0] | LaneSet{bytes[1]} << 8;
}

// Writes the chosen ones of so many words side by side, each with the bits of `added`, and returns how many.
// It may scribble on as many as it was given.
template <int Count>
HWY_INLINE int store_chosen(const std::uint32_t* words, unsigned chosen, std::uint32_t added,
                            std::uint32_t* out) {
  constexpr hn::CappedTag<std::uint32_t, 8> kSomeTag;
  constexpr int kAtOnce = static_cast<int>(hn::MaxLanes(kSomeTag));
  // Highway has such a table, but GCC copies it to the stack at every use.
  static constexpr auto kChosenFirst = [] {
    std::array<std::array<std::int32_t, kAtOnce>, 1U << kAtOnce> table{};
    for (LaneSet lanes = 0; lanes < table.size(); ++lanes) {
      for (int size = 0; const int lane : Members(lanes)) table[lanes][size++] = lane;
    }
    return table;
  }();
  int size = 0;
  for (int first = 0; first < Count; first += kAtOnce) {
    const LaneSet lanes = (chosen >> first) % kChosenFirst.size();
    const auto some = hn::TableLookupLanes(hn::LoadU(kSomeTag, &words[first]),
                                           hn::SetTableIndices(kSomeTag, kChosenFirst[lanes].data()));
    hn::StoreU(some | hn::Set(kSomeTag, added), kSomeTag, &out[size]);
    size += kAtOnce == 1 ? static_cast<int>(lanes) : std::popcount(lanes);
  }
  return size;
}

// So many words, in as few vectors as hold them.
template <int Size>
using Table = std::array<Lanes, (Size + kLanes - 1) / kLanes>;

// Looks each lane's index up in a vector of the table at a time, which is quicker than gathering.
template <std::size_t Vectors>
HWY_INLINE Lanes look_up(const std::array<Lanes, Vectors>& table, Lanes index) {
#if HWY_TARGET == HWY_SCALAR
  return table[hn::GetLane(index)];
#else
  const auto lane = hn::IndicesFromVec(kTag, index & each(kLanes - 1));
  Lanes words = hn::TableLookupLanes(table[0], lane);
  for (std::size_t i = 1; i < Vectors; ++i)
    words = hn::IfThenElse((index & each(-kLanes)) == each(i * kLanes), hn::TableLookupLanes(table[i], lane),
                           words);
  return words;
#endif
}

// The cells and their neighbours. Mask the result with open cells: it spills over the edges.
HWY_INLINE Lanes spread(Lanes cells) {
  return hn::Or3(hn::Or3(cells, hn::ShiftLeft<1>(cells), hn::ShiftRight<1>(cells)),
                 hn::ShiftLeft<kRowStride>(cells), hn::ShiftRight<kRowStride>(cells));
}

// The open cells that moves east and south reach. Adding a cell to its run of open cells carries
// to the run's end, so one addition fills every row.
HWY_INLINE Lanes fill_forward(Lanes from, Lanes open) {
  Lanes reached = from & open;
  for (int row = 0; row < kSide; ++row) {
    if (row > 0) reached = hn::OrAnd(reached, hn::ShiftLeft<kRowStride>(reached), open);
    reached = reached | without(open, reached + open);
  }
  return reached;
}

// Exchanges each of the given cells with the one `Distance` bits above it.
template <int Distance>
HWY_INLINE Lanes exchange(Lanes cells, Plate lower) {
  const Lanes differ = (cells ^ hn::ShiftRight<Distance>(cells)) & each(lower);
  return cells ^ differ ^ hn::ShiftLeft<Distance>(differ);
}

HWY_INLINE Lanes reverse_rows(Lanes cells) {
  return exchange<2 * kRowStride>(exchange<4 * kRowStride>(cells, kFirstRow), kFirstRow << kRowStride);
}

HWY_INLINE Lanes reverse_columns(Lanes cells) {
  return exchange<2>(exchange<4>(cells, kFirstColumn), kFirstColumn << 1);
}

template <int Offset = 1>
HWY_INLINE Lanes transpose(Lanes cells) {
  if constexpr (Offset == kSide) {
    return cells;
  } else {
    Plate diagonal = 0;
    for (int row = 0; row + Offset < kSide; ++row) diagonal |= cell_at(row, row + Offset);
    return transpose<Offset + 1>(exchange<Offset*(kRowStride - 1)>(cells, diagonal));
  }
}

HWY_INLINE Lanes half_turn(Lanes cells) { return reverse_rows(reverse_columns(cells)); }

// The four faces of each lane's plate.
using Turns = std::array<Lanes, kTurns>;

HWY_INLINE Turns turns_of(Lanes plate) {
  const Lanes transposed = transpose(plate);
  return {plate, reverse_columns(transposed), half_turn(plate), reverse_rows(transposed)};
}

}  // namespace platemaze::internal::HWY_NAMESPACE
