#include "io/puzzles/formats/cell_array.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <numeric>

namespace platemaze::internal {
namespace {

// Every type has one pattern of bits for 1, and 0 has none set but perhaps a float's sign.
template <class Bits>
struct CellBits {
  Bits one = 1;
  Bits sign = 0;
  bool is_boolean;  // and so true if it is anything but 0

  explicit CellBits(std::string_view type) : is_boolean(type[1] == 'b') {
    if (type[1] == 'f') {
      one = static_cast<Bits>(sizeof(Bits) == 2   ? 0x3C00
                              : sizeof(Bits) == 4 ? 0x3F800000
                                                  : 0x3FF0000000000000);
      sign = static_cast<Bits>(Bits{1} << (8 * sizeof(Bits) - 1));
    }
    if (type[0] != '>') return;
    for (Bits* bits : {&one, &sign})
      std::reverse(reinterpret_cast<char*>(bits), reinterpret_cast<char*>(bits + 1));
  }

  Bits at(const char* place) const {
    Bits bits;
    std::memcpy(&bits, place, sizeof bits);
    return is_boolean && bits != 0 ? one : bits;
  }
  [[nodiscard]] bool is_cell(Bits bits) const { return (bits == one) | ((bits | sign) == sign); }
};

}  // namespace

CellArray::CellArray(const char* start, std::string_view type, std::size_t puzzles,
                     std::ptrdiff_t puzzle_step, std::span<const int> shape,
                     std::span<const std::ptrdiff_t> strides)
    : start_(start), type_(type), puzzles_(puzzles), puzzle_step_(puzzle_step) {
  int known = 1;
  for (std::size_t axis = shape.size(); axis-- > 0; known *= shape[axis]) {
    for (int cell = known; cell < known * shape[axis]; ++cell)
      offsets_[cell] = offsets_[cell - known] + strides[axis];
  }
}

template <class Visit>
auto CellArray::with_cell_bits(Visit visit) const {
  if (type_[2] == '1') return visit(CellBits<std::uint8_t>(type_));
  if (type_[2] == '2') return visit(CellBits<std::uint16_t>(type_));
  return type_[2] == '4' ? visit(CellBits<std::uint32_t>(type_)) : visit(CellBits<std::uint64_t>(type_));
}

std::size_t CellArray::read_plain_bytes(std::size_t first, std::size_t most, Plate* plates,
                                        const Kernel& kernel) const {
  std::array<std::size_t, kCubeCells> in_order{};
  std::iota(in_order.begin(), in_order.end(), 0);
  if (type_[2] != '1' || puzzle_step_ != kCubeCells ||
      std::memcmp(in_order.data(), offsets_.data(), sizeof in_order) != 0)
    return 0;
  TextPattern pattern;
  pattern.learn(std::string(kCubeCells, 0), in_order);
  return kernel.match_text({start_of(first), (puzzles_ - first) * kCubeCells}, pattern, most, plates);
}

std::size_t CellArray::read(std::size_t first, std::size_t most, Plate* plates, const Kernel* kernel) const {
  std::size_t count = kernel != nullptr && most > 1 ? read_plain_bytes(first, most, plates, *kernel) : 0;
  return with_cell_bits([&](const auto cells) {
    for (; count < most; ++count) {
      const char* const start = start_of(first + count);
      bool is_sound = true;
      for (int plate = 0; plate < kSide; ++plate) {
        std::uint32_t open = 0;
#pragma GCC unroll 25
        for (int cell = 0; cell < kPlateCells; ++cell) {
          const auto bits = cells.at(start + offsets_[plate * kPlateCells + cell]);
          open |= std::uint32_t{bits == cells.one} << cell;
          is_sound &= cells.is_cell(bits);
        }
        plates[count * kSide + plate] = plate_from_dense(open);
      }
      if (!is_sound) break;
    }
    return count;
  });
}

std::string CellArray::flaw_in(std::size_t puzzle) const {
  const int cell = with_cell_bits([&](const auto cells) {
    int index = 0;
    while (index + 1 < kCubeCells && cells.is_cell(cells.at(start_of(puzzle) + offsets_[index]))) ++index;
    return index;
  });
  return fmt::format("the cell at plate {}, row {}, column {} is not 0 or 1", cell / kPlateCells,
                     cell / kSide % kSide, cell % kSide);
}

}  // namespace platemaze::internal
