#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "engine/generate/families.h"
#include "engine/generate/suites.h"

namespace platemaze::internal {

// A built-in set of puzzles, by name: random ones of some density, a family's, or a suite's.
struct Workload {
  std::string_view name;
  std::size_t count;  // that is enough to measure with
  Recipe recipe;
  std::optional<Suite> suite;
};

constexpr Recipe random_between(double low, double high) {
  return {.family = Family::kRandom, .seed = 1, .density = {{density_of(low), density_of(high)}}};
}

constexpr Workload family_workload(Family family, std::size_t count) {
  return {kFamilyNames[static_cast<int>(family)], count, {.family = family, .seed = 1}};
}

inline constexpr auto kWorkloads = std::to_array<Workload>({
    {"sparse", 600'000, random_between(0.2, 0.2)},
    {"critical", 400'000, random_between(0.3, 0.3)},
    {"half", 2'000'000, random_between(0.5, 0.5)},
    {"mixed", 1'000'000, random_between(0.1, 0.9)},
    family_workload(Family::kLong, 36'000),
    family_workload(Family::kCrowded, 6'000),
    family_workload(Family::kRandom, 600'000),
    family_workload(Family::kDescents, 36'000),
    family_workload(Family::kUnique, 36'000),
    family_workload(Family::kDecoy, 36'000),
    family_workload(Family::kNearMiss, 36'000),
    family_workload(Family::kEdge, 36'000),
    family_workload(Family::kShapes, 36'000),
    family_workload(Family::kFair, 600'000),
    family_workload(Family::kNeedles, 6'000),
    {"quick", 36'000, {}, Suite::kQuick},
    {"full", 36'000, {}, Suite::kFull},
});
inline constexpr auto kSuiteWorkloads = std::span(kWorkloads).last<2>();

const Workload& workload_named(std::string_view name);

// Its first puzzles. Breeding takes longer than solving, so bred ones and a suite's come round again in new
// symmetric copies.
std::vector<Puzzle> puzzles_of(const Workload& workload, std::size_t most = SIZE_MAX);

}  // namespace platemaze::internal
