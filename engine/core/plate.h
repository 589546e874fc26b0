#pragma once

#include <array>
#include <cstdint>

namespace platemaze::internal {

// Rows in a plate, cells in a row, plates in a puzzle and layers in a stack.
constexpr int kSide = 5;
constexpr int kPlateCells = kSide * kSide;
constexpr int kCubeCells = kSide * kPlateCells;
constexpr int kTurns = 4;

// A set of cells of one plate, usually the open ones. The sixth bit of each row stays clear, so a
// shift or a carry that leaves a row lands on no cell and needs no edge mask.
//
//     0  1  2  3  4  .
//     6  7  8  9 10  .
//    12 13 14 15 16  .
//    18 19 20 21 22  .
//    24 25 26 27 28
using Plate = std::uint32_t;

constexpr int kRowStride = kSide + 1;
constexpr Plate kFirstRow = (1U << kSide) - 1;

constexpr int cell_bit(int row, int column) { return row * kRowStride + column; }
constexpr Plate cell_at(int row, int column) { return Plate{1} << cell_bit(row, column); }
constexpr unsigned row_of(Plate plate, int row) { return plate >> cell_bit(row, 0) & kFirstRow; }

constexpr Plate kFirstColumn = cell_at(0, 0) | cell_at(1, 0) | cell_at(2, 0) | cell_at(3, 0) | cell_at(4, 0);
constexpr Plate kOpenPlate = kFirstRow * kFirstColumn;
constexpr Plate kEntrance = cell_at(0, 0);
constexpr Plate kExit = cell_at(kSide - 1, kSide - 1);
constexpr Plate kCorners = kEntrance | cell_at(0, kSide - 1) | cell_at(kSide - 1, 0) | kExit;
// Every other cell, with the corners among them.
constexpr Plate kChequer =
    0b010101 * (cell_at(0, 0) | cell_at(2, 0) | cell_at(4, 0)) | 0b001010 * (cell_at(1, 0) | cell_at(3, 0));

// To and from the 25 bits with no gaps, in which a cell is bit 5 * row + column.
constexpr std::uint32_t dense_of(Plate plate) {
  std::uint32_t dense = 0;
  for (int row = 0; row < kSide; ++row) dense |= row_of(plate, row) << kSide * row;
  return dense;
}

constexpr Plate plate_from_dense(std::uint32_t dense) {
  Plate plate = 0;
  for (int row = 0; row < kSide; ++row) plate |= (dense >> kSide * row & kFirstRow) << cell_bit(row, 0);
  return plate;
}

// A quarter turn clockwise: row y, column x moves to row x, column 4 - y.
constexpr Plate turned(Plate plate) {
  // Copies of a row, each five bits above the last, put its cell x in the first column of row x.
  constexpr Plate kCopies = 1U | 1U << 5 | 1U << 10 | 1U << 15 | 1U << 20;
  Plate result = 0;
  for (int row = 0; row < kSide; ++row) {
    result |= (row_of(plate, row) * kCopies & kFirstColumn) << (kSide - 1 - row);
  }
  return result;
}

constexpr Plate turned(Plate plate, int turns) {
  for (int turn = 0; turn < turns; ++turn) plate = turned(plate);
  return plate;
}

// A half turn reverses the order of a plate's bits, and one word has room to do two.
constexpr std::array<Plate, 2> half_turned_plates(Plate first, Plate second) {
  std::uint64_t bits = __builtin_bswap64(std::uint64_t{first} << 32 | second);
  bits = (bits & 0x0F0F0F0F0F0F0F0F) << 4 | (bits >> 4 & 0x0F0F0F0F0F0F0F0F);
  bits = (bits & 0x3333333333333333) << 2 | (bits >> 2 & 0x3333333333333333);
  bits = (bits & 0x5555555555555555) << 1 | (bits >> 1 & 0x5555555555555555);
  bits >>= 31 - cell_bit(kSide - 1, kSide - 1);
  return {static_cast<Plate>(bits), static_cast<Plate>(bits >> 32)};
}

// The plate seen from its other side, which the puzzle never allows.
constexpr Plate flipped(Plate plate) {
  Plate result = 0;
  for (int row = 0; row < kSide; ++row) result |= row_of(plate, row) << cell_bit(kSide - 1 - row, 0);
  return result;
}

// The lowest open cell, with all that are joined to it.
constexpr Plate first_group_of(Plate plate) {
  Plate group = plate & -plate;
  for (Plate before = 0; group != before;) {
    before = group;
    group |= (group << 1 | group >> 1 | group << kRowStride | group >> kRowStride) & plate;
  }
  return group;
}

}  // namespace platemaze::internal
