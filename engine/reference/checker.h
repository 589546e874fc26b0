#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/core/puzzle.h"

namespace platemaze::internal::reference {

// A witness as anyone might state one, with nothing about it taken on trust.
struct StatedWitness {
  std::vector<int> order;
  std::vector<int> turns;
  std::vector<std::array<int, 3>> path;  // layer, row, column
};

// Replays the witness against the puzzle, and says what is first wrong with it. A sound witness shows
// that a path of this length exists, not that none is shorter.
std::optional<std::string> find_flaw(const Puzzle& puzzle, std::int64_t length, const StatedWitness& witness);

}  // namespace platemaze::internal::reference
