// Whole searches on one thread, with the reference solver as their baseline.

#include <fmt/core.h>

#include "bench/bench.h"
#include "engine/reference/reference.h"
#include "engine/search/census.h"
#include "engine/search/solve.h"
#include "engine/search/witness.h"

namespace platemaze::internal {
namespace {

void add_solve(const std::string& name, const Workload& workload, const Kernel* kernel, Search search) {
  add_benchmark(fmt::format("search/{}/{}", name, workload.name), [=, &workload](benchmark::State& state) {
    const std::vector<Puzzle>& puzzles = sample_of(workload);
    std::vector<Answer> answers(puzzles.size());
    SearchStats stats;
    while (state.KeepRunning()) stats = solve(puzzles, answers, {.kernel = kernel}, search);
    state.counters["bfs_runs"] = static_cast<double>(stats.bfs_runs) / static_cast<double>(puzzles.size());
    state.counters["swept"] =
        static_cast<double>(stats.settled[kBySweep]) / static_cast<double>(puzzles.size());
    return puzzles.size();
  });
}

template <class Work>
void add_one_by_one(const char* name, const Workload& workload, std::size_t most, Work work) {
  add_benchmark(fmt::format("search/{}/{}", name, workload.name), [=, &workload](benchmark::State& state) {
    const auto puzzles = std::span(sample_of(workload)).first(std::min(most, sample_of(workload).size()));
    while (state.KeepRunning()) {
      for (const Puzzle& puzzle : puzzles) benchmark::DoNotOptimize(work(puzzle));
    }
    return puzzles.size();
  });
}

// Climbs toward the puzzle with the most BFS runs for the bounded search, and times both searches on it.
void add_slowest() {
  for (const Search search : {Search::kBounded, Search::kExhaustive}) {
    add_benchmark(search == Search::kBounded ? "slowest/bounded" : "slowest/exhaustive",
                  [=](benchmark::State& state) {
                    const Puzzle slowest = Puzzle::from_digits(
                        "111011001001101100011011101000010010011010100000100110111100010011001101100001111100"
                        "10100010111110100100110110010010001001101");
                    while (state.KeepRunning()) benchmark::DoNotOptimize(solve(slowest, {}, search));
                    return 1;
                  });
  }
}

}  // namespace

void add_search_benchmarks() {
  for (const Workload& workload : kWorkloads) {
    add_one_by_one("reference", workload, 200, [](const Puzzle& puzzle) { return reference::solve(puzzle); });
    add_solve("exhaustive", workload, &best_kernel(), Search::kExhaustive);
    for (const KernelChoice& choice : kernel_choices()) {
      if (choice.supported)
        add_solve(fmt::format("bounded/{}", choice.kernel->name), workload, choice.kernel, Search::kBounded);
    }
    add_one_by_one("one_at_a_time", workload, 5000, [](const Puzzle& puzzle) { return solve(puzzle); });
    add_one_by_one("witness", workload, 5000,
                   [](const Puzzle& puzzle) { return find_witness(puzzle, solve(puzzle)); });
    add_one_by_one("census", workload, 1000, [](const Puzzle& puzzle) { return take_census(puzzle); });
  }
  add_slowest();
}

}  // namespace platemaze::internal
