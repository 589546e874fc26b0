#include "io/formats/npy/npy_header.h"

#include <fmt/format.h>

#include <algorithm>

#include "io/text/errors.h"
#include "io/text/escaping.h"
#include "io/text/numbers.h"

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

}  // namespace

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
