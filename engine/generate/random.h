#pragma once

#include <cstdint>

#include "engine/core/puzzle.h"
#include "engine/core/random.h"

namespace platemaze::internal {

// Opens each cell independently.
constexpr Puzzle random_puzzle(Random& random, Density density) {
  // OR with random bits takes a chance p to (1 + p) / 2, and AND takes it to p / 2. So going through the
  // density's binary digits, lowest first, gives 64 cells that chance at once.
  const auto draw = [&] {
    std::uint64_t open = density == kFullDensity ? ~std::uint64_t{0} : 0;
    // Up to the lowest digit that is 1, every cell stays blocked.
    const int lowest = std::min(std::countr_zero(density), kDensityBits);
    if (density != kFullDensity) random.skip(lowest);
    for (int digit = lowest; digit < kDensityBits; ++digit) {
      const std::uint64_t bits = random.next();
      const std::uint64_t digit_mask = -std::uint64_t{density >> digit & 1};
      open = (open & bits) | ((open | bits) & digit_mask);
    }
    return open;
  };
  Puzzle puzzle;
  std::uint64_t open = 0;
  for (int plate = 0; plate < kSide; ++plate) {
    open = plate % 2 == 0 ? draw() : open >> 32;
    puzzle.plates[plate] = static_cast<Plate>(open) & kOpenPlate;
  }
  return puzzle;
}

// The same however a puzzle's plates are reordered and turned. Unlike its canonical form, this tells it from
// its flipped copy.
constexpr Puzzle least_rearrangement(Puzzle puzzle) {
  for (Plate& plate : puzzle.plates)
    plate = std::min({plate, turned(plate), turned(plate, 2), turned(plate, 3)});
  std::sort(puzzle.plates.begin(), puzzle.plates.end());
  return puzzle;
}

// A symmetric copy, with its plates reordered and turned.
constexpr Puzzle shuffled(Puzzle puzzle, Random& random) {
  random.shuffle(puzzle.plates);
  for (Plate& plate : puzzle.plates) plate = turned(plate, random.below(kTurns));
  return puzzle;
}

}  // namespace platemaze::internal
