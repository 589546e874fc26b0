#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace platemaze::internal {

// The name without its ending, such as .zip or .tar.gz, if it is an archive's.
std::optional<std::string> archive_stem(const std::string& name);

// What may still be unpacked. Unpacking uses it up.
struct ArchiveRoom {
  std::int64_t bytes;
  std::int64_t entries;
};

struct RefusedEntry {
  std::string name;  // as in the archive, in UTF-8
  std::string reason;
};

// Unpacks a zip, tar, 7z or rar archive into a new folder, and never writes outside it. A symbolic link
// becomes one that leads nowhere. Returns the entries that were left out. Throws BadInput if the archive
// cannot be gone through or is too large, and SystemError.
std::vector<RefusedEntry> unpack(const std::filesystem::path& archive, const std::filesystem::path& folder,
                                 ArchiveRoom& room);

}  // namespace platemaze::internal
