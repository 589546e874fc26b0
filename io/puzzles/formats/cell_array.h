#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "engine/kernel/kernel.h"

namespace platemaze::internal {

// Puzzles as an array of numbers in memory, laid out in any way that NumPy's can be.
class CellArray {
 public:
  // `type` is as NumPy spells it, such as |u1 or <f8. `shape` and `strides` describe the 125 cells of one
  // puzzle. Steps and strides are in bytes.
  CellArray(const char* start, std::string_view type, std::size_t puzzles, std::ptrdiff_t puzzle_step,
            std::span<const int> shape, std::span<const std::ptrdiff_t> strides);

  [[nodiscard]] std::size_t size() const { return puzzles_; }

  // Writes the plates of up to `most` puzzles from `first` on, and returns how many puzzles. It stops at one
  // with a cell that is not 0 or 1. A kernel makes plain bytes quicker.
  std::size_t read(std::size_t first, std::size_t most, Plate* plates, const Kernel* kernel) const;

  // What is wrong with a puzzle that reading stopped at.
  [[nodiscard]] std::string flaw_in(std::size_t puzzle) const;

 private:
  template <class Visit>
  auto with_cell_bits(Visit visit) const;
  std::size_t read_plain_bytes(std::size_t first, std::size_t most, Plate* plates,
                               const Kernel& kernel) const;
  [[nodiscard]] const char* start_of(std::size_t puzzle) const {
    return start_ + static_cast<std::ptrdiff_t>(puzzle) * puzzle_step_;
  }

  const char* start_;
  std::string type_;
  std::size_t puzzles_;
  std::ptrdiff_t puzzle_step_;
  std::array<std::ptrdiff_t, kCubeCells> offsets_{};  // of each cell from its puzzle's first
};

}  // namespace platemaze::internal
