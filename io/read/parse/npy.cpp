#include "io/read/parse/npy.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "io/text/errors.h"

namespace platemaze::internal {
namespace {

// For each cell, its place among a puzzle's cells in the array's memory order.
std::array<std::size_t, kCubeCells> places_of_cells(const NpyArray& array) {
  std::array<std::size_t, kCubeCells> places{};
  for (int cell = 0; cell < kCubeCells; ++cell) {
    // Fortran order takes the digits of the cell's number the other way round.
    int rest = cell;
    for (auto size = array.puzzle_shape.rbegin(); size != array.puzzle_shape.rend(); rest /= *size++)
      places[cell] = places[cell] * *size + rest % *size;
    if (!array.is_fortran_order) places[cell] = cell;
  }
  return places;
}

// Every type has one pattern of bits for 1, and 0 has none set but perhaps a float's sign.
template <class Bits>
struct CellBits {
  Bits one = 1;
  Bits sign = 0;

  explicit CellBits(std::string_view type) {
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

  [[nodiscard]] bool is_cell(Bits bits) const { return bits == one || (bits | sign) == sign; }
};

template <class Bits>
void scan_cells(std::string_view bytes, const NpyArray& array, Tokens& tokens) {
  const CellBits<Bits> cell_bits(array.type);
  const auto places = places_of_cells(array);
  const std::size_t cell_step = array.is_fortran_order ? array.puzzles : 1;
  const std::size_t puzzle_step = array.is_fortran_order ? 1 : kCubeCells;
  for (std::size_t puzzle = 0; puzzle < array.puzzles; ++puzzle, ++tokens.line) {
    const auto bits_of = [&](int cell) {
      Bits bits;
      std::memcpy(&bits, &bytes[(puzzle * puzzle_step + places[cell] * cell_step) * sizeof bits],
                  sizeof bits);
      return bits;
    };
    Row* rows = tokens.room_for(kPuzzleRows);
    bool is_sound = true;
    for (int row = 0; row < kPuzzleRows; ++row) {
      unsigned open = 0;
      for (int column = 0; column < kSide; ++column) {
        const Bits bits = bits_of(row * kSide + column);
        open |= unsigned{bits == cell_bits.one} << column;
        is_sound &= cell_bits.is_cell(bits);
      }
      rows[row] = static_cast<Row>(open);
    }
    if (is_sound) {
      tokens.add_rows(kPuzzleRows, kWholePuzzle);
      continue;
    }
    int cell = 0;
    while (cell_bits.is_cell(bits_of(cell))) ++cell;
    tokens.add_spoilt_puzzle(fmt::format("the cell at plate {}, row {}, column {} is not 0 or 1",
                                         cell / kPlateCells, cell / kSide % kSide, cell % kSide));
  }
}

}  // namespace

std::size_t NpySplitter::take_header(std::string_view rest) {
  const auto size = npy_header_size(rest);
  if (!size || rest.size() < *size) return 0;
  left_ = parse_npy_header(rest.substr(0, *size));
  return *size;
}

std::size_t NpySplitter::take_puzzles(std::size_t begin, std::size_t available, Chunk& chunk) {
  const std::uint64_t count = std::min<std::uint64_t>(left_.puzzles, available / left_.puzzle_size());
  const bool is_unfinished = left_.is_fortran_order && count < left_.puzzles;
  if (is_unfinished && left_.puzzles * left_.puzzle_size() > kLargestFortranArray) {
    throw BadInput(fmt::format(
        "the data is cut short, or an array in Fortran order that is over {} MiB is joined to another",
        kLargestFortranArray / kMebibyte));
  }
  if (count == 0 || is_unfinished) return 0;
  chunk.pieces.push_back(
      {Chunk::Piece::kArrayPart, begin, begin + count * left_.puzzle_size(), chunk.arrays.size()});
  chunk.arrays.emplace_back(left_).puzzles = count;
  left_.puzzles -= count;
  return count * left_.puzzle_size();
}

std::size_t NpySplitter::split(std::string_view pending, bool is_all, Chunk& chunk) {
  std::size_t taken = 0;
  try {
    while (const std::size_t size = left_.puzzles == 0 ? take_header(pending.substr(taken))
                                                       : take_puzzles(taken, pending.size() - taken, chunk))
      taken += size;
    if (is_all && (left_.puzzles > 0 || taken < pending.size())) throw BadInput("the .npy data is cut short");
  } catch (const BadInput& error) {
    chunk.broken = error.what();
  }
  return taken;
}

void scan_array_part(std::string_view bytes, const NpyArray& array, Tokens& tokens) {
  if (array.cell_size == 1) return scan_cells<std::uint8_t>(bytes, array, tokens);
  if (array.cell_size == 2) return scan_cells<std::uint16_t>(bytes, array, tokens);
  array.cell_size == 4 ? scan_cells<std::uint32_t>(bytes, array, tokens)
                       : scan_cells<std::uint64_t>(bytes, array, tokens);
}

}  // namespace platemaze::internal
