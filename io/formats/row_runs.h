#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "io/formats/batch.h"

namespace platemaze::internal {

// The fast path: counts rows off into puzzles, 25 at a time, and decides nothing. The rows stay where they
// are in the chunk's tokens, and the batch lists the runs of them, so any number of puzzles cost as much as
// one.
class RowRuns {
 public:
  RowRuns(bool with_claims, std::uint64_t first_number)
      : with_claims_(with_claims), first_number_(first_number), next_number_(first_number) {}

  void begin_chunk(Tokens& tokens, Batch& batch);
  // Keeps what the next chunk may add to: an unfinished puzzle, or one whose claim has not come.
  void carry_over();

  void add(std::size_t rows);
  // Marks the unfinished puzzle as damaged, and makes up so many rows for it.
  void add_damaged(Damage damage, int rows);
  void add_to_damage(const std::string& cause);
  // For the last whole puzzle.
  void claim(std::int64_t answer);
  void drop_unfinished() { filled_ = 0; }

  // The rows of the unfinished puzzle.
  [[nodiscard]] int filled() const { return filled_; }
  [[nodiscard]] Row next_row() const { return tokens_->row(next_row_); }
  [[nodiscard]] std::uint64_t next_number() const { return next_number_; }
  [[nodiscard]] std::uint64_t puzzles_read() const { return next_number_ - first_number_; }
  [[nodiscard]] bool last_is_claimed() const { return claimed_ == next_number_; }

 private:
  [[nodiscard]] bool can_claim_last() const;

  bool with_claims_;
  std::uint64_t first_number_;
  std::uint64_t next_number_;
  std::uint64_t claimed_ = 0;  // the number after that of the last puzzle with a claim
  std::optional<Puzzle> held_;

  Tokens* tokens_ = nullptr;
  Batch* batch_ = nullptr;
  std::size_t next_row_ = 0;

  // The unfinished puzzle. Unless it is damaged, its rows are those just before `next_row_`.
  int filled_ = 0;
  std::optional<Damage> damage_;
  std::array<Row, kPuzzleRows> carried_{};
};

}  // namespace platemaze::internal
