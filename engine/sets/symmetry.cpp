#include "engine/sets/symmetry.h"

#include <algorithm>

namespace platemaze::internal {
namespace {

Plate least_turn(Plate plate, Plate quarter_turned) {
  const auto [half, three_quarters] = half_turned_plates(plate, quarter_turned);
  return std::min(std::min(plate, quarter_turned), std::min(half, three_quarters));
}

// A sorting network, as the order of random plates cannot be predicted.
void sort_plates(Puzzle& puzzle) {
  constexpr std::array<std::array<int, 2>, 9> kPairs = {
      {{0, 1}, {3, 4}, {2, 4}, {2, 3}, {1, 4}, {0, 3}, {0, 2}, {1, 3}, {1, 2}}};
#pragma GCC unroll 9
  for (const auto [i, j] : kPairs) {
    const Plate least = std::min(puzzle.plates[i], puzzle.plates[j]);
    puzzle.plates[j] ^= puzzle.plates[i] ^ least;
    puzzle.plates[i] = least;
  }
}

}  // namespace

// Users store these, so the choice must never change.
Puzzle canonical_form(const Puzzle& puzzle) {
  Puzzle upright;
  Puzzle overturned;
  for (int i = 0; i < kSide; ++i) {
    const Plate plate = puzzle.plates[i];
    const Plate quarter_turned = turned(plate);
    upright.plates[i] = least_turn(plate, quarter_turned);
    overturned.plates[i] = least_turn(flipped(plate), flipped(quarter_turned));
  }
  sort_plates(upright);
  sort_plates(overturned);
  return std::min(upright, overturned);
}

}  // namespace platemaze::internal
