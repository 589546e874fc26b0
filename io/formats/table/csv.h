#pragma once

#include <optional>
#include <span>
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

// A column's name in lower case, with `_` for spaces and dots.
std::string column_name(std::string_view field);

// The column with the earliest of these names, if any has one.
std::optional<std::size_t> find_column(std::span<const std::string> columns,
                                       std::span<const std::string_view> names);

// The column that holds the cells, and the one that holds answers, going by the names.
std::optional<std::size_t> find_cells_name(std::span<const std::string> columns);
std::optional<std::size_t> find_answer_column(std::span<const std::string> columns);

// As pandas, R and databases write a missing value.
bool is_missing_value(std::string_view field);

}  // namespace platemaze::internal
