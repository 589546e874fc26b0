#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/core/range.h"
#include "io/formats/tokens.h"
#include "io/text/errors.h"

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

}  // namespace platemaze::internal
