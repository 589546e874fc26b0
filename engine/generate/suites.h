#pragma once

#include <array>
#include <cstddef>
#include <string_view>
#include <vector>

#include "engine/core/puzzle.h"

namespace platemaze::internal {

// Each suite is the start of the next, and this is how many puzzles it has.
enum class Suite : std::size_t {
  kDiagnostic = 20,  // these are cheap, catch every catalogued mistake, and tell them apart
  kQuick = 200,
  kFull = 2400,
};

// So many at the end of the full suite are needles, or are at the extreme of something else that a fast
// solver may set a limit on.
constexpr std::size_t kExtremeCount = 400;

std::vector<Puzzle> puzzles_of(Suite suite);

// Roughly how many cells a plain solver visits, over all arrangements.
std::uint64_t cost_of(const Puzzle& puzzle);

// What a puzzle asks of a solver.
enum class TestKind { kTwelve, kUnsolvable, kDetours, kDescents, kSlow };
constexpr std::array<std::string_view, 5> kTestKindNames = {"12", "-1", "detours", "descents", "slow"};

TestKind kind_of(const Puzzle& puzzle);

}  // namespace platemaze::internal
