#include "io/puzzles/formats/assembler.h"

#include <fmt/format.h>

#include <utility>

namespace platemaze::internal {
namespace {

// The row 10000 as the number ten thousand.
std::int64_t row_as_number(Row row) {
  std::int64_t number = 0;
  for (int column = 0; column < kSide; ++column) number = number * 10 + (row >> column & 1);
  return number;
}

bool is_plate_or_puzzle(std::uint64_t rows) { return rows == kSide || rows == kPuzzleRows; }

}  // namespace

void Assembler::assemble(Tokens& tokens, bool is_last, Batch& batch) {
  batch_ = &batch;
  batch.fatal.reset();
  batch.witnesses.clear();
  batch.passed_over = {};
  batch.left_out = tokens.left_out;
  batch.unread = tokens.unread;
  may_be_empty_ = may_be_empty_ || tokens.may_be_empty;
  runs_.begin_chunk(tokens, batch);
  if (has_failed_) return;
  try {
    for (const Token& token : tokens.list()) {
      const Tokens::Note& note = tokens.note_of(token);
      line_ = first_line_ + token.line;
      text_ = note.line;
      if (token.kind == Token::kBroken) throw damage(note.cause);
      take(token, tokens);
    }
    is_last ? finish() : runs_.carry_over();
  } catch (Damage& fatal) {
    batch.fatal = std::move(fatal);
    has_failed_ = true;
  }
  if (options_.with_claims) batch.claims.resize(batch.size);
  first_line_ += tokens.line;
}

void Assembler::take(const Token& token, Tokens& tokens) {
  // 10000 is a usual count and also a row. It is a row only if rows with no spaces follow it.
  const bool continues_row = token.kind == Token::kRows
                                 ? token.layout.is_bare_row
                                 : token.kind == Token::kDamaged || token.kind == Token::kNumber;
  if (first_row_ && runs_.puzzles_read() == 0 && runs_.filled() == 1 && !continues_row) {
    count_ = std::exchange(first_row_, std::nullopt);
    runs_.drop_unfinished();
    layout_.reset();
    block_rows_ = 0;
  }
  switch (token.kind) {
    case Token::kRows:
      return take_rows(token);
    case Token::kClaim:
      // A table of rows may repeat the answer in each of them.
      if (runs_.filled() == 0) runs_.claim(token.value);
      return;
    case Token::kWitness:
      // A puzzle that has its claim is not held back, so it is in this batch.
      if (runs_.filled() == 0)
        batch_->witnesses[next_number() - 1] = std::move(tokens.witnesses[token.value]);
      return;
    case Token::kName:
      if (std::exchange(last_name_, token.value) == token.value || runs_.filled() == 0) return;
      throw damage(
          "this record belongs to a different puzzle from the one before, so a record is missing or out of "
          "order");
    case Token::kIndex:
      return take_index(token.value);
    case Token::kNumber:
      return take_number(token.value);
    case Token::kComment:
      return pass_over();
    case Token::kText:
      return take_text();
    case Token::kDamaged:
    case Token::kBroken:
      return take_damaged(token.layout, tokens.note_of(token).cause);
  }
}

void Assembler::take_rows(const Token& token) {
  if (!layout_ && !count_ && token.layout.is_bare_row && (runs_.next_row() & 1) != 0)
    first_row_ = {row_as_number(runs_.next_row()), line_};
  const auto rows = static_cast<std::uint64_t>(token.value);
  const std::uint64_t lines = token.layout.lines_for(rows);
  for (std::uint64_t left = token.repeats + 1; left > 0; --left, line_ += lines + 1) {
    start_line(token.layout);
    // Once plates or puzzles come evenly, more of them can show no damage. So all but the last go at once.
    if (left > 1 && is_plate_or_puzzle(rows) && previous_block_rows_ == rows && block_rows_ == 0 &&
        runs_.filled() % rows == 0) {
      runs_.add((left - 1) * rows);
      line_ += (std::exchange(left, 1) - 1) * (lines + 1);
      if (rows == kPuzzleRows) first_unconfirmed_ = next_number();
    }
    runs_.add(rows);
    block_rows_ += rows;
    last_row_line_ = line_ + lines - 1;
  }
}

void Assembler::take_damaged(Layout layout, std::string cause) {
  if (!options_.keep_going) throw damage(std::move(cause));
  layout.is_bare_row = layout.rows_per_line == 1 && layout_ && layout_->is_bare_row;
  start_line(layout);
  fill_in(damage(std::move(cause)), layout.rows_per_line);
  last_row_line_ = line_;
}

void Assembler::take_number(std::int64_t number) {
  const std::string digits = std::to_string(number);
  text_ = digits;
  if (layout_ && layout_->is_bare_row && number >= 1000 && digits.size() <= kSide + 1)
    return take_damaged({}, "a row has five cells, each 0 or 1, and an answer has at most three digits");
  refuse_within_puzzle("a lone number");
  if (layout_ ? runs_.last_is_claimed() : count_.has_value())
    throw damage(
        fmt::format("this is a second number, but only {} can go here. Is this a file of answers, and not of "
                    "puzzles? Cells may be one to a line only in JSON",
                    layout_ ? "one answer" : "the count"));
  if (!layout_) {
    count_ = {number, line_};
  } else if (follows_puzzle_line() && is_like_cells(number)) {
    throw damage(
        "these digits look like the start of a puzzle, and not an answer; the line may be cut short");
  } else if (!can_stand_alone(number)) {
    throw damage(
        "an answer on a line of its own has at most three digits; put longer ones in a separate file of "
        "answers");
  } else {
    runs_.claim(number);
  }
}

// Rows that were sorted or picked out would make other puzzles. An index may start again with each plate or
// puzzle.
void Assembler::take_index(std::int64_t index) {
  const auto last = std::exchange(last_index_, index);
  if (!last || runs_.filled() == 0 || (index > *last && index - 1 == *last)) return;
  if (index <= 1 && layout_->rows_per_line == 1 && runs_.filled() % kSide == 0) return;
  throw damage("the index does not follow on from the one before, so a record is missing or out of order");
}

void Assembler::take_text() {
  refuse_within_puzzle("text");
  if (follows_puzzle_line())
    throw damage(
        "this text comes between one-line puzzles, so it may have replaced one; if it is a remark, put # "
        "before it");
  pass_over();
}

void Assembler::pass_over() {
  if (options_.strict)
    throw damage("the line is not a puzzle, a count or an answer, and --strict skips nothing");
  batch_->passed_over.add(line_, 1);
  has_text_ = true;
}

void Assembler::finish() {
  if (runs_.filled() != 0) {
    std::string cause =
        fmt::format("the input ends after {} of the puzzle's 25", counted(runs_.filled(), "row"));
    const bool may_be_shifted = first_unconfirmed_ < next_number();
    if (may_be_shifted)
      cause += fmt::format(". If a row was lost earlier, the answers to puzzles {} to {} may be wrong",
                           first_unconfirmed_, next_number() - 1);
    if (first_row_ && runs_.filled() == 1 && std::cmp_equal(first_row_->value, runs_.puzzles_read()))
      cause += fmt::format(
          ". Line {} was read as a row, because it looks like the lines after it; if it is the count, remove "
          "it",
          first_row_->line);
    runs_.add_to_damage(cause);
    fill_in({last_row_line_, next_number(), cause}, kPuzzleRows - runs_.filled());
    // To finish would be to store those answers, and to let other shards finish with them.
    if (may_be_shifted)
      throw Damage{last_row_line_, 0,
                   "--keep-going cannot finish, because earlier puzzles may have been misread"};
  }
  if (runs_.puzzles_read() == 0 && (!may_be_empty_ || has_text_))
    throw Damage{1, 0,
                 "no puzzles found; a puzzle is 25 lines of five cells, or 125 cells on a line, each 0 or 1, "
                 "with no # or // in front"};
  if (count_ && std::cmp_not_equal(count_->value, runs_.puzzles_read()))
    throw Damage{count_->line, 0,
                 fmt::format("the count is {}, but the input has {}", count_->value,
                             counted(runs_.puzzles_read(), "puzzle"))};
}

void Assembler::start_line(Layout layout) {
  if (line_ > last_row_line_ + 1) end_block(last_row_line_ + 1);
  if (runs_.filled() != 0 && runs_.filled() % layout.rows_per_line != 0)
    throw damage(fmt::format("a whole {} comes after {} of the puzzle's 25",
                             layout.rows_per_line == kSide ? "plate" : "puzzle",
                             counted(runs_.filled(), "row")));
  layout_ = layout;
}

// Blank lines may come anywhere. But where they set off plates or puzzles, a block that is one line out shows
// a lost or doubled line at once, before that can shift every later puzzle.
void Assembler::end_block(std::uint64_t line) {
  if (block_rows_ == 0) return;
  const std::uint64_t rows = block_rows_;
  const std::uint64_t previous = previous_block_rows_;
  const std::uint64_t usual = is_plate_or_puzzle(previous) ? previous : rows;
  const std::uint64_t per_line = layout_->rows_per_line;
  const bool is_one_line_out = is_plate_or_puzzle(usual) && usual > per_line &&
                               std::max(previous, rows) - std::min(previous, rows) == per_line;
  if (runs_.filled() % usual != 0 && (is_one_line_out || has_filled_in_a_line_)) {
    const bool is_short = rows + per_line == previous && (runs_.filled() + per_line) % previous == 0;
    Damage found = {line, next_number(),
                    fmt::format("a block of {} ends here, after a block of {}: a line is missing {}",
                                counted(rows, "row"), previous,
                                is_short ? "from it, or this break is out of place"
                                         : "or extra, so the last answer may be wrong")};
    if (!is_short) throw Damage(std::move(found));
    fill_in(std::move(found), static_cast<int>(per_line));
    has_filled_in_a_line_ = true;
  }
  if (runs_.filled() == 0 && block_rows_ % kPuzzleRows == 0) first_unconfirmed_ = next_number();
  previous_block_rows_ = std::exchange(block_rows_, 0);
}

// The end of a block can finish a puzzle that is one line short, as a damaged one.
void Assembler::refuse_within_puzzle(std::string_view what) {
  end_block(line_);
  if (runs_.filled() != 0)
    throw damage(fmt::format(
        "{} comes after {} of the puzzle's 25; a row is missing or extra, or this line is out of place", what,
        counted(runs_.filled(), "row")));
  first_unconfirmed_ = next_number();
}

// Stops the input, or else marks the puzzle as damaged and makes up so many rows for it.
void Assembler::fill_in(Damage damage, int rows) {
  if (!options_.keep_going) throw Damage(std::move(damage));
  runs_.add_damaged(std::move(damage), rows);
  block_rows_ += rows;
}

Damage Assembler::damage(std::string cause) const {
  return {line_, next_number(), std::move(cause), std::string(text_)};
}

}  // namespace platemaze::internal
