#include "io/class/unpacking.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "io/os/files/input_file.h"
#include "io/os/process/signals.h"
#include "io/os/terminal/terminal.h"
#include "io/stream/compression.h"
#include "io/text/encoding.h"
#include "io/text/errors.h"
#include "io/text/escaping.h"

namespace platemaze::internal {
namespace {

// Not with a backslash, which parts a path. The second byte of a character may be one too.
std::string escaped_bytes(std::string_view& rest) {
  const std::size_t size = rest.substr(1).starts_with('\\') ? 2 : 1;
  std::string text;
  for (const unsigned char byte : rest.substr(0, size)) text += fmt::format("%{:02X}", byte);
  rest.remove_prefix(size);
  return text;
}

// libarchive looks neither at gzip's checksum, nor for the zeros that end a tar.
void check_gzip(const std::filesystem::path& archive, ArchiveRoom room) {
  constexpr std::int64_t kMostForAHeader = 4096;
  auto file = std::make_unique<Lookahead>(std::make_unique<InputFile>(archive));
  if (compression_of_data(file->peek(4)) != Compression::kGzip) return;
  const auto bytes = decompress(std::move(file), Compression::kGzip, 0);
  std::vector<char> buffer(1 << 16);
  constexpr std::size_t kZerosAtTheEnd = 512;
  std::size_t zeros = 0;
  room.bytes += room.entries * kMostForAHeader;
  while (const std::size_t size = *bytes->read(buffer, Wait::kForever)) {
    throw_if_interrupted();
    const std::size_t last = std::string_view(buffer.data(), size).find_last_not_of('\0');
    zeros = last == std::string_view::npos ? zeros + size : size - 1 - last;
    if ((room.bytes -= static_cast<std::int64_t>(size)) < 0)
      throw BadInput("it unpacks to more than the limit");
  }
  if (zeros < kZerosAtTheEnd) throw BadInput("it is cut short or damaged");
}

}  // namespace

std::vector<RefusedEntry> Unpacking::open(const std::filesystem::path& archive,
                                          const std::filesystem::path& folder, ArchiveRoom& room) {
  check_gzip(archive, room);
  return unpack(archive, folder, room, [this](std::span<std::string> names) { convert(names); });
}

std::string Unpacking::shown(const std::filesystem::path& path) {
  std::filesystem::path whole;
  for (std::string name : path) {
    if (!is_utf8(name)) convert({&name, 1});
    whole /= name;
  }
  return printable(as_typed(whole.native()));
}

// macOS writes UTF-8 without marking it, and many bytes in a row are seldom that by chance. Any other
// code page would be a guess, which could give a person's mark to another name.
void Unpacking::convert(std::span<std::string> names) {
  if (names.empty()) return;
  const bool are_utf8 = std::ranges::all_of(names, is_utf8);
  for (std::string& name : names)
    name = converted(name, encoding_.value_or(are_utf8 ? "UTF-8" : "ASCII"), escaped_bytes);
  if (encoding_ || std::exchange(has_told_, true)) return;
  tell_user(
      fmt::format("some names do not say what their encoding is, so they are {}, as in {}; for a code page, "
                  "give --encoding, such as --encoding CP949 for Korean Windows",
                  are_utf8 ? "read as UTF-8" : "escaped", printable(names[0])));
}

}  // namespace platemaze::internal
