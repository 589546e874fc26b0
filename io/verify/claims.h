#pragma once

#include <array>

#include "io/formats/table/columns.h"
#include "io/formats/table/csv.h"
#include "io/verify/claimed_result.h"

namespace platemaze::internal {

// Reads a text file of answers. The first line that has any settles the layout: bare answers, labelled ones,
// a table under the line before it, or JSON. Titles may come before that, and comments anywhere. Any other
// line that does not fit is Damage, and never a wrong answer.
class ClaimScanner {
 public:
  // The column or key that holds the answers, if the user has named one.
  explicit ClaimScanner(std::string column = {}) : column_(std::move(column)) {}

  // Appends the results in some whole lines, or in one JSON value.
  void scan(std::string_view lines, ClaimedResults& results);
  void scan_json(std::string_view value, ClaimedResults& results);
  // At the end of the file.
  void finish() const;

  [[nodiscard]] std::uint64_t line() const { return line_; }
  void pass_lines(std::uint64_t count) { line_ += count; }
  // How many lines have had several bare answers.
  [[nodiscard]] std::uint64_t crowded_lines() const { return crowded_lines_; }

 private:
  enum class Form { kNotYetKnown, kBare, kLabelled, kTable, kJson };

  struct Columns {
    char delimiter;
    std::string header;
    std::vector<std::string> names;
    AnswerColumn answer;
    std::optional<std::size_t> label;
    bool label_is_exact;  // it numbers the puzzles, where an id need only rise
    std::array<std::optional<std::size_t>, 3> witness;
  };

  void scan_line(std::string_view line, ClaimedResults& results);
  void settle_form(std::string_view line);
  bool take_header(std::string_view first_record);
  ClaimedResult from_record(std::string_view line);
  void scan_bare(std::string_view line, ClaimedResults& results);

  std::string column_;
  std::uint64_t line_ = 1;
  Form form_ = Form::kNotYetKnown;
  std::string title_;  // the last, while the form is not known
  std::optional<Damage> first_title_;
  std::optional<Columns> columns_;
  CsvRecord record_;
  Labels labels_;
  bool has_index_ = false;
  std::uint64_t crowded_lines_ = 0;
};

}  // namespace platemaze::internal
