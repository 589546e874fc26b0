#pragma once

#include <cstdint>
#include <optional>

#include "engine/generate/random.h"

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

enum class Ties { kAllowed, kOnlyTheMirror };

// Breeds a snake: a puzzle whose open cells are one path of the given length, which no arrangement beats.
//
// Closing cells never shortens a path, so every answer that exists has a snake. That makes snakes a far
// smaller space to search than puzzles, and the census says how close a wrong one is.
std::optional<Puzzle> breed_snake(int length, Ties ties, Random& random, Effort& effort);

}  // namespace platemaze::internal
