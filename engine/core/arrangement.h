#pragma once

#include <compare>
#include <cstdint>

#include "engine/core/face.h"

namespace platemaze::internal {

constexpr int kTopLayer = kSide - 1;
constexpr int kMiddleLayer = kSide / 2;
constexpr int kOrders = 120;
constexpr int kTurnings = 1024;
constexpr int kArrangementCount = kOrders * kTurnings;

// The face at each layer, five bits apiece with the bottom layer highest. Arrangements therefore
// compare by bottom plate, then its turn, then the next plate, and so on.
struct Arrangement {
  static constexpr int kFaceBits = 5;
  static constexpr std::uint32_t kFaceMask = (1U << kFaceBits) - 1;

  std::uint32_t code;

  static constexpr int shift_of(int layer) { return (kTopLayer - layer) * kFaceBits; }

  // One layer's part of an arrangement; join the parts with `|`.
  static constexpr Arrangement layer(int layer, Face face) {
    return {static_cast<std::uint32_t>(face) << shift_of(layer)};
  }
  friend constexpr Arrangement operator|(Arrangement a, Arrangement b) { return {a.code | b.code}; }

  constexpr Face operator[](int layer) const {
    return static_cast<Face>(code >> shift_of(layer) & kFaceMask);
  }

  // The order reversed and every plate half-turned: the same maze, entered by its exit.
  [[nodiscard]] constexpr Arrangement mirror() const {
    Arrangement result{};
    for (int z = 0; z < kSide; ++z) result = result | layer(kTopLayer - z, half_turned((*this)[z]));
    return result;
  }

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads the comparison with 0 that this implies
  friend constexpr auto operator<=>(Arrangement, Arrangement) = default;
};

// The open cells of each layer.
inline std::array<Plate, kSide> stack_of(const Faces& faces, Arrangement at) {
  return {faces[at[0]], faces[at[1]], faces[at[2]], faces[at[3]], faces[at[4]]};
}

// The 64 arrangements that differ only in the turns of the three inner layers.
struct Slab {
  static constexpr int kSize = kTurns * kTurns * kTurns;

  Arrangement unturned;

  static constexpr int inner_turn(int member, int layer) {
    return member >> 2 * (kTopLayer - 1 - layer) & (kTurns - 1);
  }

  constexpr Arrangement operator[](int member) const {
    Arrangement result = unturned;
    for (int z = 1; z < kTopLayer; ++z) result = result | Arrangement::layer(z, inner_turn(member, z));
    return result;
  }
};

}  // namespace platemaze::internal
