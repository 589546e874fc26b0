#include "platemaze/platemaze.h"

#include <algorithm>

#include "engine/search/census.h"
#include "engine/search/solve.h"
#include "engine/search/witness.h"
#include "io/api/bridge.h"
#include "io/puzzles/formats/assembler.h"
#include "io/puzzles/formats/format.h"

namespace platemaze {

using internal::kSide;
using internal::to_internal;
using internal::to_public;

std::vector<Puzzle> parse(std::string_view bytes) {
  internal::Tokens tokens;
  internal::scan(internal::chunk_of(bytes), tokens);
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
  std::vector<int> answers(puzzles.size());
  internal::solve_all(answers, threads, [&](std::size_t first, std::span<internal::Puzzle> batch) {
    std::ranges::transform(puzzles.subspan(first, batch.size()), batch.begin(), to_internal);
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
  return to_public(internal::Generator(internal::internal_recipe(recipe)).puzzle(index));
}

}  // namespace platemaze
