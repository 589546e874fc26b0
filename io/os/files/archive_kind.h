#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace platemaze::internal {

enum class ArchiveKind { kZip, kSevenZip, kRar, kTar, kCompressedTar };

// The name without its ending, such as .zip or .tar.gz, if it is an archive's.
std::optional<std::string> archive_stem(const std::string& name);

// By its first bytes. An archive that stores others also has their marks, further in.
std::optional<ArchiveKind> kind_of_archive(const std::filesystem::path& file);

// libarchive takes the end of the file for the end of a tar, and the index of an inner zip for that of a zip
// which is cut short after it. So this looks for the archive's own end, and throws BadInput if it is not
// there.
void demand_whole(const std::filesystem::path& file, ArchiveKind kind);

}  // namespace platemaze::internal
