#pragma once

#include <array>
#include <cstring>
#include <span>
#include <string>
#include <string_view>

#include "io/puzzles/formats/tokens.h"

namespace platemaze::internal {

// The text of each of the 32 rows, padded so that one can be copied with a single store.
class RowTexts {
 public:
  static constexpr std::size_t kPadded = 16;

  // Each `#` of the sample stands for a cell.
  constexpr explicit RowTexts(std::string_view sample, char blocked = '0') : size_(sample.size()) {
    for (unsigned row = 0; row <= kFirstRow; ++row) {
      for (std::size_t i = 0, column = 0; i < size_; ++i) {
        texts_[row][i] = sample[i] == '#' ? static_cast<char>(blocked + (row >> column++ & 1)) : sample[i];
      }
    }
  }

  char* write(char* out, Plate plate) const {
    for (int y = 0; y < kSide; ++y, out += size_) std::memcpy(out, texts_[row_of(plate, y)].data(), kPadded);
    return out;
  }

  void append(std::string& out, std::span<const Plate> plates) const {
    std::array<char, kPuzzleRows * kPadded> text;
    char* end = text.data();
    for (const Plate plate : plates) end = write(end, plate);
    out.append(text.data(), end - text.data());
  }

 private:
  std::array<std::array<char, kPadded>, kFirstRow + 1> texts_{};
  std::size_t size_;
};

}  // namespace platemaze::internal
