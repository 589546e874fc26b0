#include "io/stream/other_formats.h"

#include <fmt/format.h>

#include <array>

#include "io/text/errors.h"

namespace platemaze::internal {
namespace {

struct OtherFormat {
  std::string_view magic;  // in which ? is any byte
  std::string_view name;
  std::string_view way_in;
};

constexpr auto kOtherFormats = std::to_array<OtherFormat>({
    {"PK\3\4", "a zip archive, as .npz and .xlsx files also are",
     "unzip it, or save the puzzles as .npy or CSV"},
    {"\xFD"
     "7zXZ",
     "xz data", "pipe it through `xz -dc`"},
    {"BZh?1AY&SY", "bzip2 data", "pipe it through `bzip2 -dc`"},
    {"\4\"M\x18", "lz4 data", "pipe it through `lz4 -dc`"},
    {"7z\xBC\xAF", "a 7z archive", "unpack it"},
    {"Rar!\x1A", "a rar archive", "unpack it"},
    {"PAR1\x15", "a Parquet table", "save it as CSV"},
    {"\x89HDF", "HDF5 data", "save the array as .npy"},
    {"\xD0\xCF\x11\xE0", "an old Excel or Word file", "save it as CSV or text"},
});

// It looks no further than it must, as a live peer may have sent no more.
bool starts_with(Lookahead& bytes, std::string_view magic) {
  for (std::size_t i = 0; i < magic.size(); ++i) {
    const std::string_view start = bytes.peek(i + 1);
    if (start.size() == i || (start[i] != magic[i] && magic[i] != '?')) return false;
  }
  return true;
}

}  // namespace

void refuse_other_data(Lookahead& bytes) {
  for (const OtherFormat& format : kOtherFormats) {
    if (starts_with(bytes, format.magic))
      throw BadInput(fmt::format("this is {}; {}", format.name, format.way_in));
  }
}

}  // namespace platemaze::internal
