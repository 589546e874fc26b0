// Separators may come anywhere. But where they set off plates or puzzles, a block that is one line out shows
// a lost or doubled line at once, before it can shift every later puzzle.

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "io/formats/assembler/assembler.h"
#include "io/text/numbers.h"

namespace platemaze::internal {

static bool is_plate_or_puzzle(std::uint64_t rows) { return rows == kSide || rows == kPuzzleRows; }

// Takes the token's blocks one by one. Once plates or puzzles come evenly, more of them can show no damage,
// so it skips ahead. The last five still go the long way, which leaves everything as if all had.
void Assembler::add_blocks(const Token& token, std::uint64_t line) {
  const auto rows = static_cast<std::uint64_t>(token.value);
  const std::uint64_t stride = token.layout.lines_for(rows) + 1;
  for (std::uint64_t left = token.repeats + 1; left > 0; --left, line += stride) {
    start_line(token.layout, line, rows);
    if (left > kSide && is_plate_or_puzzle(rows) && blocks_.previous_rows == rows && blocks_.rows == 0 &&
        runs_.filled() % rows == 0) {
      const std::uint64_t skipped = std::exchange(left, kSide) - kSide;
      runs_.add(skipped * rows);
      line += skipped * stride;
      blocks_.last_row_line += skipped * stride;
      if (runs_.filled() == 0) blocks_.first_unconfirmed = next_number();
    }
    runs_.add(rows);
    blocks_.rows += rows;
  }
}

// Checks that rows in this layout can come here.
void Assembler::start_line(Layout layout, std::uint64_t line, std::uint64_t rows) {
  if (line > blocks_.last_row_line + 1) end_block(blocks_.last_row_line + 1);
  if (runs_.filled() != 0 && runs_.filled() % layout.rows_per_line != 0) {
    throw Damage{
        line,
        next_number(),
        fmt::format("a whole {} comes after {} of the puzzle's 25",
                    layout.rows_per_line == kSide ? "plate" : "puzzle", counted(runs_.filled(), "row")),
        {}};
  }
  blocks_.layout = layout;
  blocks_.last_row_line = line + layout.lines_for(rows) - 1;
}

void Assembler::end_block(std::uint64_t line) {
  const std::uint64_t rows = blocks_.rows;
  if (rows == 0) return;
  const int filled = runs_.filled();
  const std::uint64_t previous = blocks_.previous_rows;
  const std::uint64_t per_line = blocks_.layout->rows_per_line;
  const auto damage = [&](std::string_view conclusion) {
    return Damage{line,
                  next_number(),
                  fmt::format("a block of {} ends here, after a block of {}: {}", counted(rows, "row"),
                              previous, conclusion),
                  {}};
  };
  const bool aligned = filled % kSide == 0 && (filled == 0 || (per_line == 1 && rows < kPuzzleRows));
  if (!aligned && is_plate_or_puzzle(previous) && rows + per_line == previous &&
      (filled + per_line) % previous == 0) {
    spoil(damage("a line is missing from it, or this break is astray"), static_cast<int>(per_line));
    made_up_a_row_ = true;
  } else if (!aligned) {
    const std::uint64_t whole = is_plate_or_puzzle(previous) ? previous : rows;
    const bool one_line_out = std::max(previous, rows) - std::min(previous, rows) == per_line;
    if ((is_plate_or_puzzle(whole) && whole > per_line && one_line_out && filled % whole != 0) ||
        (made_up_a_row_ && rows != previous)) {
      throw damage("a line is missing or extra, so the last answer may be shifted");
    }
  }
  if (runs_.filled() == 0) blocks_.first_unconfirmed = next_number();
  blocks_.previous_rows = std::exchange(blocks_.rows, 0);
}

// Stops the input, or else marks the puzzle as damaged and makes up for its missing rows.
void Assembler::spoil(Damage damage, int rows) {
  if (!options_.keep_going) throw Damage(std::move(damage));
  runs_.spoil(std::move(damage), rows);
  blocks_.rows += rows;
}

}  // namespace platemaze::internal
