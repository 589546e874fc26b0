#pragma once

#include <span>
#include <string_view>

#include "io/formats/lines/words.h"
#include "io/formats/tokens.h"

// Tests of what a line that is not rows looks like. None depends on other lines.
namespace platemaze::internal {

struct Unprefixed {
  Prefix prefix;
  std::string_view content;  // within the line, and without the end of a block comment
};
Unprefixed without_prefix(std::string_view line);

// A name, and then an assignment, a call or an index; or the end of a statement.
bool is_code(std::string_view content);

// Nothing but rules, fences and the like.
bool is_markup(std::string_view content);

bool is_elision(std::string_view content);

// As in `TRUE FALSE TR`.
bool is_start_of_spelt_row(std::string_view content);

// As in "Plate 1   Plate 2   Plate 3   Plate 4   Plate 5".
bool is_plate_labels(std::span<const Word> words);

// The header of a table whose records are plain lines of cells: `cells,answer`, or 125 names and perhaps one
// more.
bool is_plain_header(std::span<const Word> words);

// How many cells the line would be if it were a grid of other symbols: 0, 1, 5, 25, or 125 for that or more.
int cells_in_other_symbols(std::string_view content);

// Whether it has so many 0s and 1s that it could be most of a puzzle.
bool has_cells_for_a_puzzle(std::string_view text);

// As in 1.01111E+124, which is what a spreadsheet makes of 125 digits.
bool is_rounded_number(std::string_view word);

// Whether it has bytes that no text has.
bool has_control_codes(std::string_view line);

}  // namespace platemaze::internal
