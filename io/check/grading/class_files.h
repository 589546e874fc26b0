#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "io/base/os/files/archive.h"
#include "io/runner/programs.h"

// Listing what people handed in. Links are never followed, as a submission must not pass off someone else's
// file as its own.
namespace platemaze::internal {

// Lists a folder in natural order, without the files that editors and archivers add. Throws BadInput.
std::vector<std::filesystem::path> entries_of(const std::filesystem::path& folder);

// Whether it is surely an environment, a store of dependencies, or a build folder.
bool is_made_by_tools(const std::filesystem::path& folder);

struct Listing {
  std::vector<std::filesystem::path> files;
  std::vector<std::filesystem::path> links;
  // Folders with names such as `build` or `vendor`, which are seldom a person's own work.
  std::vector<std::filesystem::path> build_folders;
  std::vector<std::filesystem::path> tool_folders;
};

// Everything in and below a person's folder. Throws BadInput.
Listing list_below(const std::filesystem::path& folder, bool enters_build_folders);

// Gives the code its project, if a manifest lies above it: within a person's folder, or with none, close by.
void find_project(SourceCode& code, const std::filesystem::path& persons_folder);

// Files from a Windows drive are all marked executable, so the mark alone does not count.
bool is_program(const std::filesystem::path& file);

// Opens what people handed in, and turns their files' names into UTF-8.
class ArchiveOpener {
 public:
  // The encoding is the one that the user named, if any.
  explicit ArchiveOpener(std::optional<std::string> encoding) : encoding_(std::move(encoding)) {}

  // This returns and throws as `unpack` does.
  std::vector<RefusedEntry> open(const std::filesystem::path& archive, const std::filesystem::path& folder,
                                 ArchiveBudget& budget);

  // A path on disk, printable.
  std::string shown(const std::filesystem::path& path);

 private:
  void convert(std::span<std::string> names);

  std::optional<std::string> encoding_;
  bool has_warned_ = false;
};

}  // namespace platemaze::internal
