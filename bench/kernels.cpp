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
bool is_twelve(const Puzzle& puzzle) { return solve(puzzle) == kShortestPath; }
bool not_twelve(const Puzzle& puzzle) { return solve(puzzle) != kShortestPath; }

// Every turning of the plates in the order given.
std::vector<Arrangement> turnings_in_order() {
  std::vector<Arrangement> listed(kTurnings);
  for (int turns = 0; turns < kTurnings; ++turns) {
    for (int z = 0; z < kSide; ++z)
      listed[turns] = listed[turns] | Arrangement::layer(z, face_of(z, turn_of(turns >> 2 * z)));
  }
  return listed;
}

template <class Stage>
void add_batch_stage(const Kernel& kernel, const char* name, bool (*wanted)(const Puzzle&), Stage stage) {
  add_benchmark(fmt::format("kernel/{}/{}/critical", name, kernel.name), [=](benchmark::State& state) {
    std::vector<Puzzle> puzzles = critical_where(wanted);
    puzzles.resize(std::min(puzzles.size(), Selection::kCapacity));
    const Selection all = Selection::all_of(puzzles);
    while (state.KeepRunning()) stage(all);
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
    add_batch_stage(kernel, "twelve_in_order", any_puzzle, kernel.without_twelve_in_order);
    add_batch_stage(kernel, "twelve", any_puzzle, kernel.without_twelve);
    add_batch_stage(kernel, "straight_cuts", not_twelve, kernel.crossing_straight_cuts);
    add_batch_stage(kernel, "all_cuts", not_twelve, kernel.crossing_all_cuts);
    for (const auto& [name, test] :
         {std::pair{"twelve_alone", kernel.has_twelve}, {"all_cuts_alone", kernel.crosses_all_cuts}}) {
      add_batch_stage(kernel, name, any_puzzle, [test = test](const Selection& all) {
        for (const Puzzle& puzzle : all.batch()) benchmark::DoNotOptimize(test(puzzle));
      });
    }
    add_batch_stage(kernel, "witness_twelves", is_twelve, [&kernel](const Selection& all) {
      static std::vector<Witness> witnesses(Selection::kCapacity);
      kernel.witness_twelves(all, witnesses);
    });
    add_sweep_stage(kernel, "search_stacks", [&kernel, listed = turnings_in_order()](const Puzzle& puzzle) {
      kernel.search_stacks(Faces(puzzle), listed, Bound(),
                           [](Arrangement /*first*/, int /*count*/, int /*length*/) {});
      return listed.size();
    });
    add_sweep_stage(kernel, "sieve", [&kernel](const Puzzle& puzzle) {
      SieveList list;
      kernel.sieve(puzzle, kAllFaces, list, [](std::size_t /*expected*/) { return true; });
      return list.size;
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
