#include "io/api/bridge.h"

#include <algorithm>

#include "engine/search/solve.h"
#include "io/base/quota/quota.h"

namespace platemaze::internal {

Puzzle to_internal(const platemaze::Puzzle& puzzle) {
  Puzzle result;
  std::ranges::transform(puzzle.plates, result.plates.begin(), plate_from_dense);
  return result;
}

platemaze::Puzzle to_public(const Puzzle& puzzle) {
  platemaze::Puzzle result;
  std::ranges::transform(puzzle.plates, result.plates.begin(), dense_of);
  return result;
}

Recipe internal_recipe(const platemaze::Recipe& recipe) {
  Recipe converted = {.seed = recipe.seed, .effort = recipe.effort};
  if (!recipe.family.empty()) {
    const auto* const family = std::ranges::find(kFamilyNames, recipe.family);
    if (family == kFamilyNames.end())
      throw std::invalid_argument("there is no family named " + recipe.family);
    converted.family = static_cast<Family>(family - kFamilyNames.begin());
  }
  const auto [low, high] = recipe.density;
  if (!(0 <= low && low <= high && high <= 1))
    throw std::invalid_argument("densities must rise, within 0 to 1");
  if (recipe.density != platemaze::Recipe().density) converted.density = {density_of(low), density_of(high)};
  if (recipe.answer) converted.answers = {recipe.answer->first, recipe.answer->second};
  return converted;
}

int library_threads() { return within_quota(default_threads()); }

void share_batches(std::size_t count, int threads,
                   FunctionRef<void(std::size_t first, std::span<Puzzle> batch, ThreadPool& pool)> work) {
  constexpr std::size_t kSmallestBatch = 256;
  constexpr std::size_t kBatchesPerThread = 8;
  if (threads < 0) throw std::invalid_argument("the number of threads cannot be negative");
  const int cores = library_threads();
  ThreadPool pool(threads == 0 ? cores : std::min(threads, cores));
  // Large batches are quicker, but a small set may have slow puzzles and must share out evenly.
  const std::size_t size =
      std::clamp(count / (kBatchesPerThread * pool.threads()), kSmallestBatch, Selection::kCapacity);
  pool.for_each((count + size - 1) / size, [&](std::size_t index) {
    std::vector<Puzzle> batch(std::min(size, count - index * size));
    work(index * size, batch, pool);
  });
}

void solve_all(std::span<Answer> answers, int threads,
               FunctionRef<void(std::size_t first, std::span<Puzzle>)> fetch) {
  share_batches(answers.size(), threads, [&](std::size_t first, std::span<Puzzle> batch, ThreadPool& pool) {
    fetch(first, batch);
    solve(batch, answers.subspan(first, batch.size()), {.executor = &pool});
  });
}

}  // namespace platemaze::internal
