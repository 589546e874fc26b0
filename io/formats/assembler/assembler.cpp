#include "io/formats/assembler/assembler.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "io/formats/lines/lines.h"
#include "io/text/numbers.h"

namespace platemaze::internal {
namespace {

// The row 10000 as the number ten thousand.
std::int64_t row_as_number(Row row) {
  std::int64_t number = 0;
  for (int column = 0; column < kSide; ++column) number = number * 10 + (row >> column & 1);
  return number;
}

}  // namespace

void Assembler::assemble(Tokens& tokens, bool is_last, Batch& batch) {
  tokens_ = &tokens;
  batch_ = &batch;
  batch.held_over = std::exchange(held_, std::nullopt);
  batch.size = batch.held_over ? 1 : 0;
  batch.first_number = next_number() - batch.size;
  batch.claims.clear();
  batch.damaged.clear();
  batch.fatal.reset();
  batch.passed_over = {};
  batch.runs.clear();
  if (failed_) return;
  rows_.begin_chunk(tokens, batch);
  gaps_.begin_chunk(batch);
  try {
    for (const Token& token : tokens.list()) take(token);
    if (is_last) {
      finish();
    } else {
      rows_.carry_over();
      hold_back_last();
    }
  } catch (Damage& damage) {
    batch.fatal = std::move(damage);
    failed_ = true;
  }
  if (with_claims_) batch.claims.resize(batch.size);
  first_line_ += tokens.line;
}

// The last puzzle's claim may be in the next chunk.
void Assembler::hold_back_last() {
  Batch& batch = *batch_;
  const bool is_damaged = !batch.damaged.empty() && batch.damaged.back().puzzle + 1 == next_number();
  if (!with_claims_ || batch.size == 0 || is_damaged || numbers_.last_is_claimed(rows_)) return;
  if (batch.runs.empty()) {
    held_ = std::exchange(batch.held_over, std::nullopt);
  } else {
    Batch::Run& run = batch.runs.back();
    tokens_->copy_puzzles(run.first_row + --run.count * kPuzzleRows, {&held_.emplace(), 1});
  }
  --batch.size;
}

void Assembler::take(const Token& token) {
  const std::uint64_t line = first_line_ + token.line;
  if (token.kind == Token::kRows) return take_rows(token, line);
  if (token.kind == Token::kClaim) return numbers_.take_claim(token.value, rows_, *batch_);
  take_other(token, line);
}

void Assembler::take_rows(const Token& token, std::uint64_t line) {
  const Layout layout = token.layout;
  const auto differs_by_comment = [&](Layout other) {
    return (layout.prefix == Prefix::kComment) != (other.prefix == Prefix::kComment);
  };
  if (doubt_ && layout != doubt_->layout) {
    differs_by_comment(doubt_->layout) || (doubt_->as_number && rows_.place().filled == 1) ? take_rows_back()
                                                                                           : believe_rows();
  }
  if (rows_.place().filled != 0 && differs_by_comment(*rows_.place().layout)) {
    throw Damage{
        line, next_number(), "some rows of the puzzle are behind a comment mark and some are not", {}};
  }
  if (rows_.place().filled == 0) {
    if (layout.rows_per_line == 1) begin_doubt(layout, line);
    if (!doubt_) start_puzzle(layout, line);
  }
  if (doubt_ &&
      rows_.place().filled + token.value * (token.repeats + 1) > (doubt_->may_be_text ? kSide - 1 : 1))
    believe_rows();
  layout.rows_per_line == kPuzzleRows ? take_puzzle_lines(token, line) : rows_.take_rows(token, line);
}

// While a line is in doubt these go one at a time, so that the input stops at the same puzzle however it
// was cut into chunks.
void Assembler::take_puzzle_lines(const Token& token, std::uint64_t line) {
  const std::uint64_t in_block = token.value / kPuzzleRows;
  const std::uint64_t count = in_block * (token.repeats + 1);
  if (!gaps_.doubts_a_line()) {
    rows_.take_rows(token, line);
    return gaps_.take_puzzle_lines(count, rows_.place().last_row_line, in_block > 1 ? 1 : 2);
  }
  for (std::uint64_t i = 0; i < count; ++i) {
    const std::uint64_t at = line + i + i / in_block;
    gaps_.take_puzzle_lines(1, at, 1);
    rows_.take_rows({.kind = Token::kRows, .layout = token.layout, .value = kPuzzleRows}, at);
  }
}

void Assembler::begin_doubt(Layout layout, std::uint64_t line) {
  const Layout last = rows_.place().layout.value_or(Layout{});
  // 10000 is a usual count and also a row. It is a row only if bare rows follow it.
  const bool may_be_number = layout.is_bare_row() && !last.is_bare_row() && layout.prefix == Prefix::kNone &&
                             (rows_.next_row() & 1) != 0;
  const bool may_be_text =
      gaps_.in_code() || (layout.prefix != Prefix::kNone && layout.prefix != last.prefix);
  if (!may_be_number && !may_be_text) return;
  doubt_ = {rows_.place(), line, layout,
            may_be_number ? std::optional(row_as_number(rows_.next_row())) : std::nullopt, may_be_text};
}

void Assembler::believe_rows() {
  const Doubt doubt = *std::exchange(doubt_, std::nullopt);
  if (doubt.as_number && !doubt.before.layout) numbers_.take_first_row(*doubt.as_number, doubt.line);
  start_puzzle(doubt.layout, doubt.line);
}

void Assembler::take_rows_back() {
  const Doubt doubt = *std::exchange(doubt_, std::nullopt);
  const int count = rows_.place().filled;
  rows_.go_back_to(doubt.before);
  rows_.end_block(doubt.line);
  const Tokens::Note no_note;
  if (doubt.as_number && count == 1) {
    return numbers_.take(*doubt.as_number, {doubt.line, next_number(), {}, Prefix::kNone, no_note}, rows_,
                         gaps_, *batch_);
  }
  const Looks looks = {.cells = static_cast<std::uint8_t>(count * kSide)};
  gaps_.pass_over({doubt.line, next_number(), looks, doubt.layout.prefix, no_note}, count);
}

void Assembler::start_puzzle(Layout layout, std::uint64_t line) {
  gaps_.end_gap(line, layout);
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

// Anything behind a prefix is a remark, unless the puzzles are behind one too or it could be most of a
// puzzle. A scrap in a program is part of the program. All else that looks like spoilt rows is that.
void Assembler::take_other(const Token& token, std::uint64_t at) {
  const Tokens::Note& note = tokens_->note_of(token);
  if (token.kind == Token::kBroken) throw Damage{at, next_number(), note.cause, note.line};
  if (token.looks.header) return gaps_.take_header();
  const Prefix prefix = token.layout.prefix;
  const std::optional<Layout> layout = rows_.place().layout;
  const bool has_rows_prefix = layout && layout->prefix == prefix;
  if (token.looks.only_prefix && has_rows_prefix) return;
  const bool is_remark = prefix != Prefix::kNone && (!has_rows_prefix || doubt_);
  const bool is_spoilt_bare_row =
      token.looks.bare_row && layout && layout->is_bare_row() && !is_remark && !gaps_.in_code();
  const bool may_pass =
      token.looks.scrap && (is_remark || gaps_.in_code()) && (doubt_ || rows_.place().filled == 0);
  if (is_spoilt_bare_row || (token.kind == Token::kDamaged && !may_pass)) {
    return take_spoilt(token, {at, next_number(), token.looks, prefix, note});
  }

  if (doubt_) take_rows_back();
  rows_.end_block(at);
  OtherLine line = {at, next_number(), token.looks, prefix, note};
  const bool is_number = token.kind == Token::kNumber && !is_remark && !gaps_.in_table();
  if (rows_.place().filled != 0) {
    throw Damage{
        at, next_number(),
        fmt::format("{} comes after {} of the puzzle's 25; a row is missing or extra, or this line is astray",
                    is_number ? "a lone number" : "text", counted(rows_.place().filled, "row")),
        is_number ? std::to_string(token.value) : note.line};
  }
  if (is_number) return numbers_.take(token.value, line, rows_, gaps_, *batch_);
  if (!layout) numbers_.take_text(gaps_);
  if (token.kind == Token::kDamaged) return gaps_.take_scrap(line);
  line.looks.markup = line.looks.markup || prefix != Prefix::kNone;
  if (token.looks.bare_row && !layout && !is_remark) title_like_a_row_ = line.damage(note.cause);
  gaps_.take_text(line);
}

void Assembler::take_spoilt(const Token& token, const OtherLine& line) {
  Layout layout = token.layout;
  int rows = static_cast<int>(token.value);
  if (token.kind != Token::kDamaged)
    rows = line.note.line.size() + 1 >= kSide && line.note.line.size() <= kSide + 1 ? 1 : 0;
  if (rows == 0) throw line.damage(line.note.cause);
  if (rows == 1 && rows_.place().layout) layout.unspaced = rows_.place().layout->unspaced;
  if (doubt_) rows == 1 ? believe_rows() : take_rows_back();
  gaps_.end_gap(line.number, layout);
  rows_.take_spoilt_line(line.damage(line.note.cause), layout, rows);
  if (rows == kPuzzleRows) gaps_.take_puzzle_lines(1, line.number, 1);
}

void Assembler::finish() {
  if (doubt_)
    rows_.puzzles_read() > 0 && (doubt_->as_number || doubt_->layout.prefix != Prefix::kNone)
        ? take_rows_back()
        : believe_rows();
  rows_.finish(numbers_.remark_on_cut(rows_));
  if (rows_.puzzles_read() == 0) {
    throw Damage{1,
                 0,
                 "no puzzles found; a puzzle is 25 lines of five cells, or 125 cells on a line, each 0 or 1",
                 {}};
  }
  numbers_.check_count(rows_.puzzles_read());
}

Puzzle only_puzzle_in(std::string_view text) {
  if (text.size() > kLongestLine) throw BadInput("the text is far too long to be one puzzle");
  Tokens tokens;
  scan_lines(text, tokens, {.takes_json = false});
  Batch batch;
  Assembler({}).assemble(tokens, true, batch);
  if (batch.fatal) throw BadInput(batch.fatal->cause);
  if (batch.size != 1) throw BadInput(fmt::format("there are {} puzzles, not one", batch.size));
  batch.unpack(tokens);
  return batch.puzzles[0];
}

}  // namespace platemaze::internal
