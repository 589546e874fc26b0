#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/reference/checker.h"
#include "io/formats/batch.h"
#include "io/formats/table/csv.h"

namespace platemaze::internal {

// One answer from another solver's output, or from a results file in any of our formats.
struct ClaimedResult {
  struct Details {
    std::string text;  // of an answer that is not a number
    std::optional<std::uint64_t> puzzle;
    std::optional<reference::StatedWitness> witness;
  };

  Claim answer;
  std::unique_ptr<Details> details;  // null for a bare number, as nearly all are
};

// Reads a file of answers. Its first line settles the layout: bare answers, labelled ones, a table with a
// header, or JSON Lines. A line that does not fit is Damage, and never a wrong answer.
class ClaimScanner {
 public:
  // Appends the results in some whole lines.
  void scan(std::string_view lines, std::vector<ClaimedResult>& results);

  [[nodiscard]] std::uint64_t line() const { return line_; }
  // How many lines have had several bare answers.
  [[nodiscard]] std::uint64_t crowded_lines() const { return crowded_lines_; }

 private:
  enum class Form { kNotYetKnown, kBare, kLabelled, kTable, kJson };

  struct Columns {
    char delimiter;
    std::string header;
    std::size_t count;
    std::size_t answer;
    std::optional<std::size_t> label;
    bool label_is_exact;  // it numbers the puzzles, where an id need only rise
    std::array<std::optional<std::size_t>, 3> witness;
  };

  void scan_line(std::string_view line, std::vector<ClaimedResult>& results);
  bool take_header(std::string_view line);
  ClaimedResult from_record(std::string_view line);
  void scan_bare(std::string_view line, std::vector<ClaimedResult>& results);
  void take_id(std::string_view id);
  void set_label(ClaimedResult& result, std::uint64_t label);

  std::uint64_t line_ = 1;
  Form form_ = Form::kNotYetKnown;
  Columns columns_{};
  CsvRecord record_;
  std::optional<std::uint64_t> first_label_;
  std::pair<std::string, std::uint64_t> last_id_;  // its text without the number, and the number
  std::uint64_t crowded_lines_ = 0;
};

}  // namespace platemaze::internal
