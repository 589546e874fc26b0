// Whole searches on one thread, with the reference solver as their baseline.

#include <fmt/format.h>

#include "bench/bench.h"
#include "engine/core/stopwatch.h"
#include "engine/reference/reference.h"
#include "engine/search/census.h"
#include "engine/search/solve.h"
#include "engine/search/witness.h"
#include "io/puzzles/formats/format.h"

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

double seconds_to_solve(const Puzzle& puzzle) {
  double least = 1;
  for (int run = 0; run < 3; ++run)
    least = std::min(least, seconds_to([&] { benchmark::DoNotOptimize(solve(puzzle)); }));
  return least;
}

// Bred against the clock, from the slowest of the crowded ones, so it differs from run to run.
Puzzle breed_slowest() {
  constexpr int kTrials = 20000;
  Puzzle slowest = std::ranges::max(sample_of(workload_named("crowded")), {}, seconds_to_solve);
  Random random(1);
  for (int trial = 0; trial < kTrials; ++trial) {
    Puzzle changed = slowest;
    for (int cells = 1 + random.below(3); cells > 0; --cells) changed.toggle(random.below(kCubeCells));
    if (solve(changed) != kShortestPath && seconds_to_solve(changed) > 0.99 * seconds_to_solve(slowest))
      slowest = changed;
  }
  return slowest;
}

void add_slowest() {
  for (const Search search : {Search::kBounded, Search::kExhaustive}) {
    add_benchmark(search == Search::kBounded ? "slowest/bounded" : "slowest/exhaustive",
                  [=](benchmark::State& state) {
                    static const Puzzle slowest = breed_slowest();
                    while (state.KeepRunning()) benchmark::DoNotOptimize(solve(slowest, {}, search));
                    state.SetLabel(digits_of(slowest));
                    return 1;
                  });
  }
}

}  // namespace

void add_search_benchmarks() {
  for (const Workload& workload : kBenchmarkWorkloads) {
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
