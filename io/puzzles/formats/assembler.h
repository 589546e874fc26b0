#pragma once

#include <cstdint>
#include <optional>

#include "io/puzzles/formats/batch.h"
#include "io/puzzles/formats/chunk.h"

namespace platemaze::internal {

// Makes puzzles of one input's tokens, chunk by chunk and in order. A scanner has said what each line is, and
// this says whether it may stand where it does. It costs time for each token, and not for each row.
class Assembler {
 public:
  explicit Assembler(const ReadOptions& options, std::uint64_t first_number = 1)
      : options_(options), runs_(options.with_claims, first_number), first_unconfirmed_(first_number) {}

  // Does nothing once a batch has had fatal damage.
  void assemble(Tokens& tokens, bool is_last, Batch& batch);

  [[nodiscard]] std::uint64_t next_number() const { return runs_.next_number(); }

 private:
  struct Count {
    std::int64_t value;
    std::uint64_t line;
  };

  // These throw Damage to stop the input.
  void take(const Token& token, Tokens& tokens);
  void take_rows(const Token& token);
  void take_damaged(Layout layout, std::string cause);
  void take_number(std::int64_t number);
  void take_index(std::int64_t index);
  void take_text();
  void pass_over();
  void finish();

  void start_line(Layout layout);
  void end_block(std::uint64_t line);
  void refuse_within_puzzle(std::string_view what);
  void fill_in(Damage damage, int rows);
  [[nodiscard]] Damage damage(std::string cause) const;
  [[nodiscard]] bool follows_puzzle_line() const { return layout_ && layout_->rows_per_line == kPuzzleRows; }

  ReadOptions options_;
  RowRuns runs_;
  Batch* batch_ = nullptr;
  bool may_be_empty_ = false;
  bool has_text_ = false;
  bool has_failed_ = false;

  std::uint64_t first_line_ = 1;  // of the chunk
  std::uint64_t line_ = 0;        // of the token
  std::string_view text_;         // of that line, if the token has it

  std::optional<Count> count_;
  std::optional<Count> first_row_;  // as a count, if it could be one
  std::optional<std::int64_t> last_index_;
  std::int64_t last_name_ = 0;

  // A block is the rows on consecutive lines.
  std::optional<Layout> layout_;  // of the latest rows
  std::uint64_t last_row_line_ = 0;
  std::uint64_t block_rows_ = 0;
  std::uint64_t previous_block_rows_ = 0;
  bool has_filled_in_a_line_ = false;
  std::uint64_t first_unconfirmed_;  // no end of a block has shown that this puzzle starts where it should
};

}  // namespace platemaze::internal
