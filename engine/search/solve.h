#pragma once

#include <span>

#include "engine/core/puzzle.h"
#include "engine/search/parts.h"
#include "engine/search/stats.h"
#include "engine/search/sweep.h"

namespace platemaze::internal {

enum class Search {
  kBounded,     // starts from the climb table, and sweeps what the cuts and the sieve leave
  kExhaustive,  // sweeps with nothing but the bound, the closed corners and the floor of 12
  kPlain,       // searches every arrangement by itself, with nothing but the bound
};

// Writes each puzzle's answer at its index. The early stages put a puzzle in each bit of a vector, so
// thousands of puzzles at once are far cheaper than one at a time.
SearchStats solve(std::span<const Puzzle> puzzles, std::span<Answer> answers,
                  const SearchContext& context = {}, Search search = Search::kBounded);

// Only the bounded search's stages before the sieve. They answer 12 or -1, or leave a puzzle unsettled.
constexpr Answer kUnsettled = kUnreached;
void settle_quickly(std::span<const Puzzle> puzzles, std::span<Answer> answers, const Kernel& kernel);

Answer solve(const Puzzle& puzzle, const SearchContext& context = {}, Search search = Search::kBounded);

// The design with nothing added: a BFS over one Cube for each of the 122,880 arrangements, cut off by the
// bound. It uses no pruning rule and no kernel, so it is also a check on those.
Answer solve_plainly(const Puzzle& puzzle, const SearchContext& context, SearchStats& stats);

}  // namespace platemaze::internal
