#include "io/formats/npy/npy.h"

#include <fmt/format.h>

#include <algorithm>

#include "io/formats/format.h"
#include "io/formats/npy/cell_array.h"
#include "io/formats/row_texts.h"
#include "io/text/errors.h"

namespace platemaze::internal {
namespace {

CellArray cells_in(std::string_view bytes, const NpyArray& array) {
  // In Fortran order the first index changes fastest, and that is the puzzle's.
  std::vector<std::ptrdiff_t> strides(array.puzzle_shape.size());
  auto stride = static_cast<std::ptrdiff_t>(array.cell_size * (array.is_fortran_order ? array.puzzles : 1));
  for (std::size_t i = 0; i < strides.size(); ++i) {
    const std::size_t axis = array.is_fortran_order ? i : strides.size() - 1 - i;
    strides[axis] = stride;
    stride *= array.puzzle_shape[axis];
  }
  const std::size_t step = array.is_fortran_order ? array.cell_size : array.puzzle_size();
  return {bytes.data(),       array.type, array.puzzles, static_cast<std::ptrdiff_t>(step),
          array.puzzle_shape, strides};
}

void append_cell_bytes(std::string& out, const Puzzle& puzzle, Claim /*answer*/) {
  static constexpr RowTexts kRows("#####", 0);
  kRows.append(out, puzzle.plates);
}

std::string header_for_bytes(std::uint64_t puzzles) {
  return npy_header_for({.type = "|u1", .puzzles = puzzles, .puzzle_shape = {kSide, kSide, kSide}});
}

// The header is a block of its own.
void scan_cell_bytes(std::string_view bytes, Tokens& tokens, const ReadOptions& options) {
  if (!bytes.starts_with(kNpyMagic))
    scan_array_part(bytes,
                    {.type = "|u1", .puzzles = bytes.size() / kCubeCells, .puzzle_shape = {kCubeCells}},
                    tokens, options);
}

}  // namespace

constexpr Format kNpyFormat = {.name = "npy",

                               .magic = kNpyMagic,
                               .make_splitter = make_splitter_of<NpySplitter>,
                               .largest_range = 256 << 10,
                               .append = append_cell_bytes,
                               .holds_answers = false,
                               .scan_block = scan_cell_bytes,
                               .header_for = header_for_bytes};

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
  NpyArray part = left_;
  part.puzzles = count;
  const auto scan = [part](std::string_view bytes, Tokens& tokens, const ReadOptions& options) {
    scan_array_part(bytes, part, tokens, options);
  };
  chunk.pieces.push_back({scan, begin, begin + count * left_.puzzle_size()});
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
                     const ReadOptions& options) {
  const CellArray cells = cells_in(bytes, array);
  for (std::size_t done = 0; done < array.puzzles;) {
    const std::size_t most = array.puzzles - done;
    const std::size_t count =
        cells.read(done, most, tokens.room_for(most * kSide), options.fast_paths ? options.kernel : nullptr);
    if (count > 0) tokens.add_plates(count * kSide, kWholePuzzle);
    tokens.line += count;
    if ((done += count) == array.puzzles) return;
    tokens.add_damaged(kPuzzleRows, cells.flaw_in(done++));
    ++tokens.line;
  }
}

}  // namespace platemaze::internal
