#pragma once

#include "io/puzzles/formats/chunk.h"
#include "io/puzzles/formats/text/columns.h"

// A table's record and a JSON object are the same thing: fields with names. This reads both, whether the
// file has puzzles or only answers.
namespace platemaze::internal {

using FieldTexts = std::span<const std::string_view>;

// What each field of a record holds.
struct Columns {
  std::vector<std::string> names;
  std::vector<std::size_t> cells;  // one column, or one for each cell of a puzzle, plate or row, in order
  std::optional<std::size_t> answer;
  std::vector<std::size_t> rivals;   // whose names say nothing, and which start with a possible answer
  std::vector<std::size_t> witness;  // one for each of its parts, or none

  // If each record is a row or a plate, these show whether the records are in order.
  std::optional<std::size_t> index;
  std::optional<std::size_t> plate;  // if the index counts only the rows within it
  std::optional<std::size_t> puzzle;

  // Goes by the names, and by which field of the first record holds a puzzle. Throws BadInput.
  static Columns find(std::vector<std::string> names, FieldTexts first, const ReadOptions& options);

  // Tells the tokens which columns are not read.
  void note_left_out(Tokens& tokens) const;
};

// There is a field for each column. Damage goes to the tokens, and quotes `text`.
void scan_record(const Columns& columns, FieldTexts fields, std::string_view text, Tokens& tokens,
                 const ReadOptions& options);

// Takes the contents of a file of answers, which are read in order.
class AnswerSink {
 public:
  virtual void scan_lines(std::string_view text, Tokens& tokens) = 0;
  // Throws BadInput.
  virtual void add_record(const Columns& columns, FieldTexts fields) = 0;

 protected:
  ~AnswerSink() = default;
};

}  // namespace platemaze::internal
