#include "io/base/os/files/temporary_files.h"

#include <fcntl.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <cstdlib>
#include <vector>

#include "io/base/os/files/descriptor.h"
#include "io/base/text/escaping.h"
#include "io/base/text/strings.h"

namespace platemaze::internal {
namespace {

namespace fs = std::filesystem;

// Someone's solver may have made a folder that even its owner cannot enter.
void unlock(const fs::path& folder) {
  std::error_code ignored;
  fs::permissions(folder, fs::perms::owner_all, ignored);
  for (fs::directory_iterator entry(folder, ignored); entry != fs::directory_iterator();
       entry.increment(ignored)) {
    if (fs::is_directory(entry->symlink_status(ignored))) unlock(entry->path());
  }
}

}  // namespace

fs::path temporary_folder() {
  const char* const given = std::getenv("TMPDIR");
  if (given != nullptr && *given == '\0')
    throw SystemError("TMPDIR is empty; set it to a folder, or unset it");
  return given != nullptr ? given : "/tmp";
}

SystemError temporary_folder_error(int error) {
  return SystemError::from_errno(
      "cannot write temporary files in " + printable(temporary_folder().native()) + ", which TMPDIR chooses",
      error);
}

SystemError write_error(const std::string& name) {
  const int error = errno;
  return contains(name, "/.platemaze-") ? temporary_folder_error(error)
                                        : SystemError::from_errno("cannot write " + name, error);
}

bool temporary_folder_runs_programs() {
  struct statvfs status {};
  return ::statvfs(temporary_folder().c_str(), &status) != 0 || (status.f_flag & ST_NOEXEC) == 0;
}

std::optional<std::string> leave_temporary_file(std::string_view ending, std::string_view contents) try {
  std::string name = (temporary_folder() / "platemaze-report-XXXXXX") += ending;
  const Descriptor file(::mkostemps(name.data(), static_cast<int>(ending.size()), O_CLOEXEC));
  if (!file.is_open()) return std::nullopt;
  if (write_all(file.get(), contents)) return name;
  ::unlink(name.c_str());
  return std::nullopt;
} catch (const SystemError&) {
  return std::nullopt;
}

ScratchFolder::ScratchFolder(const fs::path& parent) : is_temporary_(parent.empty()) {
  std::string name = fs::absolute(is_temporary_ ? temporary_folder() : parent) / ".platemaze-XXXXXX";
  if (::mkdtemp(name.data()) == nullptr) {
    throw is_temporary_ ? temporary_folder_error()
                        : SystemError::from_errno("cannot make a folder in " + printable(parent.native()));
  }
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code error;
  fs::remove_all(path_, error);
  if (!error) return;
  unlock(path_);
  fs::remove_all(path_, error);
}

void ScratchFolder::remove_if_alone_in(const fs::path& parent) {
  const std::vector<fs::path> entries(fs::directory_iterator(parent), {});
  if (entries.size() == 1 && entries[0].filename().native().starts_with(".platemaze-") &&
      fs::is_directory(entries[0]))
    fs::remove_all(entries[0]);
}

fs::path ScratchFolder::write(const fs::path& relative, std::string_view contents) const {
  fs::path file = path_ / relative;
  if (relative.has_parent_path()) fs::create_directories(file.parent_path());
  Descriptor descriptor(::open(file.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  if (!descriptor.is_open() || !write_all(descriptor.get(), contents) || ::close(descriptor.release()) != 0) {
    throw is_temporary_ ? temporary_folder_error()
                        : SystemError::from_errno("cannot write " + printable(file.native()));
  }
  return file;
}

Spool::Spool() : descriptor_(unlinked_temporary_file()) {
  if (!descriptor_.is_open()) throw temporary_folder_error();
}

void Spool::write(std::string_view bytes) {
  if (!write_all(descriptor_.get(), bytes)) throw temporary_folder_error();
}

std::unique_ptr<InputFile> Spool::finish() {
  ::lseek(descriptor_.get(), 0, SEEK_SET);
  return std::make_unique<InputFile>(std::move(descriptor_), "a temporary file");
}

}  // namespace platemaze::internal
