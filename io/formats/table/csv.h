#pragma once

#include <string>
#include <string_view>
#include <vector>

// Delimited text, as spreadsheets, pandas and R write it.
namespace platemaze::internal {

constexpr std::string_view kDelimiters = ",;\t| ";

struct CsvRecord {
  std::vector<std::string_view> fields;  // without their quotes, or spaces around them
  std::string_view text;                 // without its line end
  bool is_ended = false;                 // by a line end
  bool has_open_quote = false;

  // Removes the first record from the text. A quoted field may hold line ends. Several spaces in a row count
  // as one delimiter.
  void take_from(std::string_view& rest, char delimiter);
  [[nodiscard]] bool is_blank() const;
};

// R gives the column of row names no name. Without quotes, only its own names for columns show that.
bool has_row_names(const CsvRecord& header, const CsvRecord& first);

}  // namespace platemaze::internal
