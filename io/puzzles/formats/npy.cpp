#include "io/puzzles/formats/npy.h"

#include <fmt/format.h>

#include <algorithm>

#include "io/base/text/errors.h"
#include "io/base/text/escaping.h"
#include "io/base/text/numbers.h"
#include "io/puzzles/formats/cell_array.h"
#include "io/puzzles/formats/format.h"
#include "io/puzzles/formats/row_texts.h"

namespace platemaze::internal {
namespace {

constexpr std::size_t kVersionAt = kNpyMagic.size();
constexpr std::size_t kSizeAt = kVersionAt + 2;
constexpr std::size_t kLargestHeader = 1 << 16;

std::size_t size_field_bytes(std::string_view header) { return header[kVersionAt] == 1 ? 2 : 4; }

// The header is a Python dictionary. This is the text from one of its values on.
std::string_view value_of(std::string_view dictionary, std::string_view key) {
  for (const char quote : {'\'', '"'}) {
    const std::string quoted = quote + std::string(key) + quote;
    const std::size_t at = dictionary.find(quoted);
    const std::string_view rest =
        at == std::string_view::npos ? "" : trimmed(dictionary.substr(at + quoted.size()));
    if (rest.starts_with(':') && at == dictionary.rfind(quoted)) return trimmed(rest.substr(1));
  }
  throw BadInput(fmt::format("the .npy header has no '{}'", key));
}

void set_type(NpyHeader& array, std::string_view value) {
  if (!value.starts_with('\'') && !value.starts_with('"'))
    throw BadInput("the array's elements are records; save the cells alone");
  array.type = value.substr(1, value.find(value[0], 1) - 1);
  if (array.type.find('O') == 1)
    throw BadInput(
        "the array holds pickled objects, which are never opened; save it with a type such as uint8");
  constexpr std::array<std::string_view, 12> kTypes = {"b1", "i1", "u1", "i2", "u2", "i4",
                                                       "u4", "i8", "u8", "f2", "f4", "f8"};
  if (array.type.find_first_of("<>|=") != 0 || std::ranges::count(kTypes, array.type.substr(1)) == 0) {
    throw BadInput(
        fmt::format("the array's type is '{}', but cells are booleans, integers or floats of up to 64 bits",
                    printable(array.type, 20)));
  }
}

// The shape stays empty if it cannot be read.
void set_shape(NpyHeader& array, std::string_view value) {
  const std::string_view shape = value.substr(0, value.find(')') + 1);
  array.shape_text = printable(shape, 60);
  if (!shape.starts_with('(')) return;
  for (std::string_view rest = shape.substr(1); !(rest = trimmed(rest)).empty() && rest != ")";) {
    const std::size_t end = rest.find_first_of(",)");
    std::string_view digits = trimmed(rest.substr(0, end));
    if (digits.ends_with('L')) digits.remove_suffix(1);  // from Python 2
    const auto size = parse_number<std::uint64_t>(digits);
    if (!size || *size > UINT64_MAX / (kCubeCells * sizeof(double))) return array.shape.clear();
    array.shape.push_back(*size);
    rest.remove_prefix(end + 1);
  }
}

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

// The array describes just this part.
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

// Cuts arrays, of which several may be joined, into whole puzzles.
class NpySplitter final : public BinarySplitter {
 public:
  std::size_t split_by_headers(Peek peek, std::size_t available, bool is_all, std::size_t enough,
                               Chunk& chunk) override {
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
  Skipped skip(Peek peek, std::size_t file_size, std::uint64_t most) override {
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

 private:
  std::size_t take_header(Peek peek, std::size_t offset) {
    const auto size = npy_header_size(peek(offset, kEnoughForNpyHeaderSize));
    if (!size || peek(offset, *size).size() < *size) return 0;
    left_ = parse_npy_header(peek(offset, *size));
    return *size;
  }

  std::size_t take_puzzles(std::size_t begin, std::size_t available, std::size_t enough, Chunk& chunk) {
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

  NpyArray left_;  // what is still to come of the present array
};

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

std::optional<std::size_t> npy_header_size(std::string_view bytes) {
  if (!kNpyMagic.starts_with(bytes.substr(0, kNpyMagic.size())))
    throw BadInput("expected the start of a .npy array, and found other data");
  if (bytes.size() < kSizeAt + 4) return std::nullopt;
  if (bytes[kVersionAt] < 1 || bytes[kVersionAt] > 3) throw BadInput("the .npy version is not 1, 2 or 3");
  std::size_t size = 0;
  for (std::size_t i = size_field_bytes(bytes); i > 0; --i)
    size = size << 8 | static_cast<unsigned char>(bytes[kSizeAt + i - 1]);
  if (size > kLargestHeader) throw BadInput("the .npy header is far too long");
  return kSizeAt + size_field_bytes(bytes) + size;
}

NpyHeader parse_any_npy_header(std::string_view header) {
  const std::string_view dictionary = header.substr(kSizeAt + size_field_bytes(header));
  NpyHeader array;
  set_type(array, value_of(dictionary, "descr"));
  set_shape(array, value_of(dictionary, "shape"));
  const std::string_view order = value_of(dictionary, "fortran_order");
  array.is_fortran_order = order.starts_with("True");
  if (!array.is_fortran_order && !order.starts_with("False"))
    throw BadInput("the .npy header's fortran_order is neither True nor False");
  return array;
}

// The last dimensions make a puzzle. One more before them counts the puzzles.
NpyArray parse_npy_header(std::string_view header) {
  NpyHeader parsed = parse_any_npy_header(header);
  NpyArray array = {parsed.type, static_cast<std::size_t>(parsed.type[2] - '0'), parsed.is_fortran_order};
  std::vector<std::uint64_t>& sizes = parsed.shape;
  std::uint64_t cells = 1;
  for (; cells < kCubeCells && !sizes.empty() && sizes.back() > 0; sizes.pop_back()) {
    cells *= sizes.back();
    array.puzzle_shape.insert(array.puzzle_shape.begin(), static_cast<int>(sizes.back()));
  }
  if (cells != kCubeCells || sizes.size() > 1 || array.puzzle_shape.size() > 4) {
    throw BadInput(fmt::format(
        "the array's shape is {}, but puzzles are (n, 5, 5, 5) or (n, 125), and one is (5, 5, 5) or (125,)",
        parsed.shape_text));
  }
  array.puzzles = sizes.empty() ? 1 : sizes[0];
  return array;
}

std::string npy_header_for(const NpyArray& array) {
  constexpr std::size_t kHeaderSize = 128;
  constexpr std::size_t kDictionarySize = kHeaderSize - kSizeAt - 2;
  std::string shape = std::to_string(array.puzzles);
  for (const int size : array.puzzle_shape) shape += fmt::format(", {}", size);
  if (array.puzzle_shape.empty()) shape += ',';
  const std::string dictionary = fmt::format("{{'descr': '{}', 'fortran_order': {}, 'shape': ({}), }}",
                                             array.type, array.is_fortran_order ? "True" : "False", shape);
  return std::string(kNpyMagic) + std::string{1, 0, kDictionarySize, 0} +
         fmt::format("{:{}}\n", dictionary, kDictionarySize - 1);
}

}  // namespace platemaze::internal
