#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>

#include "io/base/os/files/input_file.h"
#include "io/base/text/errors.h"

namespace platemaze::internal {

// TMPDIR, or /tmp if that is not set. Throws SystemError if it is empty.
std::filesystem::path temporary_folder();
// Describes a failure to write in the temporary folder.
SystemError temporary_folder_error(int error = errno);
// Describes a failure to write the file with this printable name, which may be a temporary one.
SystemError write_error(const std::string& name);
// A folder that is mounted with `noexec` runs no programs.
bool temporary_folder_runs_programs();

// Writes a private file there, which is left for the user. Gives its path, or nothing if that fails.
std::optional<std::string> leave_temporary_file(std::string_view ending, std::string_view contents);

// A private folder that goes, with all that is in it, when this does.
class ScratchFolder {
 public:
  // With no parent, it is in the temporary folder.
  explicit ScratchFolder(const std::filesystem::path& parent = {});
  ScratchFolder(const ScratchFolder&) = delete;
  ~ScratchFolder();

  // Removes one that a killed run left in a folder, if nothing else is there.
  static void remove_if_alone_in(const std::filesystem::path& parent);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  // Makes any folders on the way, and returns the file's full path.
  std::filesystem::path write(const std::filesystem::path& relative, std::string_view contents) const;

 private:
  std::filesystem::path path_;
  bool is_temporary_;
};

// A temporary file with no name, for data that must be gone through again. Throws SystemError.
class Spool {
 public:
  Spool();

  void write(std::string_view bytes);
  // All that was written, to be read from its start.
  std::unique_ptr<InputFile> finish();

 private:
  Descriptor descriptor_;
};

}  // namespace platemaze::internal
