#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/reference/checker.h"
#include "io/puzzles/formats/batch.h"
#include "io/puzzles/formats/text/record.h"

namespace platemaze::internal {

// One answer from another solver's output, or from a file of our own results.
struct ClaimedResult {
  struct Details {
    std::string text;  // of an answer that is not a number
    std::optional<std::uint64_t> puzzle;
    std::optional<reference::StatedWitness> witness;
  };

  static ClaimedResult of(std::string_view word);
  // Makes the details if there are none yet.
  Details& more();

  Claim answer;
  std::unique_ptr<Details> details;  // null for a bare number, as nearly all are
};

// Makes results of the lines of a file of answers, or of its records if it is a table or JSON. What does not
// fit is damage, and never a wrong answer.
class AnswerText final : public AnswerSink {
 public:
  // The column is the one that the user says holds the answers, if any.
  explicit AnswerText(std::string_view column) : column_(column) {}

  void scan_lines(std::string_view text, Tokens& tokens) override;
  void add_record(const Columns& columns, FieldTexts fields) override;

  // At the end of the file: titles with nothing after them may be answers in a form that we do not know.
  [[nodiscard]] std::optional<Damage> unexplained_title() const {
    return has_answers() ? std::nullopt : first_title_;
  }

  std::vector<ClaimedResult> results;
  std::uint64_t crowded_lines = 0;  // that had several bare answers

 private:
  enum class Form { kNotYetKnown, kBare, kLabelled, kRecords };

  // The columns beside the answers that we check.
  struct OtherColumns {
    OtherColumns() = default;
    explicit OtherColumns(const Columns& columns);

    std::vector<std::string> names;     // of all the columns
    std::optional<std::size_t> number;  // of the puzzle
    std::optional<std::size_t> id;      // which need only rise
    std::vector<std::pair<std::string_view, std::size_t>> witness;
  };

  // These return whether the line has that form, and throw BadInput if it is damaged.
  bool add_labelled(std::string_view line);
  bool add_bare(std::string_view line);
  void add_line(std::string_view line, std::uint64_t number);
  // Numbers count the puzzles from 0 or from 1.
  void give_number(ClaimedResult& result, std::uint64_t number);
  void check_id(std::string_view id);
  [[nodiscard]] bool has_answers() const { return form_ != Form::kNotYetKnown; }

  std::string_view column_;
  Form form_ = Form::kNotYetKnown;
  OtherColumns others_;
  int titles_ = 0;
  std::optional<Damage> first_title_;
  std::optional<std::uint64_t> first_number_;
  std::pair<std::string, std::uint64_t> last_id_;  // its text without its number, and the number
};

}  // namespace platemaze::internal
