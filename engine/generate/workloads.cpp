#include "engine/generate/workloads.h"

namespace platemaze::internal {

const Workload& workload_named(std::string_view name) {
  return kWorkloads.at(std::ranges::find(kWorkloads, name, &Workload::name) - kWorkloads.begin());
}

std::vector<Puzzle> puzzles_of(const Workload& workload, std::size_t most) {
  constexpr std::size_t kMostBred = 300;
  const Generator generator(workload.recipe);
  Random random(workload.recipe.seed);
  std::vector<Puzzle> puzzles(std::min(workload.count, most));
  for (std::size_t i = 0; i < puzzles.size(); ++i) {
    puzzles[i] = generator.is_quick() || i < kMostBred ? generator.puzzle(i)
                                                       : shuffled(puzzles[i % kMostBred], random);
  }
  return puzzles;
}

}  // namespace platemaze::internal
