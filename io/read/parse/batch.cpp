#include "io/read/parse/batch.h"

namespace platemaze::internal {

void Batch::unpack(const Tokens& tokens) {
  puzzles.resize(size);
  if (held_over) puzzles[0] = *held_over;
  for (const Damage& damage : damaged) puzzles[index_of(damage)] = {};
  for (const Run& run : runs) {
    const Row* rows = tokens.rows() + run.first_row;
    for (Puzzle& puzzle : std::span(puzzles).subspan(run.index, run.count)) {
      puzzle = puzzle_from(rows);
      rows += kPuzzleRows;
    }
  }
}

}  // namespace platemaze::internal
