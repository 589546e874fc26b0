// Counts the arrangements that have a path of 12 or 14, with no BFS for each. In a dense puzzle that is most.
//
// Such a path steps down at most once, so it cannot return from the fourth layer to the second. Some middle
// cell therefore splits it into a part within the lower three layers and a part within the upper three. Each
// part depends on only one side, and at most one of them has a detour.

namespace platemaze::internal::HWY_NAMESPACE {

// The middle cells that a side's corner reaches within three layers, for each prefix and then each middle
// turn.
struct MiddleCells {
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): it fills as many as are read
  HWY_NOINLINE MiddleCells(const Faces& faces, const Side& side, int middle, bool is_upper) {
    const auto step_back = [](Lanes cells) PLATEMAZE_INLINED {
      return hn::ShiftRight<1>(cells) | hn::ShiftRight<kRowStride>(cells);
    };
    for (std::size_t first = 0; first < side.size; first += kLanes) {
      const Layers open = stacks_of(faces, std::span(side.layers).subspan(first, side.size - first));
      const Lanes bottom = fill_forward(each(kEntrance), open[0]);
      const Lanes second = fill_forward(bottom, open[1]);
      const Lanes late_in_bottom = fill_forward(hn::Or3(bottom, step_back(bottom), second), open[0]);
      Turns early;
      Turns late;
#pragma GCC unroll 4
      for (int turn = 0; turn < kTurns; ++turn) {
        const Lanes face = each(faces[face_of(middle, turn)]);
        early[turn] = fill_forward(second, face);
        const Lanes late_in_second =
            fill_forward(hn::Or3(late_in_bottom, step_back(second), early[turn]), open[1]);
        late[turn] = fill_forward(late_in_second | step_back(early[turn]), face);
      }
      store(early, is_upper, &direct[kTurns * first]);
      store(late, is_upper, &with_detour[kTurns * first]);
    }
  }

  static HWY_INLINE void store(const Turns& cells, bool is_mirrored, Plate* out) {
    const auto at = [&](int turn) PLATEMAZE_INLINED {
      return is_mirrored ? half_turn(cells[half_turned(turn)]) : cells[turn];
    };
    hn::StoreInterleaved4(at(0), at(1), at(2), at(3), kTag, out);
  }

  std::array<Plate, kTurns * Side::kMost> direct;       // with moves toward the exit only
  std::array<Plate, kTurns * Side::kMost> with_detour;  // with at most one move away
};

// Adds a partition's short paths to the counts, lists its other arrangements that may have a path, and
// returns the list's new end.
HWY_NOINLINE Arrangement* count_partition(const Faces& faces, const Sides& sides, ShortPaths& counts,
                                          Arrangement* list) {
  const MiddleCells low(faces, sides.lows, sides.middle, false);
  const MiddleCells high(faces, sides.highs, sides.middle, true);
  Lanes twelves = each(0);
  std::uint32_t settled = 0;
  const auto count_and_drop = [&](std::size_t i, std::size_t j) PLATEMAZE_INLINED {
    LaneSet unsettled = 0;
#pragma GCC unroll 4
    for (int lane = 0; lane < kMatchedAtOnce; lane += kLanes) {
      const Lanes low_direct = load(&low.direct[kTurns * i + lane]);
      const Lanes high_direct = hn::LoadDup128(kTag, &high.direct[kTurns * j + lane % kTurns]);
      const Lanes low_detour = load(&low.with_detour[kTurns * i + lane]);
      const Lanes high_detour = hn::LoadDup128(kTag, &high.with_detour[kTurns * j + lane % kTurns]);
      twelves = twelves + hn::Min(low_direct & high_direct, each(1));
      unsettled |= lanes_where(is_empty((low_direct & high_detour) | (low_detour & high_direct))) << lane;
    }
    settled += kMatchedAtOnce - std::popcount(unsettled);
    return unsettled;
  };
  list = list_matches(sides, count_and_drop, list);
  const std::uint32_t twelve = hn::GetLane(hn::SumOfLanes(kTag, twelves));
  counts = {counts.twelve + twelve, counts.fourteen + settled - twelve};
  return list;
}

inline bool sieve_and_count(const Puzzle& puzzle, SieveList& list, SieveGoesOn goes_on, ShortPaths& counts) {
  std::optional<Faces> faces;
  bool is_twelve = false;
  const auto add = [&](const Sides& sides, Arrangement* end) PLATEMAZE_INLINED {
    // Finding a prefix's middle cells costs as much as searching it with three suffixes.
    if (sides.lows.size * sides.highs.size < 3 * (sides.lows.size + sides.highs.size))
      return list_partition(sides, end);
    if (!faces) {
      faces.emplace(puzzle);
      is_twelve = has_twelve(puzzle);
    }
    // With no path of 12, too few have one of 14 to repay the counting.
    return is_twelve ? count_partition(*faces, sides, counts, end) : list_partition(sides, end);
  };
  return sieve_by(add, puzzle, kAllFaces, list, goes_on);
}

}  // namespace platemaze::internal::HWY_NAMESPACE
