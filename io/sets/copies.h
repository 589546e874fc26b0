#pragma once

#include <vector>

#include "engine/parallel/thread_pool.h"
#include "engine/sets/puzzle_set.h"

namespace platemaze::internal {

// Finds the puzzles of a stream that are copies of earlier ones. That needs input order, but only among
// puzzles that could be copies. So they are dealt by their hashes to lanes, and each lane is an in-order
// stage of its own.
class CopyFinder {
 public:
  explicit CopyFinder(const ThreadPool& pool);

  // On any thread, before the stages.
  void deal(std::size_t slot, std::span<const Puzzle> puzzles, bool are_canonical);
  std::vector<PipelineStage> stages();
  // After them.
  [[nodiscard]] bool is_copy(std::size_t slot, std::size_t index) const {
    return hands_[slot].is_copy[index] != 0;
  }

 private:
  struct Entry {
    PuzzleSet::Key key;
    std::size_t index;  // in its batch
  };
  struct Hand {
    std::vector<std::vector<Entry>> lanes;
    std::vector<char> is_copy;
  };

  void look_up(Hand& hand, std::size_t lane);

  std::size_t lanes_;
  std::vector<Hand> hands_;  // by slot
  PuzzleSet seen_;
};

}  // namespace platemaze::internal
