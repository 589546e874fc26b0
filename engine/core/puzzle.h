#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <compare>
#include <functional>
#include <string_view>

#include "engine/core/plate.h"

namespace platemaze::internal {

// The fewest moves from entrance to exit over all arrangements, or kNoPath.
using Answer = int;
constexpr Answer kNoPath = -1;

// A path makes twelve moves toward the exit, and one more for each move away from it.
constexpr int kShortestPath = 3 * (kSide - 1);
constexpr int kDetour = 2;
constexpr int kLongestPath = kCubeCells - 1;
// Stands for "no path" wherever lengths are compared.
constexpr int kUnreached = kLongestPath + kDetour;

constexpr Answer answer_for(int length) { return length < kUnreached ? length : kNoPath; }

// Steps through the possible answers: -1, 12, 14 and so on.
constexpr Answer next_answer(Answer answer) { return answer == kNoPath ? kShortestPath : answer + kDetour; }

// Five plates as the input gives them. Cells are numbered plate by plate and row by row.
struct Puzzle {
  std::array<Plate, kSide> plates{};

  [[nodiscard]] constexpr bool is_open(int cell) const {
    return (plates[cell / kPlateCells] & within_plate(cell)) != 0;
  }
  constexpr void toggle(int cell) { plates[cell / kPlateCells] ^= within_plate(cell); }

  // From 125 digits, 1 for open.
  static constexpr Puzzle from_digits(std::string_view digits) {
    Puzzle puzzle;
    for (int cell = 0; cell < kCubeCells; ++cell) {
      if (digits.at(cell) == '1') puzzle.toggle(cell);
    }
    return puzzle;
  }

  [[nodiscard]] constexpr int open_cells() const {
    int count = 0;
    for (const Plate plate : plates) count += std::popcount(plate);
    return count;
  }

  // The entrance and the exit lie on different plates, so a path needs two of these.
  [[nodiscard]] constexpr int plates_with_open_corner() const {
    int count = 0;
    for (const Plate plate : plates) count += (plate & kCorners) != 0 ? 1 : 0;
    return count;
  }

  // As sets of open cells.
  friend constexpr Puzzle operator&(Puzzle a, const Puzzle& b) { return a.combined(b, std::bit_and()); }
  friend constexpr Puzzle operator|(Puzzle a, const Puzzle& b) { return a.combined(b, std::bit_or()); }
  friend constexpr Puzzle operator^(Puzzle a, const Puzzle& b) { return a.combined(b, std::bit_xor()); }

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads the comparison with 0 that this implies
  friend constexpr auto operator<=>(const Puzzle&, const Puzzle&) = default;

 private:
  template <class Operation>
  constexpr Puzzle combined(const Puzzle& other, Operation operation) {
    for (int plate = 0; plate < kSide; ++plate) plates[plate] = operation(plates[plate], other.plates[plate]);
    return *this;
  }

  static constexpr Plate within_plate(int cell) { return cell_at(cell / kSide % kSide, cell % kSide); }
};

constexpr Puzzle kOpenPuzzle = {{kOpenPlate, kOpenPlate, kOpenPlate, kOpenPlate, kOpenPlate}};

}  // namespace platemaze::internal
