#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "io/formats/batch.h"

namespace platemaze::internal {

// Lines rows up into puzzles, 25 at a time. Where blank lines or text set off plates or puzzles, it also
// notices a block that is one line short or long. Its methods throw Damage to stop the input.
class RowAligner {
 public:
  // How far the rows have come. A block is the rows between two separators: blank lines, text or numbers.
  struct Place {
    int filled = 0;                // rows of the puzzle being filled
    std::optional<Layout> layout;  // of the latest rows
    std::uint64_t last_row_line = 0;
    std::uint64_t block_rows = 0;
    std::uint64_t previous_block_rows = 0;
    std::uint64_t first_unconfirmed = 0;  // no separator has shown this puzzle to be aligned
  };

  RowAligner(bool keep_going, std::uint64_t first_number);

  // Rows stay where they are in the chunk's tokens, and the batch lists the runs of them.
  void begin_chunk(Tokens& tokens, Batch& batch);
  void carry_over();

  void take_rows(const Token& token, std::uint64_t line);
  void take_spoilt_line(Damage damage, Layout layout, int rows);
  void end_block(std::uint64_t line);
  // Fails if a puzzle is unfinished. The remark is added to the cause.
  void finish(const std::string& remark);

  // Takes back the rows since that place, which must be within the puzzle being filled.
  void go_back_to(const Place& place) { at_ = place; }

  [[nodiscard]] const Place& place() const { return at_; }
  [[nodiscard]] Row next_row() const { return tokens_->row(next_row_); }
  [[nodiscard]] std::uint64_t next_number() const { return next_number_; }
  [[nodiscard]] std::uint64_t puzzles_read() const { return next_number_ - first_number_; }

 private:
  void start_line(Layout layout, std::uint64_t line, std::uint64_t rows);
  void advance(std::size_t count);
  void spoil(Damage damage, int rows);

  bool keep_going_;
  std::uint64_t first_number_;
  std::uint64_t next_number_;
  Place at_;
  bool made_up_a_row_ = false;

  Tokens* tokens_ = nullptr;
  Batch* batch_ = nullptr;
  std::size_t next_row_ = 0;

  // The puzzle being filled. Unless it is damaged, its rows are those just before `next_row_`.
  std::optional<Damage> damage_;
  std::array<Row, kPuzzleRows> carried_{};
};

}  // namespace platemaze::internal
