#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "engine/core/cube.h"

namespace platemaze::internal {

// Which other paths may be as short as the best one in the stack as it stands.
enum class Ties { kAny, kOnlyTheMirror, kOnlyDescents };

// What breeding keeps true of a puzzle: no arrangement has a path shorter than `length`, or a tie that is not
// allowed. Once that is false, it stays false as cells are opened.
struct Goal {
  int length;  // kUnreached allows no path
  Ties ties = Ties::kAny;
};

// How many mirror pairs of arrangements refute the goal in a stack. Nothing if that is over `most`, or if a
// path of 12 beats it, which is seldom worth mending and quick to see.
std::optional<std::uint64_t> count_rivals(Cube open, Goal goal, std::uint64_t most);

// Tests a goal on a series of like puzzles, each given as a stack. An arrangement that refuted it in one
// often does so in the next, so the last few are kept as killers. They save time, and change no verdict.
class Killers {
 public:
  // Tries only the climb table and the killers, so the goal may be false even if this does not refute it.
  [[nodiscard]] bool refute_quickly(Cube open, Goal goal) const;

  // Tries every arrangement, and keeps one that refutes the goal.
  bool refute_by_sieve(Cube open, Goal goal);

 private:
  std::array<Arrangement, 8> killers_{};
  std::size_t found_ = 0;
};

}  // namespace platemaze::internal
