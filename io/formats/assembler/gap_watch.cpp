#include "io/formats/assembler/gap_watch.h"

#include <algorithm>
#include <cctype>
#include <utility>

#include "io/text/unicode.h"

namespace platemaze::internal {
namespace {

// This many puzzle lines with nothing between make an input regular, and each further line of prose in it
// calls for so many more.
constexpr std::uint64_t kFewestForRegular = 4;
constexpr std::uint64_t kPuzzlesForEachProseLine = 100;

// Titles of one kind start alike, as "Set A" and "Set B" do.
std::string opening_of(std::string_view text) {
  text = trimmed(text);
  const auto ends_word = [](unsigned char c) { return c < 0x80 && std::isalpha(c) == 0; };
  return {text.begin(), std::find_if(text.begin() + (text.empty() ? 0 : 1), text.end(), ends_word)};
}

}  // namespace

// Lines that look like cells are let pass one by one, but not a plate's worth in a run, nor most of a
// puzzle's worth in the gap. A rule may be a row of such a grid, so it ends no run.
void GapWatch::pass_over(const OtherLine& line, std::uint64_t count) {
  if (strict_)
    throw line.damage("the line is not a puzzle, a count or an answer, and --strict passes nothing over");
  batch_->passed_over.add(line.number, count);
  gap_.lines += count;
  gap_.suspect.reset();
  lines_.text_since_last = true;
  if (line.looks.cells == 0) {
    if (!line.looks.markup || (line.prefix != Prefix::kNone && !line.looks.only_prefix))
      gap_.cells_in_a_run = 0;
    return;
  }
  if (gap_.cells_in_a_run == 0) {
    gap_.grid = line.damage("the lines from here on look like cells, but cannot be read as rows of 0 and 1");
  }
  gap_.cells += line.looks.cells;
  gap_.cells_in_a_run += line.looks.cells;
  if (gap_.cells_in_a_run >= kPlateCells || gap_.cells >= kCubeCells - kPlateCells) throw Damage(*gap_.grid);
}

void GapWatch::take_text(const OtherLine& line) {
  const bool is_elision = line.looks.elision && !gap_.has_code;
  const auto elided = [&] { return line.damage("this line seems to stand for puzzles that were left out"); };
  if (is_elision && after_rows_ && gap_.lines == 0) throw elided();
  if (!line.looks.markup && !rows_have_prefix_) watch_for_odd_line(line);
  pass_over(line);
  gap_.has_code = gap_.has_code || line.looks.code;
  gap_.ends_in_plate_labels = line.looks.plate_labels;
  if (is_elision) {
    gap_.suspect = elided();
    gap_.suspect_as_row.reset();
  } else if (line.looks.code && line.looks.cells > 0) {
    gap_.suspect = line.damage("the first row of the puzzle has other text on its line");
    gap_.suspect_as_row = line.prefix;
  }
}

void GapWatch::take_scrap(const OtherLine& line) {
  pass_over(line);
  gap_.suspect = line.damage(line.note.cause);
  gap_.suspect_as_row = line.prefix;
  if (line.looks.unended && line.prefix == Prefix::kNone) throw Damage(*gap_.suspect);
}

// A line is odd if it stands just where a puzzle line was due, and is like no text before it. That is damage
// as soon as the input has shown itself to be regular, which may be later.
void GapWatch::watch_for_odd_line(const OtherLine& line) {
  constexpr std::size_t kMostOpenings = 32;
  const std::string opening = opening_of(line.note.line);
  if (in_table_) {
    if (!lines_.odd) lines_.odd = line.damage("the record has no whole puzzle in it");
  } else if (std::ranges::count(lines_.openings, opening) > 0) {
    if (lines_.odd && opening_of(lines_.odd->text) == opening) lines_.odd.reset();
  } else {
    if (lines_.openings.size() < kMostOpenings) lines_.openings.push_back(opening);
    const bool is_heading = lines_.prose > 0 && trimmed(line.note.line).ends_with(':');
    if (!lines_.odd && !is_heading && lines_.last != 0 && line.number <= lines_.last + lines_.stride) {
      lines_.odd = line.damage(
          "the lines around this one are all puzzles, so it may be a spoilt one; if it is a remark, put // "
          "before it");
    }
  }
  ++lines_.prose;
  if (lines_.odd && is_regular()) throw Damage(*lines_.odd);
}

bool GapWatch::is_regular() const {
  if (in_table_) return lines_.last != 0;
  return lines_.unbroken >=
         kFewestForRegular + kPuzzlesForEachProseLine * (std::max<std::uint64_t>(lines_.prose, 1) - 1);
}

void GapWatch::take_puzzle_lines(std::uint64_t count, std::uint64_t last_line, std::uint64_t stride) {
  const bool follows_another = !std::exchange(lines_.text_since_last, false);
  lines_.unbroken += follows_another ? count : count - 1;
  if (count > 1 || follows_another) lines_.stride = count > 1 ? stride : last_line - lines_.last;
  lines_.last = last_line;
  if (lines_.odd && is_regular()) throw Damage(*lines_.odd);
}

void GapWatch::leave_gap(std::uint64_t line, Layout layout) {
  const Gap gap = std::exchange(gap_, {});
  if (gap.suspect &&
      (!gap.suspect_as_row || (gap.suspect_as_row == layout.prefix && gap.suspect->line + 1 == line))) {
    throw Damage(*gap.suspect);
  }
  if (gap.ends_in_plate_labels && layout.rows_per_line == kSide) {
    throw Damage{line, 0, "the labels above show plates side by side; put them one below another", {}};
  }
}

}  // namespace platemaze::internal
