#pragma once

#include <cstdint>
#include <optional>

#include "io/formats/assembler/lone_numbers.h"

namespace platemaze::internal {

struct ReadOptions {
  // A spoilt puzzle keeps its place, provided that the next one's start is certain.
  bool keep_going = false;
  // A claim follows its puzzle, so this holds each puzzle back until the next line has come.
  bool with_claims = false;
  // No line may be passed over.
  bool strict = false;
};

// Makes puzzles of one input's tokens, chunk by chunk and in order. Everything that depends on what came
// before is decided here, at a cost for each token and not for each row. Rows go to a RowAligner, lone
// numbers to LoneNumbers, and all other lines to a GapWatch.
class Assembler {
 public:
  explicit Assembler(ReadOptions options, std::uint64_t first_number = 1)
      : with_claims_(options.with_claims),
        rows_(options.keep_going, first_number),
        numbers_(options.with_claims),
        gaps_(options.strict) {}

  // Does nothing once a batch has had fatal damage.
  void assemble(Tokens& tokens, bool is_last, Batch& batch);

  [[nodiscard]] std::uint64_t next_number() const { return rows_.next_number(); }

 private:
  // The first rows of a puzzle, which may yet prove to be something else: one bare row may be a number, and
  // a few rows may be part of a comment or a program.
  struct Doubt {
    RowAligner::Place before;
    std::uint64_t line;
    Layout layout;
    std::optional<std::int64_t> as_number;
    bool may_be_text;
  };

  void take(const Token& token);
  void take_rows(const Token& token, std::uint64_t line);
  void take_puzzle_lines(const Token& token, std::uint64_t line);
  void take_other(const Token& token, std::uint64_t at);
  void take_spoilt(const Token& token, const OtherLine& line);
  void begin_doubt(Layout layout, std::uint64_t line);
  void start_puzzle(Layout layout, std::uint64_t line);
  void believe_rows();
  void take_rows_back();
  void hold_back_last();
  void finish();

  bool with_claims_;
  RowAligner rows_;
  LoneNumbers numbers_;
  GapWatch gaps_;

  Tokens* tokens_ = nullptr;
  Batch* batch_ = nullptr;
  std::uint64_t first_line_ = 1;  // of the chunk
  bool failed_ = false;
  std::optional<Doubt> doubt_;
  std::optional<Puzzle> held_;
  std::optional<Damage> title_like_a_row_;
  std::optional<bool> is_commented_;  // whether the puzzles so far were behind # or //
};

// The one puzzle in a text that came out of a JSON string or a table's field. Throws BadInput.
Puzzle only_puzzle_in(std::string_view text);

}  // namespace platemaze::internal
