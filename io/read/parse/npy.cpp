#include "io/read/parse/npy.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <numeric>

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
    std::array<Row, kPuzzleRows> rows{};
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
      tokens.add_rows(rows, kWholePuzzle);
      continue;
    }
    int cell = 0;
    while (cell_bits.is_cell(bits_of(cell))) ++cell;
    tokens.add_spoilt_puzzle(fmt::format("the cell at plate {}, row {}, column {} is not 0 or 1",
                                         cell / kPlateCells, cell / kSide % kSide, cell % kSide));
  }
}

// Takes sound puzzles that have a byte for each cell, in order. Gives how many.
std::size_t scan_plain_bytes(std::string_view& bytes, Tokens& tokens, const Kernel& kernel) {
  std::array<std::size_t, kCubeCells> offsets{};
  std::iota(offsets.begin(), offsets.end(), 0);
  TextPattern pattern;
  pattern.learn(std::string(kCubeCells, 0), offsets);
  const std::size_t count =
      kernel.match_text(bytes, pattern, SIZE_MAX, tokens.room_for(bytes.size() / kPlateCells));
  if (count > 0) tokens.add_plates(count * kSide, kWholePuzzle);
  tokens.line += count;
  bytes.remove_prefix(count * kCubeCells);
  return count;
}

}  // namespace

std::size_t NpySplitter::take_header(Peek peek, std::size_t offset) {
  const auto size = npy_header_size(peek(offset, kEnoughForNpyHeaderSize));
  if (!size || peek(offset, *size).size() < *size) return 0;
  left_ = parse_npy_header(peek(offset, *size));
  return *size;
}

std::size_t NpySplitter::take_puzzles(std::size_t begin, std::size_t available, std::size_t enough,
                                      Chunk& chunk) {
  if (!left_.is_fortran_order) available = std::min(available, std::max(enough, left_.puzzle_size()));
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

std::size_t NpySplitter::split_by_headers(Peek peek, std::size_t available, bool is_all, std::size_t enough,
                                          Chunk& chunk) {
  std::size_t taken = 0;
  try {
    while (const std::size_t size = left_.puzzles == 0
                                        ? take_header(peek, taken)
                                        : take_puzzles(taken, available - taken, enough, chunk)) {
      taken += size;
      if (2 * taken >= enough && taken < available) return taken;
    }
    if (is_all && (left_.puzzles > 0 || taken < available)) throw BadInput("the .npy data is cut short");
  } catch (const BadInput& error) {
    chunk.broken = error.what();
  }
  return taken;
}

// Only within the first array, as few files have more.
BinarySplitter::Skipped NpySplitter::skip(Peek peek, std::size_t file_size, std::uint64_t most) {
  NpySplitter next;
  std::size_t header = 0;
  try {
    header = next.take_header(peek, 0);
  } catch (const BadInput&) {
    return {};
  }
  NpyArray& array = next.left_;
  if (header == 0 || array.is_fortran_order || array.puzzles > (file_size - header) / array.puzzle_size())
    return {};
  const std::uint64_t count = std::min(most, array.puzzles);
  array.puzzles -= count;
  left_ = array;
  return {header + count * array.puzzle_size(), count};
}

void scan_array_part(std::string_view bytes, const NpyArray& array, Tokens& tokens,
                     const ScanOptions& options) {
  if (array.cell_size == 1 && !array.is_fortran_order && options.fast_paths) {
    NpyArray rest = array;
    rest.puzzles -= scan_plain_bytes(bytes, tokens, *options.kernel);
    return scan_cells<std::uint8_t>(bytes, rest, tokens);
  }
  if (array.cell_size == 1) return scan_cells<std::uint8_t>(bytes, array, tokens);
  if (array.cell_size == 2) return scan_cells<std::uint16_t>(bytes, array, tokens);
  array.cell_size == 4 ? scan_cells<std::uint32_t>(bytes, array, tokens)
                       : scan_cells<std::uint64_t>(bytes, array, tokens);
}

}  // namespace platemaze::internal
