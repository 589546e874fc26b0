#pragma once

#include <algorithm>
#include <filesystem>

namespace platemaze::internal {

// Makes a path absolute, with no links or dots in it. It is empty if there is no such file.
inline std::filesystem::path real_path(const std::filesystem::path& path) {
  std::error_code missing;
  return std::filesystem::canonical(path, missing);
}

// Whether the path is that folder or lies below it, going by their names alone. Nothing is within no folder.
inline bool is_within(const std::filesystem::path& path, const std::filesystem::path& folder) {
  return !folder.empty() &&
         std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

}  // namespace platemaze::internal
