#include "io/sets/copies.h"

#include <algorithm>
#include <bit>

#include "engine/sets/symmetry.h"

namespace platemaze::internal {

// With several lanes for each thread, one seldom waits for another. But each is a stage that every batch must
// pass.
static std::size_t lanes_for(int threads) {
  constexpr std::size_t kMostLanes = 128;
  return threads == 1 ? 1 : std::min(std::bit_ceil(std::size_t{4} * threads), kMostLanes);
}

CopyFinder::CopyFinder(const ThreadPool& pool)
    : lanes_(lanes_for(pool.threads())), hands_(pool.slots(), {std::vector<std::vector<Entry>>(lanes_)}) {}

void CopyFinder::deal(std::size_t slot, std::span<const Puzzle> puzzles, bool are_canonical) {
  Hand& hand = hands_[slot];
  for (std::vector<Entry>& lane : hand.lanes) lane.clear();
  hand.is_copy.assign(puzzles.size(), 0);
  for (std::size_t i = 0; i < puzzles.size(); ++i) {
    const PuzzleSet::Key key = PuzzleSet::key_of(are_canonical ? puzzles[i] : canonical_form(puzzles[i]));
    hand.lanes[PuzzleSet::lane_of(key, lanes_)].push_back({key, i});
  }
}

std::vector<PipelineStage> CopyFinder::stages() {
  std::vector<PipelineStage> stages;
  for (std::size_t lane = 0; lane < lanes_; ++lane)
    stages.push_back(
        {true, [this, lane](std::size_t slot) { look_up(hands_[slot], lane); }, "look up", true});
  return stages;
}

void CopyFinder::look_up(Hand& hand, std::size_t lane) {
  constexpr std::size_t kAhead = 16;
  const std::vector<Entry>& entries = hand.lanes[lane];
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (i + kAhead < entries.size()) seen_.prefetch(entries[i + kAhead].key);
    if (!seen_.insert(entries[i].key)) hand.is_copy[entries[i].index] = 1;
  }
}

}  // namespace platemaze::internal
