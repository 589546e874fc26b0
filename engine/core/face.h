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

// A word for each face. The table wraps around, so that the sixteen faces of the other four plates
// follow any plate in memory and load as whole vectors.
class FaceTable {
 public:
  static constexpr int kOthers = kFaces - kTurns;

  constexpr std::uint32_t operator[](Face face) const { return words_[face]; }
  constexpr void set(Face face, std::uint32_t word) { words_[face] = words_[face + kFaces] = word; }
  [[nodiscard]] constexpr const std::uint32_t* from(Face first) const { return &words_[first]; }
  [[nodiscard]] constexpr const std::uint32_t* others(int plate) const { return from(face_of(plate + 1, 0)); }

  // The faces that a mask over `others(plate)` stands for.
  static constexpr FaceSet faces_among_others(int plate, std::uint32_t mask) {
    const std::uint64_t unwrapped = std::uint64_t{mask} << face_of(plate + 1, 0);
    return static_cast<FaceSet>(unwrapped | unwrapped >> kFaces) & kAllFaces;
  }

 private:
  std::array<std::uint32_t, std::size_t{2} * kFaces>
      words_;  // not cleared, as a sweep makes several and fills each at once
};

// The open cells of a puzzle's twenty faces.
class Faces : public FaceTable {
 public:
  explicit Faces(const Puzzle& puzzle) {
    for (int plate = 0; plate < kSide; ++plate) {
      const Plate given = puzzle.plates[plate];
      const auto [half, three_quarters] = half_turned_plates(given, turned(given));
      for (int turn = 0; const Plate cells : {given, turned(given), half, three_quarters}) {
        set(face_of(plate, turn), cells);
        entrances_ |= (cells & kEntrance) << face_of(plate, turn++);
      }
    }
  }

  // The faces that can be the bottom layer, and those that can be the top one.
  [[nodiscard]] FaceSet entrances() const { return entrances_; }
  [[nodiscard]] FaceSet exits() const { return turned_faces(entrances_, 2); }

 private:
  FaceSet entrances_ = 0;
};

}  // namespace platemaze::internal
