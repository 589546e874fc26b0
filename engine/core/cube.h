#pragma once

#include <array>
#include <span>

#include "engine/core/arrangement.h"

namespace platemaze::internal {

struct Cell {
  int layer;
  int row;
  int column;

  [[nodiscard]] constexpr int index() const { return (layer * kSide + row) * kSide + column; }
  // To the exit, if nothing were blocked.
  [[nodiscard]] constexpr int moves_left() const { return kShortestPath - layer - row - column; }
  static constexpr Cell at(int index) { return {index / kPlateCells, index / kSide % kSide, index % kSide}; }
  friend constexpr bool operator==(Cell, Cell) = default;
};

// By how much a move raises a cell's number.
enum Axis { kEast = 1, kSouth = kSide, kUp = kPlateCells };

// A set of cells of the stack, in 125 bits: bit 25 * layer + 5 * row + column.
//
//    layer 0: the entrance is bit 0     layer 4: the exit is bit 124
//       0  1  2  3  4                     100 101 102 103 104
//       5  6  7  8  9          ...        105 106 107 108 109
//      ..                                  ..
//      20 21 22 23 24                     120 121 122 123 124
class Cube {
 public:
  constexpr Cube() = default;

  constexpr explicit Cube(const std::array<Plate, kSide>& layers) {
    for (int z = 0; z < kSide; ++z) bits_ |= Bits{dense_of(layers[z])} << kPlateCells * z;
  }

  static constexpr Cube only(int cell) { return Cube(Bits{1} << cell); }
  static constexpr Cube entrance() { return only(0); }
  static constexpr Cube exit() { return only(kCubeCells - 1); }

  constexpr explicit operator bool() const { return bits_ != 0; }
  friend constexpr Cube operator&(Cube a, Cube b) { return Cube(a.bits_ & b.bits_); }
  friend constexpr Cube operator|(Cube a, Cube b) { return Cube(a.bits_ | b.bits_); }
  friend constexpr Cube operator-(Cube a, Cube b) { return Cube(a.bits_ & ~b.bits_); }
  friend constexpr bool operator==(Cube, Cube) = default;

  static constexpr Cube of(std::span<const std::uint8_t> cells) {
    Cube set;
    for (const int cell : cells) set = set | only(cell);
    return set;
  }

  [[nodiscard]] constexpr int size() const {
    return std::popcount(static_cast<std::uint64_t>(bits_)) +
           std::popcount(static_cast<std::uint64_t>(bits_ >> 64));
  }

  // The lowest-numbered cell of a set that is not empty.
  [[nodiscard]] constexpr int first() const {
    const auto low = static_cast<std::uint64_t>(bits_);
    return low != 0 ? std::countr_zero(low) : 64 + std::countr_zero(static_cast<std::uint64_t>(bits_ >> 64));
  }

  constexpr int take_first() {
    const int cell = first();
    bits_ &= bits_ - 1;
    return cell;
  }

  [[nodiscard]] constexpr Plate layer(int z) const {
    return plate_from_dense(static_cast<std::uint32_t>(bits_ >> kPlateCells * z));
  }

  // Each cell's number raised by `offset`, whatever edges that crosses.
  [[nodiscard]] constexpr Cube shifted(int offset) const {
    return Cube((offset >= 0 ? bits_ << offset : bits_ >> -offset) & ((Bits{1} << kCubeCells) - 1));
  }

  // The cells one move on along an axis, and one move back.
  template <Axis Stride>
  [[nodiscard]] constexpr Cube ahead() const {
    return Cube((bits_ & kHasNext<Stride>) << Stride);
  }
  template <Axis Stride>
  [[nodiscard]] constexpr Cube behind() const {
    return Cube(bits_ >> Stride & kHasNext<Stride>);
  }
  template <Axis Stride>
  [[nodiscard]] constexpr Cube beside() const {
    return ahead<Stride>() | behind<Stride>();
  }

  [[nodiscard]] constexpr Cube neighbours() const {
    return beside<kEast>() | beside<kSouth>() | beside<kUp>();
  }

 private:
  __extension__ using Bits = unsigned __int128;

  template <int Stride>
  static constexpr Bits kHasNext = [] {
    Bits cells = 0;
    for (int cell = 0; cell < kCubeCells; ++cell) {
      if (cell / Stride % kSide != kSide - 1) cells |= Bits{1} << cell;
    }
    return cells;
  }();

  constexpr explicit Cube(Bits bits) : bits_(bits) {}

  Bits bits_ = 0;
};

// The puzzle whose plates, as given, are the layers.
constexpr Puzzle puzzle_of(Cube open) {
  return {{open.layer(0), open.layer(1), open.layer(2), open.layer(3), open.layer(4)}};
}

constexpr int cells_apart(Cube a, Cube b) { return ((a - b) | (b - a)).size(); }

// Every cell that the entrance reaches.
constexpr Cube flood(Cube open) {
  Cube reached;
  for (Cube frontier = open & Cube::entrance(); frontier;
       frontier = (frontier.neighbours() & open) - reached) {
    reached = reached | frontier;
  }
  return reached;
}

struct BfsResult {
  int length;  // the moves from entrance to exit, or kUnreached if that is not below the limit
  int steps;   // how often the frontier moved on
};

// Breadth-first search with the whole frontier in one word.
constexpr BfsResult breadth_first(Cube open, int limit) {
  Cube frontier = open & Cube::entrance();
  int moves = 0;
  for (; frontier && moves < limit; ++moves) {
    if (frontier & Cube::exit()) return {moves, moves};
    open = open - frontier;
    frontier = frontier.neighbours() & open;
  }
  return {kUnreached, moves};
}

constexpr int shortest_path(Cube open, int limit = kUnreached) { return breadth_first(open, limit).length; }

}  // namespace platemaze::internal
