#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "engine/core/arrangement.h"

namespace platemaze::internal {

// An arrangement and a shortest path through it. For kNoPath there is neither.
struct Witness {
  Answer answer = kNoPath;
  Arrangement arrangement{};
  std::array<std::uint8_t, kCubeCells> cells{};  // numbered as in a Cube

  [[nodiscard]] std::span<const std::uint8_t> path() const { return std::span(cells).first(answer + 1); }
  friend bool operator==(const Witness&, const Witness&) = default;
};

// How many arrangements have each distance.
class Census {
 public:
  constexpr std::uint32_t& operator[](Answer length) { return counts_[index_of(length)]; }
  std::uint32_t operator[](Answer length) const { return counts_[index_of(length)]; }

  // Calls `visit(length, count)` for each length that occurs, kNoPath first and then ascending.
  template <class Visit>
  void for_each(Visit visit) const {
    for (Answer length = kNoPath; length <= kLongestPath; length = next_answer(length)) {
      if ((*this)[length] != 0) visit(length, (*this)[length]);
    }
  }

  [[nodiscard]] std::uint32_t with_path() const { return kArrangementCount - (*this)[kNoPath]; }

  // The least length that occurs, or kNoPath.
  [[nodiscard]] Answer best() const {
    Answer length = kShortestPath;
    while (length <= kLongestPath && (*this)[length] == 0) length += kDetour;
    return answer_for(length);
  }

  friend bool operator==(const Census&, const Census&) = default;

 private:
  static constexpr int index_of(Answer length) { return length / kDetour; }

  std::array<std::uint32_t, kLongestPath / kDetour + 1> counts_{};
};

}  // namespace platemaze::internal
