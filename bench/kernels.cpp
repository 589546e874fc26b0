// Each kernel, which is to say each stage of the search, on each instruction set.

#include <fmt/format.h>

#include "bench/bench.h"
#include "engine/search/solve.h"

namespace platemaze::internal {
namespace {

// The puzzles of `critical` that a stage would be given.
std::vector<Puzzle> critical_where(bool (*wanted)(const Puzzle&)) {
  std::vector<Puzzle> puzzles = sample_of(workload_named("critical"));
  std::erase_if(puzzles, std::not_fn(wanted));
  return puzzles;
}

bool any_puzzle(const Puzzle& /*puzzle*/) { return true; }
bool not_twelve(const Puzzle& puzzle) { return solve(puzzle) != kShortestPath; }
bool long_climb(const Puzzle& puzzle) { return best_climb(puzzle) > kShortestPath; }

// One slab of the plates in the order given.
std::array<Arrangement, Slab::kSize> turnings_in_order() {
  Slab slab{};
  for (int z = 0; z < kSide; ++z) slab.unturned = slab.unturned | Arrangement::layer(z, face_of(z, 0));
  std::array<Arrangement, Slab::kSize> listed{};
  for (int member = 0; member < Slab::kSize; ++member) listed[member] = slab[member];
  return listed;
}

template <class Stage>
void add_group_stage(const Kernel& kernel, const char* name, bool (*wanted)(const Puzzle&), Stage stage) {
  add_benchmark(fmt::format("kernel/{}/{}/critical", name, kernel.name), [=](benchmark::State& state) {
    const std::vector<Puzzle> puzzles = critical_where(wanted);
    std::vector<Group> groups((puzzles.size() + Group::kCapacity - 1) / Group::kCapacity);
    for (std::size_t i = 0; i < puzzles.size(); ++i) groups[i / Group::kCapacity].add(puzzles[i].plates);
    while (state.KeepRunning()) {
      for (const Group& group : groups) benchmark::DoNotOptimize(stage(group));
    }
    return puzzles.size();
  });
}

// Times `work` for each puzzle. It returns the arrangements that it listed or searched.
template <class Work>
void add_sweep_stage(const Kernel& kernel, const char* name, Work work) {
  add_benchmark(fmt::format("kernel/{}/{}/critical", name, kernel.name), [=](benchmark::State& state) {
    const std::vector<Puzzle> puzzles = critical_where(not_twelve);
    double arrangements = 0;
    while (state.KeepRunning()) {
      for (const Puzzle& puzzle : puzzles) arrangements += static_cast<double>(work(puzzle));
    }
    state.counters["arrangements"] = {arrangements / static_cast<double>(puzzles.size()),
                                      benchmark::Counter::kAvgIterations};
    return puzzles.size();
  });
}

}  // namespace

void add_kernel_benchmarks() {
  for (const KernelChoice& choice : kernel_choices()) {
    if (!choice.supported) continue;
    const Kernel& kernel = *choice.kernel;
    add_group_stage(kernel, "twelve_in_order", any_puzzle, kernel.twelve_in_order);
    add_group_stage(kernel, "twelve", any_puzzle, kernel.twelve);
    add_group_stage(kernel, "has_climb", not_twelve, kernel.has_climb);
    add_group_stage(kernel, "may_descend", not_twelve, kernel.may_descend);
    add_group_stage(kernel, "best_climbs", long_climb, kernel.best_climbs);
    add_sweep_stage(kernel, "search_stacks", [&kernel, listed = turnings_in_order()](const Puzzle& puzzle) {
      Bound bound(kUnreached, 0);
      kernel.search_stacks(Faces(puzzle), listed, bound);
      return listed.size();
    });
    add_sweep_stage(kernel, "sieve", [&kernel](const Puzzle& puzzle) {
      std::array<Arrangement, Kernel::kMostSieved> room;
      return kernel.sieve(Faces(puzzle), room).value_or(room.size());
    });
    add_sweep_stage(kernel, "search_slabs", [&kernel](const Puzzle& puzzle) {
      Bound bound;
      SearchStats stats;
      Sweep({.kernel = &kernel}, puzzle, Mirrors::kOneOfEach).minimise(bound, stats);
      return stats.bfs_runs;
    });
  }
}

}  // namespace platemaze::internal
