#include "io/read/parse/batch.h"

#include <fmt/core.h>

#include "io/text/unicode.h"

namespace platemaze::internal {

std::string Damage::message(std::string_view file) const {
  std::string message = printable(file);
  if (line != 0) message += fmt::format(":{}", line);
  if (puzzle != 0) message += fmt::format(": puzzle {}", puzzle);
  message += ": " + cause;
  return text.empty() ? message : message + ": " + quoted_excerpt(text);
}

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
