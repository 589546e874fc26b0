#pragma once

#include <filesystem>
#include <string_view>

namespace platemaze::internal {

// A private folder that goes, with all that is in it, when this does.
class ScratchFolder {
 public:
  explicit ScratchFolder(const std::filesystem::path& parent = std::filesystem::temp_directory_path());
  ScratchFolder(const ScratchFolder&) = delete;
  ~ScratchFolder();

  // Removes one that a killed run left in a folder, if nothing else is there.
  static void remove_if_alone_in(const std::filesystem::path& parent);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  // Makes any folders on the way, and returns the file's full path.
  std::filesystem::path write(const std::filesystem::path& relative, std::string_view contents) const;

 private:
  std::filesystem::path path_;
};

}  // namespace platemaze::internal
