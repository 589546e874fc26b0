#pragma once

#include <span>
#include <string>
#include <string_view>

#include "engine/core/cube.h"
#include "engine/core/solution.h"

// The things about a puzzle that a fast solver is tempted to bound, count or cache. The full suite has
// puzzles at the extreme of each, hypotheses guess at a limit on them, and a report names those that its
// failures share.
namespace platemaze::internal {

// The cells of a path, from entrance to exit.
using Path = std::span<const std::uint8_t>;

struct Analysis {
  explicit Analysis(const Puzzle& analysed);

  Puzzle puzzle;
  Census census;
  Witness witness;
};

template <class Subject>
struct Trait {
  std::string_view name;  // with {} for the number, and in the plural
  int unusual;            // under one in fifty of the random puzzles that have a path reach this
  int (*of)(Subject);
  bool has_family = false;  // that breeds its extremes
};

// Such as "3 or more steps down a layer".
std::string at_least(int value, std::string_view name);

// Each is the same for a path and its mirror.
std::span<const Trait<Path>> path_traits();
std::span<const Trait<const Analysis&>> puzzle_traits();

// Lists the unusual traits that all of the failed puzzles have, if `also_failed` have them as much. Those
// that the fewest passed puzzles have come first.
std::string shared_traits(std::span<const Puzzle> failed, std::span<const Puzzle> passed,
                          std::span<const Puzzle> also_failed = {});

}  // namespace platemaze::internal
