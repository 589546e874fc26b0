#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/core/puzzle.h"

namespace platemaze::internal {

// How many puzzles have each answer.
class Tally {
 public:
  void add(Answer answer, std::uint64_t count) { counts_[index_of(answer)] += count; }
  void add(std::span<const Answer> answers);
  Tally& operator+=(const Tally& other);

  std::uint64_t operator[](Answer answer) const { return counts_[index_of(answer)]; }
  [[nodiscard]] std::uint64_t total() const;

  // Those that occur: kNoPath first, and then ascending.
  [[nodiscard]] std::vector<Answer> answers() const;

 private:
  static constexpr std::size_t index_of(Answer answer) { return static_cast<unsigned>(answer + 1) / kDetour; }

  std::array<std::uint64_t, kLongestPath / kDetour + 1> counts_{};
};

}  // namespace platemaze::internal
