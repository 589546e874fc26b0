#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string_view>

#include "io/format/tokens.h"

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
    std::memcpy(&blocked_, sample.data(), size_);
    std::memset(&within_, 0xFF, size_);
    for (int column = 0; column < kSide; ++column) {
      const std::size_t offset = cell_offsets[column] - origin;
      const std::size_t bit = offset % 8 * 8;  // '0' and '1' differ in this bit alone
      cells_[offset / 8] |= std::uint64_t{1} << bit;
      gather_[offset / 8] |= std::uint64_t{1} << (kGathered + column - bit);
    }
    blocked_ &= ~cells_;
  }

  [[nodiscard]] std::size_t size() const { return size_; }

  // Whether so many rows match, back to back. They share one branch.
  template <int Count = 1>
  bool match(const char* text, Row* rows) const {
    Window changes = {};
#pragma GCC unroll 5
    for (int i = 0; i < Count; ++i, text += size_) {
      Window window;
      std::array<std::uint64_t, 2> words;
      std::memcpy(&window, text, kWindow);
      std::memcpy(words.data(), text, kWindow);
      changes |= window ^ blocked_;
      rows[i] = static_cast<Row>(
          ((words[0] & cells_[0]) * gather_[0] + (words[1] & cells_[1]) * gather_[1]) >> kGathered);
    }
    changes &= within_ & ~cells_;
    return (changes[0] | changes[1]) == 0;
  }

 private:
  // Every x86-64 and AArch64 CPU has vectors of this size.
  using Window = std::uint64_t __attribute__((vector_size(kWindow)));

  // One multiplication moves a word's cells to the top five bits. Cells are at least eight bits apart,
  // so the stray products overflow, or fall too far short to carry into them.
  static constexpr int kGathered = 64 - kSide;

  Window blocked_{};
  Window within_{};
  Window cells_{};
  Window gather_{};
  std::size_t size_ = 0;
};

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
