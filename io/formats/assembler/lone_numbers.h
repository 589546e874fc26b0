#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "io/formats/assembler/gap_watch.h"
#include "io/formats/assembler/row_aligner.h"

namespace platemaze::internal {

// Decides what a number on a line of its own is: the count of the puzzles, the claimed answer of the one
// before, or neither. Its methods throw Damage to stop the input.
class LoneNumbers {
 public:
  explicit LoneNumbers(bool with_claims) : with_claims_(with_claims) {}

  void take(std::int64_t number, const OtherLine& line, const RowAligner& rows, GapWatch& gaps, Batch& batch);
  // For an answer that is certain to be one.
  void take_claim(std::int64_t answer, const RowAligner& rows, Batch& batch);
  // In a program, a number is the count only if it comes right before the first puzzle.
  void take_text(GapWatch& gaps);
  // The input starts with a bare row, which could have been meant as this count.
  void take_first_row(std::int64_t as_number, std::uint64_t line) {
    if (!count_) first_row_ = {as_number, line};
  }

  [[nodiscard]] bool last_is_claimed(const RowAligner& rows) const { return claimed_ == rows.next_number(); }
  // How the count may explain why the last puzzle is unfinished. Empty if it does not.
  [[nodiscard]] std::string remark_on_cut(const RowAligner& rows) const;
  void check_count(std::uint64_t puzzles) const;

 private:
  struct Count {
    std::int64_t value;
    std::uint64_t line;
    bool is_like_a_row = false;
    bool is_in_code = false;
  };

  void take_count(std::int64_t number, const OtherLine& line, GapWatch& gaps);
  [[nodiscard]] bool may_be_claim(const OtherLine& line, const RowAligner& rows, const GapWatch& gaps) const;

  bool with_claims_;
  std::optional<Count> count_;
  std::optional<Count> first_row_;
  std::uint64_t claimed_ = 0;      // the number after that of the last puzzle with a claim
  std::uint64_t lone_claims_ = 0;  // how many claims have had a line of their own
};

}  // namespace platemaze::internal
