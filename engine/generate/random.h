#pragma once

#include <cstdint>
#include <utility>

#include "engine/core/puzzle.h"

namespace platemaze::internal {

// SplitMix64. The standard library's distributions differ between implementations, and users are
// promised the same puzzles everywhere, so everything here is integer arithmetic.
class Random {
 public:
  // Each stream of a seed is independent of the others, and starts at once.
  explicit constexpr Random(std::uint64_t seed, std::uint64_t stream = 0)
      : state_(mix(mix(seed + kStep) + stream)) {}

  constexpr std::uint64_t next() { return mix(state_ += kStep); }

  constexpr int below(int limit) { return static_cast<int>((next() >> 32) * limit >> 32); }
  constexpr bool one_in(int chances) { return below(chances) == 0; }

  template <class Items>
  constexpr void shuffle(Items& items) {
    for (int size = static_cast<int>(items.size()); size > 1; --size)
      std::swap(items[size - 1], items[below(size)]);
  }

 private:
  static constexpr std::uint64_t kStep = 0x9E3779B97F4A7C15;

  static constexpr std::uint64_t mix(std::uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
  }

  std::uint64_t state_;
};

// A share of open cells, in 65,536ths.
using Density = std::uint32_t;
constexpr int kDensityBits = 16;
constexpr Density kFullDensity = 1U << kDensityBits;

// Scaling by a power of two is exact, so this rounds alike everywhere.
constexpr Density density_of(double share) {
  return (static_cast<Density>(share * (2 * kFullDensity)) + 1) / 2;
}

// Opens each cell independently.
constexpr Puzzle random_puzzle(Random& random, Density density) {
  // OR with random bits takes a chance p to (1 + p) / 2, and AND takes it to p / 2. So going through the
  // density's binary digits, lowest first, gives 64 cells that chance at once.
  const auto draw = [&] {
    std::uint64_t open = density == kFullDensity ? ~std::uint64_t{0} : 0;
    for (int digit = 0; digit < kDensityBits && density != kFullDensity; ++digit) {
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

// The same for all disguises of a puzzle.
constexpr Puzzle canonical(Puzzle puzzle) {
  for (Plate& plate : puzzle.plates)
    plate = std::min({plate, turned(plate), turned(plate, 2), turned(plate, 3)});
  std::sort(puzzle.plates.begin(), puzzle.plates.end());
  return puzzle;
}

// The same puzzle in disguise: its plates reordered and turned.
constexpr Puzzle shuffled(Puzzle puzzle, Random& random) {
  random.shuffle(puzzle.plates);
  for (Plate& plate : puzzle.plates) plate = turned(plate, random.below(kTurns));
  return puzzle;
}

}  // namespace platemaze::internal
