#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/core/range.h"
#include "engine/reference/checker.h"
#include "io/base/text/errors.h"
#include "io/puzzles/formats/tokens.h"

namespace platemaze::internal {

// An answer that came with a puzzle. It may be wrong, even absurd.
using Claim = std::optional<std::int64_t>;

// Lines that were neither blank nor read.
struct PassedOver {
  std::uint64_t lines = 0;
  std::uint64_t first = 0;  // its number, if there are any

  void add(std::uint64_t line, std::uint64_t count) {
    if (count > 0 && (lines == 0 || line < first)) first = line;
    lines += count;
  }
  friend bool operator==(PassedOver, PassedOver) = default;
};

// The puzzles that one chunk of input completes.
struct Batch {
  // Consecutive puzzles that are still rows of the chunk's tokens.
  struct Run {
    std::size_t index;
    std::size_t first_row;
    std::size_t count;
  };

  std::uint64_t first_number = 1;
  std::size_t size = 0;
  std::span<Puzzle> puzzles;    // after unpack(), and while the tokens last; a damaged one is blocked solid
  std::vector<Claim> claims;    // only if they were asked for
  std::vector<Damage> damaged;  // in order; only when keeping going
  std::optional<Damage> fatal;  // stops the input after these puzzles

  // By the numbers of the puzzles that have one; only if they were asked for.
  std::map<std::uint64_t, reference::StatedWitness> witnesses;

  PassedOver passed_over;
  std::vector<std::string> left_out;  // the names of columns or keys that were not read
  std::string_view unread;            // anything else on the lines that were read, such as "a comment"

  std::vector<Run> runs;
  std::optional<Puzzle> held_over;  // the first puzzle, if it waited here from an earlier chunk
  std::vector<Puzzle> copies;       // unless the puzzles can stay where they are

  void unpack(Tokens& tokens);
  // After unpacking: drops the puzzles with other numbers, and their claims and damage.
  void keep_only(Range<std::uint64_t> numbers);
  // After that: takes the damaged ones out of `puzzles` and `claims`. They still count in `size`.
  void drop_damaged();
  [[nodiscard]] std::uint64_t last_number() const { return first_number + size - 1; }
  [[nodiscard]] std::size_t index_of(const Damage& damage) const { return damage.puzzle - first_number; }
};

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
