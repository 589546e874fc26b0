#include "io/read/parse/batch.h"

namespace platemaze::internal {

void Batch::unpack(const Tokens& tokens) {
  puzzles.resize(size);
  if (held_over) puzzles[0] = *held_over;
  for (const Damage& damage : damaged) puzzles[index_of(damage)] = {};
  for (const Run& run : runs)
    tokens.copy_puzzles(run.first_row, std::span(puzzles).subspan(run.index, run.count));
}

}  // namespace platemaze::internal
