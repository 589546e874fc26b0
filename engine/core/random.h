#pragma once

#include <array>
#include <cstdint>
#include <utility>

namespace platemaze::internal {

// SplitMix64. The standard library's distributions differ between implementations, and users are
// promised the same puzzles everywhere, so everything here is integer arithmetic. For the same reason, no
// expression may draw twice in an order that C++ leaves open, as it does for arguments.
class Random {
 public:
  constexpr Random() = default;
  // Each stream of a seed is independent of the others, and starts at once.
  explicit constexpr Random(std::uint64_t seed, std::uint64_t stream = 0)
      : state_(mix(mix(seed + kStep) + stream)) {}

  constexpr std::uint64_t next() { return mix(state_ += kStep); }

  constexpr void skip(int draws) { state_ += draws * kStep; }

  constexpr int below(int limit) { return static_cast<int>((next() >> 32) * limit >> 32); }
  constexpr bool one_in(int chances) { return below(chances) == 0; }

  template <class Items>
  constexpr void shuffle(Items& items) {
    for (int size = static_cast<int>(items.size()); size > 1; --size)
      std::swap(items[size - 1], items[below(size)]);
  }

  // For code that draws several numbers at once: the n-th from now is the mix of state() + n * kStep.
  static constexpr std::uint64_t kStep = 0x9E3779B97F4A7C15;
  static constexpr std::array<std::uint64_t, 2> kMultipliers = {0xBF58476D1CE4E5B9, 0x94D049BB133111EB};
  [[nodiscard]] constexpr std::uint64_t state() const { return state_; }

 private:
  static constexpr std::uint64_t mix(std::uint64_t bits) {
    bits = (bits ^ bits >> 30) * kMultipliers[0];
    bits = (bits ^ bits >> 27) * kMultipliers[1];
    return bits ^ bits >> 31;
  }

  std::uint64_t state_ = 0;
};

// A share of open cells, in 65,536ths.
using Density = std::uint32_t;
constexpr int kDensityBits = 16;
constexpr Density kFullDensity = 1U << kDensityBits;

// Scaling by a power of two is exact, so this rounds alike everywhere.
constexpr Density density_of(double share) {
  return (static_cast<Density>(share * (2 * kFullDensity)) + 1) / 2;
}

}  // namespace platemaze::internal
