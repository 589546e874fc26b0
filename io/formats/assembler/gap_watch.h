#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "io/formats/batch.h"

namespace platemaze::internal {

// A line that is not rows.
struct OtherLine {
  std::uint64_t number;
  std::uint64_t puzzle;  // the one that would come next
  Looks looks;
  Prefix prefix;
  const Tokens::Note& note;

  [[nodiscard]] Damage damage(std::string cause) const {
    return {number, puzzle, std::move(cause), note.line};
  }
};

// Watches the gaps between puzzles for anything that could be a puzzle, part of one, or the place where one
// was, and counts the lines that it lets pass. Its methods throw Damage to stop the input.
class GapWatch {
 public:
  // If strict, it lets nothing pass.
  explicit GapWatch(bool strict) : strict_(strict) {}

  void begin_chunk(Batch& batch) { batch_ = &batch; }

  // After a header, every line is a record, unless the puzzles turn out to take several lines each.
  void take_header() { in_table_ = true; }
  void take_text(const OtherLine& line);
  // A spoilt row, unless it turns out to be in the midst of code or comments.
  void take_scrap(const OtherLine& line);
  // Counts lines that nothing else would vouch for, such as a number that is no claim.
  void pass_over(const OtherLine& line, std::uint64_t count = 1);

  // The gap ends, as a puzzle starts here.
  void end_gap(std::uint64_t line, Layout layout) {
    after_rows_ = true;
    rows_have_prefix_ = layout.prefix != Prefix::kNone;
    in_table_ = in_table_ && layout.rows_per_line == kPuzzleRows;
    if (gap_.lines > 0) leave_gap(line, layout);
  }
  // Puzzles of one line each, the last of them `stride` lines after the one before.
  void take_puzzle_lines(std::uint64_t count, std::uint64_t last_line, std::uint64_t stride);
  // The last puzzle's claim is on a line of its own.
  void take_claim_line(std::uint64_t line) {
    if (!lines_.text_since_last) lines_.last = line;
  }

  [[nodiscard]] bool in_code() const { return gap_.has_code; }
  // One line may be a label that only looks like code.
  [[nodiscard]] bool deep_in_code() const { return gap_.has_code && gap_.lines > 1; }
  [[nodiscard]] bool in_table() const { return in_table_; }
  [[nodiscard]] bool has_text() const { return gap_.lines > 0; }
  // Whether so many puzzle lines have come with nothing between that any other line is out of place.
  [[nodiscard]] bool is_regular() const;
  // If so, the next puzzle line may be the one that shows an earlier line to be out of place.
  [[nodiscard]] bool doubts_a_line() const { return lines_.odd.has_value(); }

 private:
  void leave_gap(std::uint64_t line, Layout layout);
  void watch_for_odd_line(const OtherLine& line);

  // The lines since the last rows.
  struct Gap {
    std::uint64_t lines = 0;
    bool has_code = false;
    bool ends_in_plate_labels = false;
    int cells = 0;
    int cells_in_a_run = 0;
    std::optional<Damage> grid;     // the first line of that run
    std::optional<Damage> suspect;  // the last line, if it is damage should rows come next
    std::optional<Prefix>
        suspect_as_row;  // then only rows with this prefix, on the very next line, show that
  };

  // What shows whether the input is a list of puzzle lines and nothing else.
  struct PuzzleLines {
    std::uint64_t unbroken = 0;  // those that came straight after another
    std::uint64_t last = 0;
    std::uint64_t stride = 1;
    bool text_since_last = true;
    std::uint64_t prose = 0;            // lines of text that are not markup
    std::vector<std::string> openings;  // the first words of the earliest of those
    std::optional<Damage> odd;          // the first that stood where a puzzle was due
  };

  bool strict_;
  Batch* batch_ = nullptr;
  bool after_rows_ = false;
  bool rows_have_prefix_ = false;
  bool in_table_ = false;
  Gap gap_;
  PuzzleLines lines_;
};

}  // namespace platemaze::internal
