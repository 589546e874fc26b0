#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

namespace platemaze::internal {

// A run of characters between separators: spaces of any kind, commas, semicolons, bars, quotes and brackets.
struct Word {
  std::string_view text;
  std::size_t cells = 0;  // 0 unless it is nothing but cells
  bool is_open = false;   // if it is one cell
  int opens = 0;          // brackets and quotes before it
  int closes = 0;         // and after it
};

// Splits a line into words. Returns the comment that ends it, if any.
std::string_view split_words(std::string_view line, std::vector<Word>& words);

bool starts_comment(std::string_view text);

// Whether it is open, if the word is one cell: 0 or 1 as any kind of number, or TRUE or FALSE.
std::optional<bool> parse_cell(std::string_view word);

// As pandas, R and databases write a missing value.
bool is_missing_value(std::string_view word);

// About how many cells a text holds, however they are nested or damaged. It is 0 if they are only a few among
// other numbers.
std::size_t cells_within(std::string_view text);

// Whether they are most of a puzzle, or more.
bool could_hold_puzzle(std::string_view text);

// Whether they are nearer to two puzzles than to one.
bool could_hold_several(std::string_view text);

}  // namespace platemaze::internal
