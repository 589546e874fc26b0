#include "io/formats/assembler/assembler.h"

#include <fmt/format.h>

#include <utility>

#include "io/formats/lines/lines.h"

namespace platemaze::internal {

void Assembler::step(const Event& event) {
  using A = Assembler;
  using Move = Outcome (A::*)(const Event&);
  // clang-format off
  static constexpr std::array<std::array<Move, 5>, 4> kMoves = {{
      //             rows             spoilt            number            text              end
      /* opening */ {&A::open_puzzle, &A::add_spoilt,   &A::take_count,   &A::pass_text,    &A::check_count},
      /* gap     */ {&A::open_puzzle, &A::add_spoilt,   &A::take_answer,  &A::pass_text,    &A::check_count},
      /* doubt   */ {&A::weigh_rows,  &A::settle_doubt, &A::settle_doubt, &A::settle_doubt, &A::settle_doubt},
      /* puzzle  */ {&A::add_rows,    &A::add_spoilt,   &A::interrupt,    &A::interrupt,    &A::cut_short},
  }};
  // clang-format on
  while ((this->*kMoves[state()][event.kind])(event) == kAgain) {
  }
}

Assembler::State Assembler::state() const {
  if (doubt_) return kDoubt;
  if (runs_.filled() != 0) return kPuzzle;
  return runs_.puzzles_read() == 0 ? kOpening : kGap;
}

// Says which event a token is. Anything behind a prefix is a remark, unless the puzzles are behind one too or
// it could be most of a puzzle. A scrap in a program is part of the program. All else that looks like spoilt
// rows is that.
void Assembler::take(const Token& token, const Tokens::Note& note) {
  if (token.kind == Token::kClaim) return runs_.claim(token.value);
  const std::optional<Layout> layout = blocks_.layout;
  Event event = {Event::kRows, token, first_line_ + token.line, note, !layout};
  if (token.kind == Token::kRows) return step(event);
  if (token.kind == Token::kBroken) throw damage_at(event, note.cause);
  if (token.looks.header) return void(in_table_ = true);

  const bool has_rows_prefix = layout && layout->prefix == token.layout.prefix;
  if (token.looks.only_prefix && has_rows_prefix) return;
  const bool is_remark = token.layout.prefix != Prefix::kNone && (!has_rows_prefix || doubt_);
  const bool is_aside = is_remark || gap_.has_code;
  const bool may_pass = token.looks.scrap && is_aside && state() != kPuzzle;
  const bool is_damaged = token.kind == Token::kDamaged;
  if ((is_damaged && !may_pass) || (token.looks.bare_row && layout && layout->is_bare_row() && !is_aside)) {
    event.kind = Event::kSpoilt;
    if (!is_damaged)
      event.token.value = note.line.size() + 1 >= kSide && note.line.size() <= kSide + 1 ? 1 : 0;
    if (event.token.value == 0) throw damage_at(event, note.cause);
  } else {
    event.kind = token.kind == Token::kNumber && !is_remark && !in_table_ ? Event::kNumber : Event::kText;
  }
  step(event);
}

void Assembler::assemble(Tokens& tokens, bool is_last, Batch& batch) {
  batch_ = &batch;
  batch.fatal.reset();
  batch.passed_over = {};
  batch.left_out = tokens.left_out;
  batch.unread = tokens.unread;
  runs_.begin_chunk(tokens, batch);
  if (failed_) return;
  try {
    for (const Token& token : tokens.list()) take(token, tokens.note_of(token));
    if (is_last && tokens.may_be_empty && state() == kOpening) return;
    if (is_last) {
      step({Event::kEnd, {}, 0, {}});
    } else {
      runs_.carry_over();
    }
  } catch (Damage& damage) {
    batch.fatal = std::move(damage);
    failed_ = true;
  }
  if (options_.with_claims) batch.claims.resize(batch.size);
  first_line_ += tokens.line;
}

Damage Assembler::damage_at(const Event& event, std::string cause) const {
  return {event.line, next_number(), std::move(cause), event.note.line};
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
