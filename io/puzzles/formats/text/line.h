#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/puzzles/formats/text/words.h"
#include "io/puzzles/formats/tokens.h"

namespace platemaze::internal {

// The grammar of one line. What a line is depends on that line alone; docs/formats.md has the rule.
class Line {
 public:
  enum Kind { kBlank, kComment, kCells, kNumber, kDamaged, kText };

  // The text has no line end, and must outlast this. A Line that is used again keeps its buffers.
  Kind read(std::string_view text);

  // Adds what was read last.
  void add_to(Tokens& tokens) const;

  // Whether a number or a title could be what is left of a row that was cut short.
  [[nodiscard]] bool could_start_row() const;

  // Whether a title names columns of cells that may not be in order from left to right.
  [[nodiscard]] bool is_header_out_of_order() const;

  // Where each cell is in the text. It is empty unless changing those bytes alone gives any other cells.
  [[nodiscard]] std::vector<std::size_t> cell_offsets() const;

  Kind kind = kBlank;
  std::vector<Row> rows;  // of cells
  Layout layout;
  std::optional<std::int64_t> number;  // by itself, or after the cells
  std::string_view answer;             // the word after the cells, if there is one
  std::string cause;                   // of damage
  int damaged_rows = 0;                // that the line stands for, or 0 if that is in doubt

 private:
  Kind classify();
  bool read_cells();
  Kind damaged(int row_count, std::string why);
  Kind damaged_cells();

  std::string_view text_;
  std::vector<Word> words_;
  std::string_view comment_;
};

// The cause, if it has bytes that are not text in the encoding of the rest. Otherwise empty.
std::string_view encoding_damage(std::string_view text);

}  // namespace platemaze::internal
