#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "engine/generate/families.h"

namespace platemaze::internal {

// A named, seeded set of puzzles to measure with.
struct Workload {
  std::string_view name;
  std::size_t count;
  Recipe recipe;
};

constexpr Recipe random_between(double low, double high) {
  return {.seed = 1, .density = {{density_of(low), density_of(high)}}};
}

inline constexpr std::array<Workload, 6> kWorkloads = {{
    {"sparse", 600'000, random_between(0.2, 0.2)},
    {"critical", 400'000, random_between(0.3, 0.3)},
    {"half", 2'000'000, random_between(0.5, 0.5)},
    {"mixed", 1'000'000, random_between(0.1, 0.9)},
    {"long", 36'000, {.family = Family::kLong, .seed = 1}},
    {"crowded", 6'000, {.family = Family::kCrowded, .seed = 1}},
}};

const Workload& workload_named(std::string_view name);

// Its first puzzles. Breeding takes longer than solving, so bred ones come round again in new disguises.
std::vector<Puzzle> puzzles_of(const Workload& workload, std::size_t most = SIZE_MAX);

}  // namespace platemaze::internal
