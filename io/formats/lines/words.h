#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace platemaze::internal {

// A run of characters between separators: spaces of any kind, commas, semicolons, bars, quotes and
// brackets.
struct Word {
  std::string_view text;
  std::size_t digits = 0;  // of 0 and 1; a decimal such as 1.0 counts as one
  std::size_t others = 0;  // all other characters
  bool closes_bracket = false;
  bool opens_bracket = false;

  [[nodiscard]] bool is_cells() const { return others == 0; }
  [[nodiscard]] bool is_one_cell() const { return others == 0 && digits == 1; }
};

// 0 or 1, also as spreadsheets and NumPy write them: 1.0, 0., 1E+00 or 1.000e+00.
bool is_decimal_cell(std::string_view word);

bool starts_comment(std::string_view text);

// With true, false and the wide digits of East Asian keyboards as 1 and 0.
std::string with_plain_cells(std::string_view line);

// Splits a line into words, up to any comment (`#` or `//`).
void split_words(std::string_view line, std::vector<Word>& words);

}  // namespace platemaze::internal
