#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/core/puzzle.h"

namespace platemaze::internal {

// An exact set of puzzles, in 19 to 24 bytes each once it is large. A usual hash table doubles, and holds
// three times its contents while it does. This is many small ones, which grow by a quarter and one at a time.
class PuzzleSet {
 public:
  // A puzzle's 125 cells, scrambled in a way that could be undone. So it serves as its own hash.
  struct Key {
    std::uint64_t hash = 0;
    std::uint64_t rest = 0;  // never 0, which marks a free place

    friend bool operator==(Key, Key) = default;
  };

  static Key key_of(const Puzzle& puzzle);

  // Keys of different lanes may be inserted at the same time. The number of lanes is a power of two, up to
  // 1,024.
  static std::size_t lane_of(Key key, std::size_t lanes) { return key.hash & (lanes - 1); }

  // Returns whether it is new.
  bool insert(Key key);
  // Call this some keys ahead, as each insertion otherwise waits for memory.
  void prefetch(Key key) const;

 private:
  struct alignas(64) Table {
    std::vector<Key> places;
    std::size_t size = 0;

    [[nodiscard]] std::size_t home_of(Key key) const;
    Key& place_for(Key key);
    void grow();
  };

  std::array<Table, 1024> tables_;
};

}  // namespace platemaze::internal
