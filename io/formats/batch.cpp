#include "io/formats/batch.h"

namespace platemaze::internal {

void Batch::unpack(Tokens& tokens) {
  if (runs.size() == 1 && runs[0].count == size && runs[0].first_row % kSide == 0) {
    puzzles = tokens.puzzles_in_place(runs[0].first_row, size);
    return;
  }
  copies.resize(size);
  puzzles = copies;
  if (held_over) puzzles[0] = *held_over;
  for (const Damage& damage : damaged) puzzles[index_of(damage)] = {};
  for (const Run& run : runs) tokens.copy_puzzles(run.first_row, puzzles.subspan(run.index, run.count));
}

void Batch::keep_only(Range<std::uint64_t> numbers) {
  if (numbers.low <= first_number && last_number() <= numbers.high) return;
  const std::size_t end = std::clamp(numbers.high, first_number - 1, last_number()) + 1 - first_number;
  const std::size_t begin = std::clamp(numbers.low, first_number, first_number + end) - first_number;
  puzzles = puzzles.subspan(begin, end - begin);
  if (!claims.empty()) {
    claims.resize(end);
    claims.erase(claims.begin(), claims.begin() + begin);
  }
  std::erase_if(damaged, [&](const Damage& damage) { return !numbers.contains(damage.puzzle); });
  first_number += begin;
  size = end - begin;
}

void Batch::drop_damaged() {
  if (damaged.empty()) return;
  std::size_t kept = 0;
  auto damage = damaged.begin();
  for (std::size_t i = 0; i < puzzles.size(); ++i) {
    if (damage != damaged.end() && index_of(*damage) == i) {
      ++damage;
      continue;
    }
    if (!claims.empty()) claims[kept] = claims[i];
    puzzles[kept++] = puzzles[i];
  }
  puzzles = puzzles.first(kept);
  if (!claims.empty()) claims.resize(kept);
}

}  // namespace platemaze::internal
