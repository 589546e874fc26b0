#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "engine/core/puzzle.h"

namespace platemaze::internal {

// A plate at one turn, numbered 4 * plate + turn.
using Face = int;
constexpr int kFaces = kSide * kTurns;

constexpr Face face_of(int plate, int turn) { return plate * kTurns + turn; }
constexpr int plate_of(Face face) { return face >> 2; }
constexpr int turn_of(Face face) { return face & (kTurns - 1); }
constexpr Face half_turned(Face face) { return face ^ 2; }

// Bit f stands for face f, so each hexadecimal digit is one plate.
using FaceSet = std::uint32_t;
constexpr FaceSet kAllFaces = (1U << kFaces) - 1;

constexpr FaceSet faces_of_plate(int plate) { return 0xFU << face_of(plate, 0); }

// Each face of the set, `turns` quarter turns further on.
constexpr FaceSet turned_faces(FaceSet faces, int turns) {
  const FaceSet below_wrap = 0x11111U * (0xFU >> turns);
  return (faces & below_wrap) << turns | (faces & ~below_wrap) >> (kTurns - turns);
}

// The positions of a word's set bits, lowest first: `for (const Face face : Members(faces))`.
class Members {
 public:
  constexpr explicit Members(std::uint64_t bits) : bits_(bits) {}

  [[nodiscard]] constexpr Members begin() const { return *this; }
  [[nodiscard]] static constexpr Members end() { return Members(0); }
  constexpr int operator*() const { return std::countr_zero(bits_); }
  constexpr void operator++() { bits_ &= bits_ - 1; }
  friend constexpr bool operator==(Members, Members) = default;

 private:
  std::uint64_t bits_;
};

// The faces that can be the bottom layer. Their half turns can be the top one.
constexpr FaceSet faces_with_entrance(const Puzzle& puzzle) {
  FaceSet faces = 0;
  for (int plate = 0; plate < kSide; ++plate) {
    for (int turn = 0; const Plate corner : {kEntrance, cell_at(kSide - 1, 0), kExit, cell_at(0, kSide - 1)})
      faces |= FaceSet{(puzzle.plates[plate] & corner) != 0} << face_of(plate, turn++);
  }
  return faces;
}

// All faces but those that are the same as their plate at an earlier turn.
constexpr FaceSet distinct_faces(const Puzzle& puzzle) {
  FaceSet faces = kAllFaces;
  for (int plate = 0; plate < kSide; ++plate) {
    const Plate cells = puzzle.plates[plate];
    if (half_turned_plates(cells, 0)[0] == cells)
      faces ^= (turned(cells) == cells ? 0b1110U : 0b1100U) << face_of(plate, 0);
  }
  return faces;
}

// The open cells of a puzzle's twenty faces.
class Faces {
 public:
  explicit Faces(const Puzzle& puzzle) {
    for (Face face = 0; const Plate given : puzzle.plates) {
      const auto [half, three_quarters] = half_turned_plates(given, turned(given));
      for (const Plate cells : {given, turned(given), half, three_quarters}) cells_[face++] = cells;
    }
  }

  Plate operator[](Face face) const { return cells_[face]; }
  [[nodiscard]] const Plate* from(std::size_t first) const { return &cells_[first]; }

 private:
  std::array<Plate, 32> cells_{};  // whole vectors
};

}  // namespace platemaze::internal
