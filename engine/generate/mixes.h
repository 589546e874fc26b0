#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "engine/generate/families.h"

namespace platemaze::internal {

// An endless list of puzzles to test a solver with. Each depends only on the mix and its index, so none need
// be stored.
struct Mix {
  enum Kind {
    kRandom,           // mostly of hard densities, and with twins of earlier ones among them
    kVaried,           // symmetric copies of the full suite's, with a few cells changed, and twins again
    kBred,             // every family in turn, at a tenth of a millisecond or more, and extremes between them
    kSymmetricCopies,  // bred ones, each in many symmetric copies
    kEasy,             // all different, all nearly open and all 12: they take up room, and ask nothing
    kExtremes,         // symmetric copies of the full suite's needles and other extremes
    kLopsided,         // one path, with some layers bare and others as full or as broken up as can be
    // Hard puzzles that are just so far apart that a counter of 8 or 16 bits comes round to the same value.
    // Those between leave a solver's tables alone. Which of them it counts depends on its stages.
    kEasyGaps,
    kBlockedGaps,  // with no open corner
    kHardGaps,     // all different, all with few open cells, and all with a path that must descend
  };
  static constexpr auto kNames =
      std::to_array<std::string_view>({"random", "varied", "bred", "disguised", "easy", "extremes",
                                       "lopsided", "gaps", "blocked-gaps", "hard-gaps"});

  Kind kind = kEasy;
  std::uint64_t seed = 0;
  std::optional<Recipe> only;  // what is bred, in place of every family

  void fill(std::uint64_t first, std::span<Puzzle> puzzles) const;
};

}  // namespace platemaze::internal
