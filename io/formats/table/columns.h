#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

// What the names of a table's columns, or of a JSON object's members, say of them. Files of puzzles and files
// of answers share this.
namespace platemaze::internal {

// A column's name in lower case, with `_` for spaces and dots.
std::string column_name(std::string_view field);

// The column with the earliest of these names, if any has one.
std::optional<std::size_t> find_column(std::span<const std::string> columns,
                                       std::span<const std::string_view> names);

bool names_the_cells(std::string_view name);
// Whether it says that its column holds answers, or might.
bool names_answers(std::string_view name);
// Whether it says that its column holds neither cells nor answers, as `id` and `time_ms` do.
bool names_something_else(std::string_view name);

// As pandas, R and databases write a missing value.
bool is_missing_value(std::string_view field);
// A number, what programs print for a length that they never found, or our own mark for a damaged puzzle.
bool stands_for_an_answer(std::string_view word);

using RecordFields = std::span<const std::string_view>;

// The column that holds the answers.
class AnswerColumn {
 public:
  // Goes by the names and the first record, unless the user has named one. Throws BadInput if that one is
  // not there.
  static std::optional<AnswerColumn> find(std::span<const std::string> names, RecordFields first,
                                          std::string_view wanted = {});
  explicit AnswerColumn(std::size_t column) : index(column) {}

  // Throws BadInput if another column could as well be the answers, and has another one in this record.
  void demand_one_reading(std::span<const std::string> names, RecordFields record) const;

  std::size_t index;
  bool is_plainly_named = true;  // `answer` is, and `steps` is not

 private:
  std::vector<std::size_t> rivals_;
};

}  // namespace platemaze::internal
