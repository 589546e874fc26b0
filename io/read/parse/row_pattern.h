#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string_view>

#include "engine/kernel/kernel.h"
#include "io/read/parse/tokens.h"

namespace platemaze::internal {

static_assert(std::endian::native == std::endian::little, "text is matched a little-endian word at a time");

// The fast path: matches text that differs from a sample row only in its five cells. Whatever the
// general path made of the sample, it would make the same of every match.
class RowPattern {
 public:
  // A match reads this many bytes, whatever its size.
  static constexpr std::size_t kWindow = 16;

  RowPattern() = default;

  // The sample fits in the window, and has a cell at each offset less `origin`.
  RowPattern(std::string_view sample, std::span<const std::size_t> cell_offsets, std::size_t origin)
      : size_(sample.size()) {
    std::memcpy(expected_.data(), sample.data(), size_);
    std::memset(fixed_.data(), 0xFF, size_);
    for (int column = 0; column < kSide; ++column) {
      const std::size_t offset = cell_offsets[column] - origin;
      const std::size_t word = offset / 8;
      const std::size_t bit = offset % 8 * 8;  // '0' and '1' differ in this bit alone
      cells_[word] |= std::uint64_t{1} << bit;
      gather_[word] |= std::uint64_t{1} << (kGathered + column - bit);
      fixed_[word] &= ~cells_[word];
      expected_[word] &= fixed_[word];
    }
  }

  [[nodiscard]] std::size_t size() const { return size_; }

  bool match(const char* text, Row* row) const {
    Words words;
    std::memcpy(words.data(), text, kWindow);
    *row = static_cast<Row>(((words[0] & cells_[0]) * gather_[0] + (words[1] & cells_[1]) * gather_[1]) >>
                            kGathered);
    return (words[0] & fixed_[0]) == expected_[0] && (words[1] & fixed_[1]) == expected_[1];
  }

 private:
  using Words = std::array<std::uint64_t, 2>;

  // One multiplication moves a word's cells to the top five bits. Cells are at least eight bits apart,
  // so the stray products overflow, or fall too far short to carry into them.
  static constexpr int kGathered = 64 - kSide;

  Words expected_{};
  Words fixed_{};
  Words cells_{};
  Words gather_{};
  std::size_t size_ = 0;
};

// The same for five such rows and a gap of up to four bytes, in the form that a kernel takes. Fails if they
// are too long.
inline bool learn_plate(std::string_view row, std::span<const std::size_t> cell_offsets, std::string_view gap,
                        PlatePattern& pattern) {
  if (row.size() > PlatePattern::kLongestRow) return false;
  pattern.row_size = row.size();
  pattern.size = kSide * row.size() + gap.size();
  pattern.blocked = pattern.fixed = {};
  std::fill_n(pattern.fixed.begin(), pattern.size, 0xFF);
  std::ranges::copy(gap, &pattern.blocked[kSide * row.size()]);
  for (std::size_t start = 0; start < kSide * row.size(); start += row.size()) {
    std::memcpy(&pattern.blocked[start], row.data(), row.size());

    for (const std::size_t offset : cell_offsets) {
      pattern.blocked[start + offset] = '0';
      pattern.fixed[start + offset] = 0xFE;
    }
  }
  for (unsigned cells = 0; cells <= kFirstRow; ++cells) {
    unsigned ones = 0;
    for (const int column : Members(cells)) ones |= 1U << cell_offsets[column];
    pattern.row_with_ones_at[ones] = static_cast<Row>(cells);
  }
  return true;
}

// A row pattern for each row of a sample line.
class LinePattern {
 public:
  // Fails if some row, with what precedes it, is too wide for a RowPattern.
  bool learn(std::string_view sample, std::span<const std::size_t> cell_offsets) {
    count_ = 0;
    size_ = sample.size();
    for (std::size_t origin = 0; !cell_offsets.empty(); cell_offsets = cell_offsets.subspan(kSide)) {
      const std::size_t end = cell_offsets.size() == kSide ? size_ : cell_offsets[kSide - 1] + 1;
      if (end - origin > RowPattern::kWindow) return false;
      rows_[count_++] = RowPattern(sample.substr(origin, end - origin), cell_offsets, origin);
      origin = end;
    }
    return true;
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] const RowPattern& first_row() const { return rows_[0]; }

  // Never matches within a window of the text's end.
  bool match(std::string_view text, Row* rows) const {
    if (text.size() < size_ + RowPattern::kWindow) return false;
    const char* at = text.data();
    for (std::size_t i = 0; i < count_; at += rows_[i++].size()) {
      if (!rows_[i].match(at, &rows[i])) return false;
    }
    return true;
  }

 private:
  std::array<RowPattern, kPuzzleRows> rows_;
  std::size_t count_ = 0;
  std::size_t size_ = 0;
};

}  // namespace platemaze::internal
