#pragma once

#include <cstdint>
#include <optional>

#include "engine/core/random.h"
#include "engine/generate/killers.h"

namespace platemaze::internal {

// A budget of trials. Counting those, and not seconds, keeps the result the same on any machine.
class Effort {
 public:
  explicit Effort(std::uint64_t trials) : left_(trials) {}

  // Takes one trial, if any is left.
  bool spend() {
    if (left_ == 0) return false;
    --left_;
    return true;
  }

 private:
  std::uint64_t left_;
};

// Breeds a snake: a stack whose open cells are one path of the goal's length, and of which the goal is true.
//
// Closing cells never shortens a path, so every answer that exists has a snake. That makes snakes a far
// smaller space to search than puzzles.
std::optional<Cube> breed_snake(Goal goal, Random& random, Effort& effort);

// Tries so many cells in random order, and opens each one that keeps the goal true. It must be true at first.
Puzzle opened(Cube open, int count, Goal goal, Random& random);
// The same for all of these cells.
Puzzle opened(Cube open, Cube allowed, Goal goal, Random& random);

// Opens cells around a snake that has one best arrangement apart from its mirror, so that this stays true and
// as many others as possible get a longer path. It ends after `patience` trials in a row that gain little.
Puzzle with_most_paths(Cube snake, int patience, Random& random, Effort& effort);

// Toggles cells until the puzzle is a decoy with the same answer, or gives up.
std::optional<Puzzle> with_decoys(Cube open, Answer answer, Random& random, Effort& effort);

}  // namespace platemaze::internal
