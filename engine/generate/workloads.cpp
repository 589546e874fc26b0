#include "engine/generate/workloads.h"

namespace platemaze::internal {

const Workload& workload_named(std::string_view name) {
  return kWorkloads.at(std::ranges::find(kWorkloads, name, &Workload::name) - kWorkloads.begin());
}

std::vector<Puzzle> puzzles_of(const Workload& workload, std::size_t most) {
  constexpr std::size_t kMostBred = 300;
  const Generator generator(workload.recipe);
  Random random(workload.recipe.seed);
  const std::size_t count = std::min(workload.count, most);
  std::vector<Puzzle> puzzles = workload.suite ? puzzles_of(*workload.suite) : std::vector<Puzzle>();
  while (!workload.suite && puzzles.size() < (generator.is_quick() ? count : std::min(count, kMostBred)))
    puzzles.push_back(generator.puzzle(puzzles.size()));
  const std::size_t originals = puzzles.size();
  puzzles.resize(count);
  for (std::size_t i = originals; i < count; ++i) puzzles[i] = shuffled(puzzles[i % originals], random);
  return puzzles;
}

}  // namespace platemaze::internal
