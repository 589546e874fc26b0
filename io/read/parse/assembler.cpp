#include "io/read/parse/assembler.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "io/text/numbers.h"

// Within this file a Damage is thrown to stop the input; assemble() turns it into the batch's fatal damage.
namespace platemaze::internal {
namespace {

bool is_plate_or_puzzle(std::uint64_t rows) { return rows == kSide || rows == kPuzzleRows; }

// The row 10000 as the number ten thousand.
std::int64_t row_as_number(Row row) {
  std::int64_t number = 0;
  for (int column = 0; column < kSide; ++column) number = number * 10 + (row >> column & 1);
  return number;
}

}  // namespace

void Assembler::assemble(Tokens& tokens, bool is_last, Batch& batch) {
  tokens_ = &tokens;
  begin_batch(batch);
  if (failed_) return;
  try {
    for (const Token& token : tokens.list()) take(token);
    is_last ? finish() : carry_over();
  } catch (Damage& damage) {
    batch.fatal = std::move(damage);
    failed_ = true;
  }
  first_line_ += tokens.line;
}

void Assembler::begin_batch(Batch& batch) {
  batch_ = &batch;
  batch.held_over = std::exchange(held_, std::nullopt);
  batch.size = batch.held_over ? 1 : 0;
  batch.first_number = next_number_ - batch.size;
  batch.claims.assign(batch.size, std::nullopt);
  batch.damaged.clear();
  batch.fatal.reset();
  batch.runs.clear();
  next_row_ = Tokens::kHeadroom;
  if (!damage_) std::copy_n(carried_.begin(), filled_, tokens_->rows() + next_row_ - filled_);
}

void Assembler::carry_over() {
  if (!damage_) std::copy_n(tokens_->rows() + next_row_ - filled_, filled_, carried_.begin());
  Batch& batch = *batch_;
  if (!options_.with_claims || claimed_ || batch.size == 0 || last_is_damaged_) return;
  if (batch.runs.empty()) {
    held_ = std::exchange(batch.held_over, std::nullopt);
  } else {
    Batch::Run& run = batch.runs.back();
    held_ = puzzle_from(tokens_->rows() + run.first_row + --run.count * kPuzzleRows);
  }
  batch.claims.resize(--batch.size);
}

Damage Assembler::damage_at(const Token& token) const {
  const Tokens::Note& note = tokens_->note_of(token);
  return {first_line_ + token.line, next_number_, note.cause, note.line};
}

void Assembler::take(const Token& token) {
  const std::uint64_t line = first_line_ + token.line;
  if (token.kind == Token::kRows) return take_blocks(token, line);
  if (token.kind == Token::kBroken) throw damage_at(token);

  const bool among_bare_rows = layout_ && layout_->bare;
  if (token.kind == Token::kDamaged || (token.row_like && among_bare_rows)) {
    Token spoilt = token;
    if (token.kind != Token::kDamaged) spoilt.value = 1;
    if (spoilt.value == 1 && layout_) spoilt.layout.bare = layout_->bare;
    start_rows(spoilt, line);
    const Damage damage = damage_at(token);
    if (token.kind != Token::kDamaged && (damage.text.size() < kSide - 1 || damage.text.size() > kSide + 1)) {
      throw Damage(damage);
    }
    return take_damage(damage, static_cast<int>(spoilt.value));
  }

  reread_lone_row_as_number();
  end_group(line);
  if (filled_ != 0) {
    const bool is_text = token.kind == Token::kText;
    throw Damage{
        line, next_number_,
        fmt::format("{} comes after {} of the puzzle's 25; a row is missing or extra, or this line is astray",
                    is_text ? "text" : "a lone number", counted(filled_, "row")),
        is_text ? tokens_->note_of(token).line : std::to_string(token.value)};
  }
  if (token.kind == Token::kNumber) {
    take_number(token.value, line, token.row_like);
  } else if (token.row_like && !layout_) {
    row_like_title_ = damage_at(token);
  }
}

void Assembler::take_blocks(const Token& token, std::uint64_t line) {
  const auto rows = static_cast<std::uint64_t>(token.value);
  const std::uint64_t stride = token.layout.lines_for(rows) + 1;
  for (std::uint64_t left = token.repeats + 1; left > 0; --left, line += stride) {
    start_rows(token, line);
    // Once plates or puzzles come evenly, more of them can show no damage. The last puzzle's worth still
    // goes the long way, which leaves everything as if all had.
    if (left > kSide && is_plate_or_puzzle(rows) && previous_group_rows_ == rows && group_rows_ == 0 &&
        filled_ % rows == 0) {
      const std::uint64_t skipped = std::exchange(left, kSide) - kSide;
      take_rows(skipped * rows);
      line += skipped * stride;
      last_row_line_ += skipped * stride;
      group_rows_ = 0;
      if (filled_ == 0) first_unconfirmed_ = next_number_;
    }
    take_rows(rows);
  }
}

// Settles what had to wait for the next rows, and checks that these can come here.
void Assembler::start_rows(const Token& token, std::uint64_t line) {
  const Layout layout = token.layout;
  if (!layout.bare) reread_lone_row_as_number();
  if (line > last_row_line_ + 1) end_group(last_row_line_ + 1);
  if (!layout_ && layout.bare) {
    if (row_like_title_) throw Damage(*row_like_title_);
    if (!count_) first_row_as_count_ = {row_as_number(tokens_->rows()[next_row_]), line, true};
  }
  if (filled_ != 0 && filled_ % layout.rows_per_line != 0) {
    throw Damage{line,
                 next_number_,
                 fmt::format("a whole {} comes after {} of the puzzle's 25",
                             layout.rows_per_line == kSide ? "plate" : "puzzle", counted(filled_, "row")),
                 {}};
  }
  lone_bare_row_ = layout.bare && token.kind == Token::kRows && token.value == 1 && filled_ == 0 &&
                   !(layout_ && layout_->bare) && (tokens_->rows()[next_row_] & 1) != 0;
  layout_ = layout;
  last_row_line_ = line + layout.lines_for(token.value) - 1;
}

// 10000 is a usual count and also a row. It is a row only if bare rows follow it.
void Assembler::reread_lone_row_as_number() {
  if (!std::exchange(lone_bare_row_, false)) return;
  filled_ = 0;
  --group_rows_;
  layout_ = puzzles_read() == 0 ? std::nullopt : std::optional(Layout{});
  first_row_as_count_.reset();
  end_group(last_row_line_);
  take_number(row_as_number(tokens_->rows()[next_row_ - 1]), last_row_line_, false);
}

void Assembler::take_rows(std::size_t count) {
  group_rows_ += count;
  next_row_ += count;
  std::size_t rows = filled_ + count;
  if (damage_ && rows >= kPuzzleRows) {
    batch_->damaged.push_back(*std::exchange(damage_, std::nullopt));
    count_puzzles(1);
    last_is_damaged_ = true;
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
    count_puzzles(run.count);
  }
  filled_ = static_cast<int>(rows % kPuzzleRows);
}

void Assembler::count_puzzles(std::size_t count) {
  batch_->size += count;
  next_number_ += count;
  claimed_ = false;
  last_is_damaged_ = false;
  if (options_.with_claims) batch_->claims.resize(batch_->size);
}

void Assembler::take_damage(Damage damage, int rows) {
  if (!options_.keep_going) throw Damage(std::move(damage));
  if (!damage_) damage_ = std::move(damage);
  filled_ += rows;
  group_rows_ += rows;
  take_rows(0);
}

void Assembler::take_number(std::int64_t number, std::uint64_t line, bool row_like) {
  if (puzzles_read() == 0) {
    if (count_) {
      throw Damage{line, 0,
                   "two lone numbers come before the first puzzle, and either could be the count; cells go "
                   "one to a line only in a file that is all JSON",
                   std::to_string(number)};
    }
    count_ = {number, line, row_like};
  } else if (options_.with_claims) {
    if (claimed_) {
      throw Damage{line, next_number_ - 1,
                   "two lone numbers follow the puzzle, and either could be its answer",
                   std::to_string(number)};
    }
    claimed_ = true;
    if (!last_is_damaged_) batch_->claims.back() = number;
  }
}

// Separators may come anywhere. But where they set off plates or puzzles, a group that is one line out
// shows a lost or doubled line at once, before it can shift every later puzzle.
void Assembler::end_group(std::uint64_t line) {
  if (group_rows_ == 0) return;
  const std::uint64_t previous = previous_group_rows_;
  const std::uint64_t per_line = layout_->rows_per_line;
  const auto damage = [&](std::string_view conclusion, std::uint64_t puzzle) {
    return Damage{line,
                  puzzle,
                  fmt::format("a block of {} ends here, after a block of {}: {}", counted(group_rows_, "row"),
                              previous, conclusion),
                  {}};
  };
  const bool aligned = filled_ % kSide == 0 && (filled_ == 0 || (per_line == 1 && group_rows_ < kPuzzleRows));
  if (!aligned && is_plate_or_puzzle(previous) && group_rows_ + per_line == previous &&
      (filled_ + per_line) % previous == 0) {
    take_damage(damage("a line is missing from it, or this break is astray", next_number_),
                static_cast<int>(per_line));
    made_up_a_row_ = true;
  } else if (!aligned) {
    const std::uint64_t whole = is_plate_or_puzzle(previous) ? previous : group_rows_;
    const bool one_line_out = std::max(previous, group_rows_) - std::min(previous, group_rows_) == per_line;
    if ((is_plate_or_puzzle(whole) && whole > per_line && one_line_out && filled_ % whole != 0) ||
        (made_up_a_row_ && group_rows_ != previous)) {
      throw damage("a line is missing or extra, so the last answer may be shifted", next_number_);
    }
  }
  if (filled_ == 0) first_unconfirmed_ = next_number_;
  previous_group_rows_ = std::exchange(group_rows_, 0);
}

std::string Assembler::cut_off_cause() const {
  std::string cause = fmt::format("the input ends after {} of the puzzle's 25", counted(filled_, "row"));
  if (first_unconfirmed_ < next_number_) {
    cause += fmt::format(
        "; a row lost earlier would look the same, so the answers to puzzles {} to {} may be shifted",
        first_unconfirmed_, next_number_ - 1);
  }
  if (first_row_as_count_ && filled_ == 1 && std::cmp_equal(first_row_as_count_->value, puzzles_read())) {
    cause +=
        fmt::format("; line {} was read as a row, being like those after it: if it is the count, remove it",
                    first_row_as_count_->line);
  } else if (count_ && count_->row_like && layout_->bare) {
    cause += fmt::format("; line {} was read as the count, but may be a spoilt row", count_->line);
  }
  return cause;
}

void Assembler::finish() {
  if (puzzles_read() > 0) reread_lone_row_as_number();
  if (filled_ != 0) {
    const Damage damage = {last_row_line_, next_number_, cut_off_cause(), {}};
    if (damage_) damage_->cause += "; also, " + damage.cause;
    take_damage(damage, kPuzzleRows - filled_);
  }
  if (puzzles_read() == 0) {
    throw Damage{1,
                 0,
                 "no puzzles found; a puzzle is 25 lines of five cells, or 125 cells on a line, each 0 or 1",
                 {}};
  }
  if (count_ && std::cmp_not_equal(count_->value, puzzles_read())) {
    throw Damage{count_->line,
                 0,
                 fmt::format("the count is {}, but the input has {}", count_->value,
                             counted(puzzles_read(), "puzzle")),
                 {}};
  }
}

}  // namespace platemaze::internal
