// The assembler's moves for a number on a line of its own: the count of the puzzles, the claimed answer of
// the one before, or neither.

#include <fmt/format.h>

#include <utility>

#include "io/formats/assembler/assembler.h"
#include "io/text/numbers.h"

namespace platemaze::internal {

// Whether a line of rows in this layout could start with the number's digits.
static bool could_be_cells(std::int64_t number, Layout layout) {
  while (layout.unspaced && number >= 10 && number % 10 <= 1) number /= 10;
  return number == 0 || number == 1;
}

static std::string text_of(std::int64_t number, const Tokens::Note& note) {
  return note.line.empty() ? std::to_string(number) : note.line;
}

Assembler::Outcome Assembler::take_count(const Event& event) {
  const std::int64_t number = event.token.value;
  drop_count_in_code();
  if (!count_) {
    count_ = {number, event.line, event.token.looks.bare_row, gap_.has_code};
  } else if (gap_.has_code) {
    pass_number(number, event.line, next_number(), event.token.layout.prefix);
  } else {
    throw Damage{event.line, 0,
                 "two lone numbers come before the first puzzle, and either could be the count; cells go "
                 "one to a line only in valid JSON",
                 text_of(number, event.note)};
  }
  return kDone;
}

// In a program, a number is the count only if it comes right before the first puzzle.
void Assembler::drop_count_in_code() {
  if (!count_ || !count_->is_in_code) return;
  const Count passed = *std::exchange(count_, std::nullopt);
  pass_number(passed.value, passed.line, 0, Prefix::kNone);
}

Assembler::Outcome Assembler::take_answer(const Event& event) {
  end_block(event.line);
  const std::int64_t number = event.token.value;
  const bool is_second = runs_.last_is_claimed();
  const bool is_like_cells = could_be_cells(number, *blocks_.layout);
  const bool follows_text = gap_.lines > 0;
  const auto pass = [&] {
    pass_number(number, event.line, next_number(), event.token.layout.prefix);
    return kDone;
  };
  const auto damage = [&](std::uint64_t puzzle, const char* cause) {
    return Damage{event.line, puzzle, cause, text_of(number, event.note)};
  };
  // One line may be a label that only looks like code.
  if (gap_.has_code && (gap_.lines > 1 || is_second || is_like_cells)) return pass();
  // A wrong solver may well answer 0 or 1. That is believed where other answers stand alone too. Otherwise
  // the line must be whole, be too short to have held a puzzle, and be labelled or follow the first puzzle.
  const bool may_be_claim =
      lone_claims_ > 0 || (!event.token.looks.unended && blocks_.layout->rows_per_line == 1 &&
                           (follows_text || runs_.puzzles_read() == 1));
  if (is_like_cells && (is_second || !may_be_claim)) {
    throw damage(next_number(),
                 "these digits are more like the start of a puzzle than an answer; the line may be cut "
                 "short, or its cells are one to a line outside valid JSON");
  }
  if (is_second) {
    const bool answers_come_singly = lone_claims_ > 1 && !follows_text;
    if (!options_.with_claims && !answers_come_singly) return pass();
    throw damage(
        next_number() - 1,
        "two lone numbers follow the puzzle, and either could be its answer, or a puzzle is missing");
  }
  if (lone_claims_ == 0 && is_regular() && !follows_text) {
    throw damage(
        next_number(),
        "no other puzzle here has an answer on a line of its own, so this line may be a spoilt puzzle");
  }
  ++lone_claims_;
  if (!puzzle_lines_.text_since_last) puzzle_lines_.last = event.line;
  runs_.claim(number);
  return kDone;
}

// Several in a run may be a puzzle: as cells, or as a number for each row or plate.
void Assembler::pass_number(std::int64_t number, std::uint64_t line, std::uint64_t puzzle, Prefix prefix) {
  const bool is_an_answer = number == kNoPath || (number >= kShortestPath && number <= kLongestPath);
  pass_over({line, puzzle, {}, std::to_string(number)},
            {.cells = static_cast<std::uint8_t>(is_an_answer ? 0 : 1), .markup = true}, prefix);
}

Assembler::Outcome Assembler::check_count(const Event& /*event*/) {
  const std::uint64_t puzzles = runs_.puzzles_read();
  if (puzzles == 0)
    throw Damage{1, 0,
                 "no puzzles found; a puzzle is 25 lines of five cells, or 125 cells on a line, each 0 or 1"};
  if (!count_ || std::cmp_equal(count_->value, puzzles)) return kDone;
  throw Damage{
      count_->line, 0,
      fmt::format("the count is {}, but the input has {}", count_->value, counted(puzzles, "puzzle"))};
}

// How the count may explain why the last puzzle is unfinished. Empty if it does not.
std::string Assembler::remark_on_cut() const {
  if (first_row_ && runs_.filled() == 1 && std::cmp_equal(first_row_->value, runs_.puzzles_read())) {
    return fmt::format(
        "; line {} was read as a row, being like those after it: if it is the count, remove it",
        first_row_->line);
  }
  if (count_ && count_->is_like_a_row && blocks_.layout->is_bare_row())
    return fmt::format("; line {} was read as the count, but may be a spoilt row", count_->line);
  return "";
}

}  // namespace platemaze::internal
