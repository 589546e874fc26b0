#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>

#include "engine/core/puzzle.h"

namespace platemaze::internal {

// The index of the first candidate that still fails, if any does.
using FirstFailing = std::function<std::optional<std::size_t>(std::span<const Puzzle> candidates)>;

struct Shrunk {
  Puzzle puzzle;
  bool minimal;        // closing any one open cell makes it pass
  std::uint64_t runs;  // counted as if candidates were tried one at a time
};

// Closes cells of a failing puzzle for as long as it still fails and the budget of runs lasts.
Shrunk shrink(const Puzzle& failing, std::uint64_t budget, const FirstFailing& first_failing);

}  // namespace platemaze::internal
