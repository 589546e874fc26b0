// The assembler's moves for text between puzzles. It is counted and passed over, unless it could be a puzzle,
// part of one, or the place where one was.

#include <algorithm>
#include <cctype>
#include <utility>

#include "io/formats/assembler/assembler.h"
#include "io/text/unicode.h"

namespace platemaze::internal {

// Titles of one kind start alike, as "Set A" and "Set B" do.
static std::string opening_of(std::string_view text) {
  text = trimmed(text);
  const auto ends_word = [](unsigned char c) { return c < 0x80 && std::isalpha(c) == 0; };
  return {text.begin(), std::find_if(text.begin() + (text.empty() ? 0 : 1), text.end(), ends_word)};
}

Assembler::Outcome Assembler::pass_text(const Event& event) {
  end_block(event.line);
  if (event.is_before_any_rows) drop_count_in_code();
  Looks looks = event.token.looks;
  const Prefix prefix = event.token.layout.prefix;
  const auto suspect = [&](const std::string& cause, std::optional<Prefix> as_row) {
    gap_.suspect = damage_at(event, cause);
    gap_.suspect_as_row = as_row;
  };
  if (event.token.kind == Token::kDamaged) {
    // A scrap is a spoilt row, unless it turns out to be in the midst of code or comments.
    pass_over(damage_at(event, {}), looks, prefix);
    suspect(event.note.cause, prefix);
    if (looks.unended && prefix == Prefix::kNone) throw Damage(*gap_.suspect);
    return kDone;
  }

  looks.markup = looks.markup || prefix != Prefix::kNone;
  if (looks.bare_row && event.is_before_any_rows && prefix == Prefix::kNone)
    title_like_a_row_ = damage_at(event, event.note.cause);
  const bool is_elision = looks.elision && !gap_.has_code;
  constexpr const char* kElided = "this line seems to stand for puzzles that were left out";
  if (is_elision && rows_prefix_ && gap_.lines == 0) throw damage_at(event, kElided);
  if (!looks.markup && rows_prefix_.value_or(Prefix::kNone) == Prefix::kNone) watch_for_odd_line(event);
  pass_over(damage_at(event, {}), looks, prefix);
  gap_.has_code = gap_.has_code || looks.code;
  gap_.ends_in_plate_labels = looks.plate_labels;
  if (is_elision) {
    suspect(kElided, std::nullopt);
  } else if (looks.code && looks.cells > 0) {
    suspect("the first row of the puzzle has other text on its line", prefix);
  }
  return kDone;
}

// Lines that look like cells are let pass one by one, but not a plate's worth in a run, nor most of a
// puzzle's worth in the gap. A rule may be a row of such a grid, so it ends no run.
void Assembler::pass_over(Damage place, Looks looks, Prefix prefix, std::uint64_t lines) {
  if (options_.strict) {
    place.cause = "the line is not a puzzle, a count or an answer, and --strict passes nothing over";
    throw Damage(std::move(place));
  }
  batch_->passed_over.add(place.line, lines);
  gap_.lines += lines;
  gap_.suspect.reset();
  puzzle_lines_.text_since_last = true;
  if (looks.cells == 0) {
    if (!looks.markup || (prefix != Prefix::kNone && !looks.only_prefix)) gap_.cells_in_a_run = 0;
    return;
  }
  if (gap_.cells_in_a_run == 0) {
    place.cause = "the lines from here on look like cells, but cannot be read as rows of 0 and 1";
    gap_.grid = std::move(place);
  }
  gap_.cells += looks.cells;
  gap_.cells_in_a_run += looks.cells;
  if (gap_.cells_in_a_run >= kPlateCells || gap_.cells >= kCubeCells - kPlateCells) throw Damage(*gap_.grid);
}

// Rows start here.
void Assembler::end_gap(std::uint64_t line, Layout layout) {
  rows_prefix_ = layout.prefix;
  in_table_ = in_table_ && layout.rows_per_line == kPuzzleRows;
  if (gap_.lines == 0) return;
  const Gap gap = std::exchange(gap_, {});
  if (gap.suspect &&
      (!gap.suspect_as_row || (gap.suspect_as_row == layout.prefix && gap.suspect->line + 1 == line)))
    throw Damage(*gap.suspect);
  if (gap.ends_in_plate_labels && layout.rows_per_line == kSide)
    throw Damage{line, 0, "the labels above show plates side by side; put them one below another"};
}

// A line is odd if it stands just where a puzzle line was due, and is like no text before it. That is damage
// as soon as the input has shown itself to be regular, which may be later.
void Assembler::watch_for_odd_line(const Event& event) {
  constexpr std::size_t kMostOpenings = 32;
  PuzzleLines& lines = puzzle_lines_;
  const std::string opening = opening_of(event.note.line);
  if (in_table_) {
    if (!lines.odd) lines.odd = damage_at(event, "the record has no whole puzzle in it");
  } else if (std::ranges::count(lines.openings, opening) > 0) {
    if (lines.odd && opening_of(lines.odd->text) == opening) lines.odd.reset();
  } else {
    if (lines.openings.size() < kMostOpenings) lines.openings.push_back(opening);
    const bool is_heading = lines.prose > 0 && trimmed(event.note.line).ends_with(':');
    if (!lines.odd && !is_heading && lines.last != 0 && event.line <= lines.last + lines.stride) {
      lines.odd = damage_at(
          event,
          "the lines around this one are all puzzles, so it may be a spoilt one; if it is a remark, put // "
          "before it");
    }
  }
  ++lines.prose;
  if (lines.odd && is_regular()) throw Damage(*lines.odd);
}

// Puzzles of one line each, the last of them `stride` lines after the one before.
void Assembler::count_puzzle_lines(std::uint64_t count, std::uint64_t last_line, std::uint64_t stride) {
  PuzzleLines& lines = puzzle_lines_;
  const bool follows_another = !std::exchange(lines.text_since_last, false);
  lines.unbroken += follows_another ? count : count - 1;
  if (count > 1 || follows_another) lines.stride = count > 1 ? stride : last_line - lines.last;
  lines.last = last_line;
  if (lines.odd && is_regular()) throw Damage(*lines.odd);
}

// Whether so many puzzle lines have come with nothing between that any other line is out of place.
bool Assembler::is_regular() const {
  constexpr std::uint64_t kFewest = 4;
  constexpr std::uint64_t kMoreForEachProseLine = 100;  // after the first
  if (in_table_) return puzzle_lines_.last != 0;
  return puzzle_lines_.unbroken >=
         kFewest + kMoreForEachProseLine * (std::max<std::uint64_t>(puzzle_lines_.prose, 1) - 1);
}

}  // namespace platemaze::internal
