#include "engine/sets/symmetry.h"

#include <algorithm>

#include "engine/core/random.h"

namespace platemaze::internal {
namespace {

// A plate at each turn, and then the same flipped.
using Images = std::array<Plate, std::size_t{2} * kTurns>;

// A plate's images are the union of its rows'.
constexpr auto kImagesOfRow = [] {
  std::array<std::array<Images, kFirstRow + 1>, kSide> table{};
  for (int row = 0; row < kSide; ++row) {
    for (Plate cells = 0; cells <= kFirstRow; ++cells) {
      for (int turn = 0; turn < kTurns; ++turn) {
        table[row][cells][turn] = turned(cells << cell_bit(row, 0), turn);
        table[row][cells][kTurns + turn] = flipped(table[row][cells][turn]);
      }
    }
  }
  return table;
}();

Images images_of(Plate plate) {
  Images images{};
  for (int row = 0; row < kSide; ++row) {
    for (std::size_t i = 0; i < images.size(); ++i) images[i] |= kImagesOfRow[row][row_of(plate, row)][i];
  }
  return images;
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
    const Images images = images_of(puzzle.plates[i]);
    upright.plates[i] = std::min(std::min(images[0], images[1]), std::min(images[2], images[3]));
    overturned.plates[i] = std::min(std::min(images[4], images[5]), std::min(images[6], images[7]));
  }
  sort_plates(upright);
  sort_plates(overturned);
  return std::min(upright, overturned);
}

// Users split sets by this, so it must never change either.
double split_key_of(const Puzzle& puzzle, std::uint64_t seed) {
  for (const Plate plate : canonical_form(puzzle).plates) seed = Random(seed, dense_of(plate)).next();
  return static_cast<double>(seed >> 11) * 0x1p-53;
}

}  // namespace platemaze::internal
