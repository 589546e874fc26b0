#include "io/formats/assembler/row_aligner.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "io/text/numbers.h"

namespace platemaze::internal {
namespace {

bool is_plate_or_puzzle(std::uint64_t rows) { return rows == kSide || rows == kPuzzleRows; }

}  // namespace

RowAligner::RowAligner(bool keep_going, std::uint64_t first_number)
    : keep_going_(keep_going),
      first_number_(first_number),
      next_number_(first_number),
      at_{.first_unconfirmed = first_number} {}

void RowAligner::begin_chunk(Tokens& tokens, Batch& batch) {
  tokens_ = &tokens;
  batch_ = &batch;
  next_row_ = Tokens::kHeadroom;
  for (int i = 0; i < at_.filled && !damage_; ++i) tokens.set_row(next_row_ - at_.filled + i, carried_[i]);
}

void RowAligner::carry_over() {
  for (int i = 0; i < at_.filled && !damage_; ++i) carried_[i] = tokens_->row(next_row_ - at_.filled + i);
}

// Takes the token's blocks one by one. Once plates or puzzles come evenly, more of them can show no damage,
// so it skips ahead. The last five still go the long way, which leaves everything as if all had.
void RowAligner::take_rows(const Token& token, std::uint64_t line) {
  const auto rows = static_cast<std::uint64_t>(token.value);
  const std::uint64_t stride = token.layout.lines_for(rows) + 1;
  for (std::uint64_t left = token.repeats + 1; left > 0; --left, line += stride) {
    start_line(token.layout, line, rows);
    if (left > kSide && is_plate_or_puzzle(rows) && at_.previous_block_rows == rows && at_.block_rows == 0 &&
        at_.filled % rows == 0) {
      const std::uint64_t skipped = std::exchange(left, kSide) - kSide;
      advance(skipped * rows);
      line += skipped * stride;
      at_.last_row_line += skipped * stride;
      at_.block_rows = 0;
      if (at_.filled == 0) at_.first_unconfirmed = next_number_;
    }
    advance(rows);
  }
}

void RowAligner::take_spoilt_line(Damage damage, Layout layout, int rows) {
  start_line(layout, damage.line, rows);
  damage.puzzle = next_number_;
  spoil(std::move(damage), rows);
}

// Checks that rows in this layout can come here.
void RowAligner::start_line(Layout layout, std::uint64_t line, std::uint64_t rows) {
  if (line > at_.last_row_line + 1) end_block(at_.last_row_line + 1);
  if (at_.filled != 0 && at_.filled % layout.rows_per_line != 0) {
    throw Damage{line,
                 next_number_,
                 fmt::format("a whole {} comes after {} of the puzzle's 25",
                             layout.rows_per_line == kSide ? "plate" : "puzzle", counted(at_.filled, "row")),
                 {}};
  }
  at_.layout = layout;
  at_.last_row_line = line + layout.lines_for(rows) - 1;
}

// Moves past so many rows, and lists the puzzles that they complete.
void RowAligner::advance(std::size_t count) {
  at_.block_rows += count;
  next_row_ += count;
  std::size_t rows = at_.filled + count;
  if (damage_ && rows >= kPuzzleRows) {
    batch_->damaged.push_back(*std::exchange(damage_, std::nullopt));
    ++batch_->size;
    ++next_number_;
    rows -= kPuzzleRows;
  }
  if (rows >= kPuzzleRows) {
    const Batch::Run run = {batch_->size, next_row_ - rows, rows / kPuzzleRows};
    Batch::Run* last = batch_->runs.empty() ? nullptr : &batch_->runs.back();
    if (last != nullptr && last->index + last->count == run.index &&
        last->first_row + last->count * kPuzzleRows == run.first_row) {
      last->count += run.count;
    } else {
      batch_->runs.push_back(run);
    }
    batch_->size += run.count;
    next_number_ += run.count;
  }
  at_.filled = static_cast<int>(rows % kPuzzleRows);
}

// Stops the input, or else marks the puzzle as damaged and makes up for its missing rows.
void RowAligner::spoil(Damage damage, int rows) {
  if (!keep_going_) throw Damage(std::move(damage));
  if (!damage_) damage_ = std::move(damage);
  at_.filled += rows;
  at_.block_rows += rows;
  advance(0);
}

// Separators may come anywhere. But where they set off plates or puzzles, a block that is one line out
// shows a lost or doubled line at once, before it can shift every later puzzle.
void RowAligner::end_block(std::uint64_t line) {
  const std::uint64_t rows = at_.block_rows;
  if (rows == 0) return;
  const std::uint64_t previous = at_.previous_block_rows;
  const std::uint64_t per_line = at_.layout->rows_per_line;
  const auto damage = [&](std::string_view conclusion) {
    return Damage{line,
                  next_number_,
                  fmt::format("a block of {} ends here, after a block of {}: {}", counted(rows, "row"),
                              previous, conclusion),
                  {}};
  };
  const bool aligned = at_.filled % kSide == 0 && (at_.filled == 0 || (per_line == 1 && rows < kPuzzleRows));
  if (!aligned && is_plate_or_puzzle(previous) && rows + per_line == previous &&
      (at_.filled + per_line) % previous == 0) {
    spoil(damage("a line is missing from it, or this break is astray"), static_cast<int>(per_line));
    made_up_a_row_ = true;
  } else if (!aligned) {
    const std::uint64_t whole = is_plate_or_puzzle(previous) ? previous : rows;
    const bool one_line_out = std::max(previous, rows) - std::min(previous, rows) == per_line;
    if ((is_plate_or_puzzle(whole) && whole > per_line && one_line_out && at_.filled % whole != 0) ||
        (made_up_a_row_ && rows != previous)) {
      throw damage("a line is missing or extra, so the last answer may be shifted");
    }
  }
  if (at_.filled == 0) at_.first_unconfirmed = next_number_;
  at_.previous_block_rows = std::exchange(at_.block_rows, 0);
}

void RowAligner::finish(const std::string& remark) {
  if (at_.filled == 0) return;
  std::string cause = fmt::format("the input ends after {} of the puzzle's 25", counted(at_.filled, "row"));
  if (at_.first_unconfirmed < next_number_) {
    cause += fmt::format(
        "; a row lost earlier would look the same, so the answers to puzzles {} to {} may be shifted",
        at_.first_unconfirmed, next_number_ - 1);
  }
  cause += remark;
  if (damage_) damage_->cause += "; also, " + cause;
  spoil({at_.last_row_line, next_number_, cause, {}}, kPuzzleRows - at_.filled);
}

}  // namespace platemaze::internal
