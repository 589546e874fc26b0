#pragma once

#include <array>
#include <bit>
#include <cstring>
#include <string_view>

#include "io/puzzles/formats/chunk.h"

namespace platemaze::internal {

static_assert(std::endian::native == std::endian::little, "text is matched a little-endian word at a time");

// Matches a line that differs from a sample row only in its five cells.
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

// The fast path. The lines of a file are nearly always alike, so a line that the grammar has read becomes the
// sample for those after it. A line that differs from it only in its cells and its answer is read with vector
// code, and to the same effect.
class LinePattern {
 public:
  LinePattern(Tokens& tokens, const ReadOptions& options) : tokens_(tokens), options_(options) {}

  // The sample includes its line end. The answer lies within it, after the cells, or is empty.
  void learn(std::string_view sample, std::span<const std::size_t> cell_offsets, Layout layout,
             std::string_view answer);

  // Removes the lines that match from the front of the text, and adds them to the tokens.
  void read(std::string_view& text);

 private:
  enum class Known { kNothing, kRow, kLine, kLineWithAnswer };

  bool learn_row(std::string_view sample, std::span<const std::size_t> cell_offsets);
  std::size_t match(std::string_view text, const TextPattern& pattern, std::size_t most = SIZE_MAX);
  std::size_t read_plates(std::string_view& text);
  void read_rows(std::string_view& text);
  void read_lines_with_answers(std::string_view& text);

  Tokens& tokens_;
  const ReadOptions& options_;
  Known known_ = Known::kNothing;
  Layout layout_;
  RowPattern row_;                 // for rows that do not fill a plate
  TextPattern plates_;             // a line up to any answer, or five lines of single rows
  TextPattern set_apart_;          // those five and a blank line
  std::string_view after_answer_;  // the rest of the line
};

}  // namespace platemaze::internal
