#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

#include "io/formats/tokens.h"

namespace platemaze::internal {

static_assert(std::endian::native == std::endian::little, "text is matched a little-endian word at a time");

// The fast path for rows that do not fill a plate: matches text that differs from a sample row only in its
// five cells. Whatever the general path made of the sample, it would make the same of every match.
class RowPattern {
 public:
  // A match reads this many bytes, whatever its size.
  static constexpr std::size_t kWindow = 16;

  RowPattern() = default;

  // The sample fits in the window, and has a cell at each offset.
  RowPattern(std::string_view sample, std::span<const std::size_t> cell_offsets) : size_(sample.size()) {
    std::memcpy(expected_.data(), sample.data(), size_);
    std::memset(fixed_.data(), 0xFF, size_);
    for (int column = 0; column < kSide; ++column) {
      const std::size_t offset = cell_offsets[column];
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

}  // namespace platemaze::internal
