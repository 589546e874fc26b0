#include "io/read/parse/batch.h"

namespace platemaze::internal {

void Batch::unpack(const Tokens& tokens) {
  puzzles.resize(size);
  if (held_over) puzzles[0] = *held_over;
  for (const Damage& damage : damaged) puzzles[index_of(damage)] = {};
  for (const Run& run : runs)
    tokens.copy_puzzles(run.first_row, std::span(puzzles).subspan(run.index, run.count));
}

void Batch::keep_only(Range<std::uint64_t> numbers) {
  if (numbers.low <= first_number && last_number() <= numbers.high) return;
  const std::size_t end = std::clamp(numbers.high, first_number - 1, last_number()) + 1 - first_number;
  const std::size_t begin = std::clamp(numbers.low, first_number, first_number + end) - first_number;
  const auto trim = [&](auto& items) {
    items.resize(end);
    items.erase(items.begin(), items.begin() + begin);
  };
  trim(puzzles);
  if (!claims.empty()) trim(claims);
  std::erase_if(damaged, [&](const Damage& damage) { return !numbers.contains(damage.puzzle); });
  first_number += begin;
  size = end - begin;
}

}  // namespace platemaze::internal
