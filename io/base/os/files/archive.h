#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/core/function_ref.h"

namespace platemaze::internal {

enum class ArchiveKind { kZip, kSevenZip, kRar, kTar, kCompressedTar };

// The name without its ending, such as .zip or .tar.gz, if it is an archive's.
std::optional<std::string> archive_stem(const std::string& name);

// The file's first bytes decide. An archive that stores others also has their marks, further in.
std::optional<ArchiveKind> kind_of_archive(const std::filesystem::path& file);

// What may still be unpacked. Unpacking uses it up.
struct ArchiveBudget {
  std::int64_t bytes;
  std::int64_t entries;
};

struct RefusedEntry {
  std::string name;  // as in the archive, in UTF-8
  std::string reason;
};

// Turns the names of an archive's entries that are not marked as UTF-8 into that. It gets them all at once.
using ConvertNames = FunctionRef<void(std::span<std::string> names)>;

// Unpacks a zip, tar, 7z or rar archive into a new folder, and never writes outside it. A symbolic link
// becomes one that leads nowhere. Returns the entries that were left out. Throws BadInput if the archive
// cannot be gone through or is too large, and SystemError.
std::vector<RefusedEntry> unpack(const std::filesystem::path& archive, const std::filesystem::path& folder,
                                 ArchiveBudget& budget, ConvertNames convert);

}  // namespace platemaze::internal
