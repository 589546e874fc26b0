#include "io/stream/other_formats.h"

#include <fmt/format.h>

#include <array>

#include "io/text/errors.h"
#include "io/text/escaping.h"
#include "io/text/prose.h"
#include "io/text/unicode.h"

namespace platemaze::internal {
namespace {

struct OtherFormat {
  std::string_view magic;  // in which ? is any byte
  std::string_view endings;
  std::string_view name;
  std::string_view way_in;
};

constexpr auto kOtherFormats = std::to_array<OtherFormat>({
    {"PK\3\4", ".zip .npz .xlsx .ods", "a zip archive, as .npz and .xlsx files also are",
     "unzip it, or save the puzzles as .npy or CSV"},
    {"\xFD"
     "7zXZ",
     ".xz .txz .lzma", "xz data", "pipe it through `xz -dc`"},
    {"BZh?1AY&SY", ".bz2 .tbz2", "bzip2 data", "pipe it through `bzip2 -dc`"},
    {"\4\"M\x18", ".lz4", "lz4 data", "pipe it through `lz4 -dc`"},
    {"7z\xBC\xAF", ".7z", "a 7z archive", "unpack it"},
    {"Rar!\x1A", ".rar", "a rar archive", "unpack it"},
    {"PAR1\x15", ".parquet", "a Parquet table", "save it as CSV"},
    {"\x89HDF", ".h5 .hdf5", "HDF5 data", "save the array as .npy"},
    {"\xD0\xCF\x11\xE0", ".xls", "an old Excel or Word file", "save it as CSV or text"},
    {"", ".tar .tgz .gzip .zstd .br .lz", "", ""},
});

// It looks no further than it must, as a live peer may have sent no more.
bool starts_with(Lookahead& bytes, std::string_view magic) {
  for (std::size_t i = 0; i < magic.size(); ++i) {
    const std::string_view start = bytes.peek(i + 1);
    if (start.size() == i || (start[i] != magic[i] && magic[i] != '?')) return false;
  }
  return !magic.empty();
}

}  // namespace

void refuse_other_data(Lookahead& bytes) {
  for (const OtherFormat& format : kOtherFormats) {
    if (starts_with(bytes, format.magic))
      throw BadInput(fmt::format("this is {}; {}", format.name, format.way_in));
  }
}

void refuse_other_name(const std::string& path) {
  const std::string lower = lower_cased(path);
  for (const OtherFormat& format : kOtherFormats) {
    for (std::string_view rest = format.endings, ending; !(ending = take_word(rest)).empty();) {
      if (lower.ends_with(ending))
        throw BadInput(fmt::format("{}: platemaze cannot write a {} file; it compresses to .gz or .zst",
                                   printable(path), ending));
    }
  }
}

}  // namespace platemaze::internal
