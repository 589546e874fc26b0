#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/core/plate.h"
#include "io/puzzles/formats/chunk.h"

namespace platemaze::internal {

// NumPy's .npy format: a header that describes an array, and then its elements.

constexpr std::string_view kNpyMagic = "\x93NUMPY";

struct NpyHeader {
  std::string type;  // such as |u1 or <f8
  bool is_fortran_order = false;
  std::vector<std::uint64_t> shape;
  std::string shape_text;  // printable
};

// An array of puzzles.
struct NpyArray {
  std::string type;  // such as |u1 or <f8
  std::size_t cell_size = 1;
  bool is_fortran_order = false;  // each cell of all puzzles comes together, and not each puzzle's cells
  std::uint64_t puzzles = 0;
  std::vector<int> puzzle_shape;

  [[nodiscard]] std::size_t puzzle_size() const { return kCubeCells * cell_size; }
};

constexpr std::size_t kEnoughForNpyHeaderSize = 12;

// The size of the header that the bytes start with, if there are enough of them to tell. Throws BadInput.
std::optional<std::size_t> npy_header_size(std::string_view bytes);

// Throws BadInput for anything but an array of numbers.
NpyHeader parse_any_npy_header(std::string_view header);
// The same for one in the shape of puzzles.
NpyArray parse_npy_header(std::string_view header);

// Its size does not depend on the number of puzzles, so that can be filled in afterwards.
std::string npy_header_for(const NpyArray& array);

// An array in Fortran order has no whole puzzle until its end. One up to this size is waited for, and a
// larger one must come in slices.
constexpr std::size_t kLargestFortranArray = 16 * kMebibyte;

}  // namespace platemaze::internal
