#pragma once

#include "io/os/files/archive.h"

namespace platemaze::internal {

// Opens what people handed in, and turns their files' names into UTF-8.
class Unpacking {
 public:
  // The encoding is the one that the user named, if any.
  explicit Unpacking(std::optional<std::string> encoding) : encoding_(std::move(encoding)) {}

  // As `unpack` does.
  std::vector<RefusedEntry> open(const std::filesystem::path& archive, const std::filesystem::path& folder,
                                 ArchiveRoom& room);

  // A path on disk, printable.
  std::string shown(const std::filesystem::path& path);

 private:
  void convert(std::span<std::string> names);

  std::optional<std::string> encoding_;
  bool has_told_ = false;
};

}  // namespace platemaze::internal
