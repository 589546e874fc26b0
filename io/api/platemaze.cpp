#include "platemaze/platemaze.h"

#include <algorithm>

#include "engine/generate/families.h"
#include "engine/parallel/thread_pool.h"
#include "engine/search/census.h"
#include "engine/search/solve.h"
#include "engine/search/witness.h"
#include "io/read/parse/assembler.h"
#include "io/read/parse/chunk.h"

namespace platemaze {
namespace {

using internal::kSide;

internal::Puzzle to_internal(const Puzzle& puzzle) {
  internal::Puzzle result;
  std::ranges::transform(puzzle.plates, result.plates.begin(), internal::plate_from_dense);
  return result;
}

Puzzle to_public(const internal::Puzzle& puzzle) {
  Puzzle result;
  std::ranges::transform(puzzle.plates, result.plates.begin(), internal::dense_of);
  return result;
}

}  // namespace

std::vector<Puzzle> parse(std::string_view bytes) {
  internal::Chunk chunk = {.syntax = *internal::recognise_syntax(bytes, true), .bytes = bytes};
  internal::splitter_for(chunk.syntax)->split(bytes, true, chunk);
  internal::Tokens tokens;
  internal::scan(chunk, tokens);
  internal::Batch batch;
  internal::Assembler({}).assemble(tokens, true, batch);
  if (batch.fatal) throw std::invalid_argument(batch.fatal->message("input"));
  batch.unpack(tokens);
  std::vector<Puzzle> puzzles(batch.size);
  std::ranges::transform(batch.puzzles, puzzles.begin(), to_public);
  return puzzles;
}

int solve(const Puzzle& puzzle) { return internal::solve(to_internal(puzzle)); }

std::vector<int> solve(std::span<const Puzzle> puzzles, int threads) {
  constexpr std::size_t kBatchSize = 512;
  if (threads < 0) throw std::invalid_argument("the number of threads cannot be negative");
  const int cores = internal::default_threads();
  internal::ThreadPool pool(threads == 0 ? cores : std::min(threads, cores));
  std::vector<int> answers(puzzles.size());
  pool.for_each((puzzles.size() + kBatchSize - 1) / kBatchSize, [&](std::size_t index) {
    const auto given =
        puzzles.subspan(index * kBatchSize, std::min(kBatchSize, puzzles.size() - index * kBatchSize));
    std::vector<internal::Puzzle> batch(given.size());
    std::ranges::transform(given, batch.begin(), to_internal);
    internal::solve(batch, std::span(answers).subspan(index * kBatchSize, batch.size()), {.executor = &pool});
  });
  return answers;
}

std::optional<Witness> witness(const Puzzle& puzzle) {
  const internal::Witness found = internal::find_witness(to_internal(puzzle), solve(puzzle));
  if (found.answer == kNoPath) return std::nullopt;
  Witness result;
  for (int z = 0; z < kSide; ++z) {
    result.order[z] = internal::plate_of(found.arrangement[z]);
    result.turns[z] = internal::turn_of(found.arrangement[z]);
  }
  for (const int index : found.path()) {
    const internal::Cell cell = internal::Cell::at(index);
    result.path.push_back({cell.layer, cell.row, cell.column});
  }
  return result;
}

std::map<int, int> census(const Puzzle& puzzle) {
  std::map<int, int> counts;
  internal::take_census(to_internal(puzzle)).for_each([&](int length, std::uint32_t count) {
    counts[length] = static_cast<int>(count);
  });
  return counts;
}

Puzzle generate(const Recipe& recipe, std::uint64_t index) {
  internal::Recipe converted = {.seed = recipe.seed, .effort = recipe.effort};
  if (!recipe.family.empty()) {
    const auto* const family = std::ranges::find(internal::kFamilyNames, recipe.family);
    if (family == internal::kFamilyNames.end())
      throw std::invalid_argument("there is no family named " + recipe.family);
    converted.family = static_cast<internal::Family>(family - internal::kFamilyNames.begin());
  }
  const auto [low, high] = recipe.density;
  if (!(0 <= low && low <= high && high <= 1))
    throw std::invalid_argument("densities must rise, within 0 to 1");
  if (recipe.density != Recipe().density)
    converted.density = {internal::density_of(low), internal::density_of(high)};
  if (recipe.answer) converted.answers = {recipe.answer->first, recipe.answer->second};
  return to_public(internal::Generator(converted).puzzle(index));
}

}  // namespace platemaze
