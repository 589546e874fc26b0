#include "io/formats/assembler/lone_numbers.h"

#include <fmt/format.h>

#include <utility>

#include "io/text/numbers.h"

namespace platemaze::internal {
namespace {

// Whether a line of rows in this layout could start with the number's digits.
bool could_be_cells(std::int64_t number, Layout layout) {
  while (layout.unspaced && number >= 10 && number % 10 <= 1) number /= 10;
  return number == 0 || number == 1;
}

Damage damage_at(const OtherLine& line, std::int64_t number, std::uint64_t puzzle, std::string cause) {
  return {line.number, puzzle, std::move(cause),
          line.note.line.empty() ? std::to_string(number) : line.note.line};
}

// Lets a number pass. Several in a run may be a puzzle: as cells, or as a number for each row or plate.
void pass_number(std::int64_t number, const OtherLine& line, GapWatch& gaps) {
  const Tokens::Note note = {{}, std::to_string(number)};
  const bool is_an_answer = number == kNoPath || (number >= kShortestPath && number <= kLongestPath);
  gaps.pass_over({line.number,
                  line.puzzle,
                  {.cells = static_cast<std::uint8_t>(is_an_answer ? 0 : 1), .markup = true},
                  line.prefix,
                  note});
}

}  // namespace

void LoneNumbers::take_claim(std::int64_t answer, const RowAligner& rows, Batch& batch) {
  claimed_ = rows.next_number();
  if (!with_claims_) return;
  const bool is_damaged = !batch.damaged.empty() && batch.damaged.back().puzzle + 1 == claimed_;
  // A damaged puzzle is not held back for its claim, so it may be in an earlier batch.
  if (is_damaged || batch.size == 0) return;
  batch.claims.resize(batch.size);
  batch.claims.back() = answer;
}

void LoneNumbers::take(std::int64_t number, const OtherLine& line, const RowAligner& rows, GapWatch& gaps,
                       Batch& batch) {
  if (rows.puzzles_read() == 0) return take_count(number, line, gaps);
  const bool is_second = last_is_claimed(rows);
  const bool is_like_cells = could_be_cells(number, *rows.place().layout);
  if (gaps.deep_in_code() || (gaps.in_code() && (is_second || is_like_cells)))
    return pass_number(number, line, gaps);
  if (is_like_cells && (is_second || !may_be_claim(line, rows, gaps))) {
    throw damage_at(line, number, line.puzzle,
                    "these digits are more like the start of a puzzle than an answer; the line may be cut "
                    "short, or its cells are one to a line outside valid JSON");
  }
  if (is_second) {
    const bool answers_come_singly = lone_claims_ > 1 && !gaps.has_text();
    if (!with_claims_ && !answers_come_singly) return pass_number(number, line, gaps);
    throw damage_at(
        line, number, line.puzzle - 1,
        "two lone numbers follow the puzzle, and either could be its answer, or a puzzle is missing");
  }
  if (lone_claims_ == 0 && gaps.is_regular() && !gaps.has_text()) {
    throw damage_at(
        line, number, line.puzzle,
        "no other puzzle here has an answer on a line of its own, so this line may be a spoilt puzzle");
  }
  ++lone_claims_;
  gaps.take_claim_line(line.number);
  take_claim(number, rows, batch);
}

// A wrong solver may well answer 0 or 1. That is believed where other answers stand alone too. Otherwise the
// line must be whole, be too short to have held a puzzle, and be labelled or follow the first puzzle.
bool LoneNumbers::may_be_claim(const OtherLine& line, const RowAligner& rows, const GapWatch& gaps) const {
  return lone_claims_ > 0 || (!line.looks.unended && rows.place().layout->rows_per_line == 1 &&
                              (gaps.has_text() || rows.puzzles_read() == 1));
}

void LoneNumbers::take_count(std::int64_t number, const OtherLine& line, GapWatch& gaps) {
  take_text(gaps);
  if (count_ && gaps.in_code()) return pass_number(number, line, gaps);
  if (count_) {
    throw damage_at(line, number, 0,
                    "two lone numbers come before the first puzzle, and either could be the count; cells go "
                    "one to a line only in valid JSON");
  }
  count_ = {number, line.number, line.looks.bare_row, gaps.in_code()};
}

void LoneNumbers::take_text(GapWatch& gaps) {
  if (!count_ || !count_->is_in_code) return;
  const Count passed = *std::exchange(count_, std::nullopt);
  pass_number(passed.value, {passed.line, 0, {}, Prefix::kNone, {}}, gaps);
}

std::string LoneNumbers::remark_on_cut(const RowAligner& rows) const {
  if (first_row_ && rows.place().filled == 1 && std::cmp_equal(first_row_->value, rows.puzzles_read())) {
    return fmt::format(
        "; line {} was read as a row, being like those after it: if it is the count, remove it",
        first_row_->line);
  }
  if (count_ && count_->is_like_a_row && rows.place().layout.value_or(Layout{}).is_bare_row()) {
    return fmt::format("; line {} was read as the count, but may be a spoilt row", count_->line);
  }
  return "";
}

void LoneNumbers::check_count(std::uint64_t puzzles) const {
  if (!count_ || std::cmp_equal(count_->value, puzzles)) return;
  throw Damage{
      count_->line,
      0,
      fmt::format("the count is {}, but the input has {}", count_->value, counted(puzzles, "puzzle")),
      {}};
}

}  // namespace platemaze::internal
