#include "io/os/files/archive_kind.h"

#include <algorithm>
#include <array>

#include "io/os/files/input_file.h"
#include "io/text/errors.h"
#include "io/text/unicode.h"

namespace platemaze::internal {
namespace {

constexpr std::size_t kTarBlock = 512;

std::uint64_t little_endian(std::string_view bytes) {
  std::uint64_t number = 0;
  for (std::size_t i = bytes.size(); i-- > 0;) number = number << 8 | static_cast<unsigned char>(bytes[i]);
  return number;
}

// A zip's last record says where its index is, or else the one before says where a longer record is. Either
// must end just where that record starts.
bool ends_a_zip(std::string_view tail, std::uint64_t tail_offset) {
  constexpr std::size_t kEndSize = 22;
  constexpr std::size_t kLocatorSize = 20;
  constexpr std::size_t kLongEndSize = 56;
  const std::size_t end = tail.rfind("PK\5\6");
  if (end == std::string_view::npos || tail.size() - end < kEndSize) return false;
  if (end >= kLocatorSize && tail.substr(end - kLocatorSize).starts_with("PK\6\7"))
    return little_endian(tail.substr(end - kLocatorSize + 8, 8)) + kLongEndSize + kLocatorSize ==
           tail_offset + end;
  return little_endian(tail.substr(end + 12, 4)) + little_endian(tail.substr(end + 16, 4)) ==
         tail_offset + end;
}

}  // namespace

std::optional<std::string> archive_stem(const std::string& name) {
  const std::string lower = lower_cased(name);
  for (const std::string_view ending : {".zip", ".7z", ".rar", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tbz2",
                                        ".tbz", ".tb2", ".tar.xz", ".txz", ".tar.zst", ".tzst"}) {
    if (lower.ends_with(ending)) return name.substr(0, name.size() - ending.size());
  }
  return std::nullopt;
}

std::optional<ArchiveKind> kind_of_archive(const std::filesystem::path& file) {
  using enum ArchiveKind;
  constexpr std::size_t kTarMarkAt = 257;
  constexpr auto kMarks =
      std::to_array<std::pair<std::string_view, ArchiveKind>>({{"PK\3\4", kZip},
                                                               {"PK\5\6", kZip},
                                                               {"PK00", kZip},
                                                               {"PK\7\b", kZip},
                                                               {"7z\xBC\xAF", kSevenZip},
                                                               {"Rar!\x1A", kRar},
                                                               {"\x1F\x8B", kCompressedTar},
                                                               {"BZh", kCompressedTar},
                                                               {"\xFD"
                                                                "7zXZ",
                                                                kCompressedTar},
                                                               {"\x28\xB5\x2F\xFD", kCompressedTar}});
  const std::string start = is_readable_file(file) ? read_start_of(file, kTarBlock) : "";
  for (const auto& [mark, kind] : kMarks) {
    if (start.starts_with(mark)) return kind;
  }
  return start.size() == kTarBlock && start.substr(kTarMarkAt).starts_with("ustar") ? std::optional(kTar)
                                                                                    : std::nullopt;
}

void demand_whole(const std::filesystem::path& file, ArchiveKind kind) {
  constexpr std::uint64_t kLongestZipEnd = (1 << 16) + 100;
  const InputFile input(file);
  const std::uint64_t size = input.size().value_or(0);
  const std::uint64_t offset = size - std::min(size, kind == ArchiveKind::kZip ? kLongestZipEnd : kTarBlock);
  ReadBuffer buffer;
  const std::string_view tail = input.read_at(offset, size - offset, buffer);
  if ((kind == ArchiveKind::kZip && !ends_a_zip(tail, offset)) ||
      (kind == ArchiveKind::kTar && tail.find_first_not_of('\0') != std::string_view::npos))
    throw BadInput("it is cut short or damaged");
}

}  // namespace platemaze::internal
