#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace platemaze::internal {

// The stages of the search, in the order in which they get a chance to settle a puzzle.
enum Stage { kByTwelveInOrder, kByTwelve, kByCorners, kByCuts, kBySieve, kBySweep, kStages };

constexpr std::array<std::string_view, kStages> kStageNames = {"12, plates as given",
                                                               "12, plates reordered",
                                                               "too few open corners",
                                                               "an uncrossed cut",
                                                               "the sieve",
                                                               "the sweep"};

struct SearchStats {
  std::array<std::uint64_t, kStages> settled{};
  std::uint64_t bfs_runs = 0;   // arrangements handed to a BFS
  std::uint64_t bfs_steps = 0;  // moves of their frontiers, which only the plain search counts
  std::uint64_t split_sweeps = 0;

  SearchStats& operator+=(const SearchStats& other) {
    for (int stage = 0; stage < kStages; ++stage) settled[stage] += other.settled[stage];
    bfs_runs += other.bfs_runs;
    bfs_steps += other.bfs_steps;
    split_sweeps += other.split_sweeps;
    return *this;
  }
};

}  // namespace platemaze::internal
