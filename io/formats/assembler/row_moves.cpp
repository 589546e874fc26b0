// The assembler's moves into, within and out of a puzzle.

#include <fmt/format.h>

#include <utility>

#include "io/formats/assembler/assembler.h"
#include "io/text/numbers.h"

namespace platemaze::internal {

// The row 10000 as the number ten thousand.
static std::int64_t row_as_number(Row row) {
  std::int64_t number = 0;
  for (int column = 0; column < kSide; ++column) number = number * 10 + (row >> column & 1);
  return number;
}

static bool differ_by_comment(Layout a, Layout b) {
  return (a.prefix == Prefix::kComment) != (b.prefix == Prefix::kComment);
}

Assembler::Outcome Assembler::open_puzzle(const Event& event) {
  const Layout layout = event.token.layout;
  const Layout last = blocks_.layout.value_or(Layout{});
  // 10000 is a usual count and also a row. It is a row only if bare rows follow it.
  const bool may_be_number = layout.is_bare_row() && !last.is_bare_row() && layout.prefix == Prefix::kNone &&
                             (runs_.next_row() & 1) != 0;
  const bool may_be_text = gap_.has_code || (layout.prefix != Prefix::kNone && layout.prefix != last.prefix);
  if (layout.rows_per_line == 1 && (may_be_number || may_be_text)) {
    doubt_ = {blocks_, event.line, layout,
              may_be_number ? std::optional(row_as_number(runs_.next_row())) : std::nullopt, may_be_text};
    return kAgain;
  }
  start_puzzle(layout, event.line);
  return add_rows(event);
}

void Assembler::start_puzzle(Layout layout, std::uint64_t line) {
  end_gap(line, layout);
  if (title_like_a_row_ && layout.is_bare_row()) throw Damage(*title_like_a_row_);
  title_like_a_row_.reset();
  const bool is_commented = layout.prefix == Prefix::kComment;
  if (is_commented_.value_or(is_commented) != is_commented) {
    throw Damage{line,
                 next_number(),
                 "some puzzles are behind a comment mark and some are not; remove the marks to read them, or "
                 "the lines to leave them out",
                 {}};
  }
  is_commented_ = is_commented;
}

// Two rows are no number, and a plate is no remark.
Assembler::Outcome Assembler::weigh_rows(const Event& event) {
  const Token& token = event.token;
  if (token.layout != doubt_->layout) return settle_doubt(event);
  if (runs_.filled() + token.value * (token.repeats + 1) > (doubt_->may_be_text ? kSide - 1 : 1))
    believe_rows();
  return add_rows(event);
}

Assembler::Outcome Assembler::settle_doubt(const Event& event) {
  bool are_rows = false;
  if (event.kind == Event::kRows) {
    are_rows =
        !differ_by_comment(event.token.layout, doubt_->layout) && !(doubt_->as_number && runs_.filled() == 1);
  } else if (event.kind == Event::kSpoilt) {
    are_rows = event.token.value == 1;
  } else if (event.kind == Event::kEnd) {
    are_rows = runs_.puzzles_read() == 0 || (!doubt_->as_number && doubt_->layout.prefix == Prefix::kNone);
  }
  if (are_rows) {
    believe_rows();
  } else {
    take_rows_back();
  }
  return kAgain;
}

void Assembler::believe_rows() {
  const Doubt doubt = *std::exchange(doubt_, std::nullopt);
  if (doubt.as_number && !doubt.before.layout && !count_) first_row_ = {*doubt.as_number, doubt.line};
  start_puzzle(doubt.layout, doubt.line);
}

void Assembler::take_rows_back() {
  const Doubt doubt = *std::exchange(doubt_, std::nullopt);
  const int count = runs_.filled();
  runs_.drop_unfinished();
  blocks_ = doubt.before;
  if (doubt.as_number && count == 1)
    return step({Event::kNumber, {.kind = Token::kNumber, .value = *doubt.as_number}, doubt.line, {}});
  end_block(doubt.line);
  pass_over({doubt.line, next_number()}, {.cells = static_cast<std::uint8_t>(count * kSide)},
            doubt.layout.prefix, count);
}

Assembler::Outcome Assembler::add_rows(const Event& event) {
  const Token& token = event.token;
  if (runs_.filled() != 0 && differ_by_comment(token.layout, *blocks_.layout))
    throw damage_at(event, "some rows of the puzzle are behind a comment mark and some are not");
  const std::uint64_t in_block = token.layout.rows_per_line == kPuzzleRows ? token.value / kPuzzleRows : 0;
  const std::uint64_t puzzle_lines = in_block * (token.repeats + 1);
  if (puzzle_lines == 0 || !puzzle_lines_.odd) {
    add_blocks(token, event.line);
    if (puzzle_lines > 0) count_puzzle_lines(puzzle_lines, blocks_.last_row_line, in_block > 1 ? 1 : 2);
    return kDone;
  }
  // While a line is in doubt these go one at a time, so that the input stops at the same puzzle however it
  // was cut into chunks.
  for (std::uint64_t i = 0; i < puzzle_lines; ++i) {
    const std::uint64_t line = event.line + i + i / in_block;
    count_puzzle_lines(1, line, 1);
    add_blocks({.kind = Token::kRows, .layout = token.layout, .value = kPuzzleRows}, line);
  }
  return kDone;
}

Assembler::Outcome Assembler::add_spoilt(const Event& event) {
  Layout layout = event.token.layout;
  const auto rows = static_cast<int>(event.token.value);
  if (rows == 1 && blocks_.layout) layout.unspaced = blocks_.layout->unspaced;
  end_gap(event.line, layout);
  start_line(layout, event.line, rows);
  spoil(damage_at(event, event.note.cause), rows);
  if (rows == kPuzzleRows) count_puzzle_lines(1, event.line, 1);
  return kDone;
}

// The end of a block can finish a puzzle that is one line short, as a damaged one.
Assembler::Outcome Assembler::interrupt(const Event& event) {
  end_block(event.line);
  if (runs_.filled() == 0) return kAgain;
  const bool is_number = event.kind == Event::kNumber;
  throw Damage{
      event.line, next_number(),
      fmt::format("{} comes after {} of the puzzle's 25; a row is missing or extra, or this line is astray",
                  is_number ? "a lone number" : "text", counted(runs_.filled(), "row")),
      is_number ? std::to_string(event.token.value) : event.note.line};
}

Assembler::Outcome Assembler::cut_short(const Event& /*event*/) {
  std::string cause =
      fmt::format("the input ends after {} of the puzzle's 25", counted(runs_.filled(), "row"));
  const bool may_be_shifted = blocks_.first_unconfirmed < next_number();
  if (may_be_shifted) {
    cause += fmt::format(
        "; a row lost earlier would look the same, so the answers to puzzles {} to {} may be shifted",
        blocks_.first_unconfirmed, next_number() - 1);
  }
  cause += remark_on_cut();
  runs_.add_to_damage(cause);
  spoil({blocks_.last_row_line, next_number(), cause, {}}, kPuzzleRows - runs_.filled());
  // To finish would be to store those answers, and to let other shards finish with them.
  if (may_be_shifted)
    throw Damage{blocks_.last_row_line, 0,
                 "even --keep-going cannot finish, as earlier puzzles may be shifted"};
  return kAgain;
}

}  // namespace platemaze::internal
