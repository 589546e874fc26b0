#include "io/system/staged_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <cstdio>
#include <filesystem>

#include "io/text/errors.h"
#include "io/text/escaping.h"

namespace platemaze::internal {
namespace {

namespace fs = std::filesystem;

std::atomic<const char*> current_hidden_name = nullptr;

// Writing through a link should change its target, even one that does not exist yet.
fs::path follow_links(fs::path path) {
  constexpr int kMostLinks = 40;
  for (int links = 0; links < kMostLinks; ++links) {
    std::error_code not_a_link;
    const fs::path target = fs::read_symlink(path, not_a_link);
    if (not_a_link) break;
    path = path.parent_path() / target;
  }
  return path;
}

std::string proc_path(int descriptor) { return fmt::format("/proc/self/fd/{}", descriptor); }

}  // namespace

StagedFile::StagedFile(const std::string& path) : name_(printable(path)), target_(follow_links(path)) {
  struct stat old {};
  const bool replaces = ::stat(target_.c_str(), &old) == 0;
  if (replaces ? ::access(target_.c_str(), W_OK) != 0 : errno != ENOENT) fail();

  const fs::path folder = fs::path(target_).has_parent_path() ? fs::path(target_).parent_path() : ".";
  hidden_ = folder / fmt::format(".platemaze-{}-{:x}", ::getpid(),
                                 std::chrono::system_clock::now().time_since_epoch().count());
  constexpr mode_t kUsualMode = 0666;
  descriptor_ = Descriptor(::open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, kUsualMode));
  if (!descriptor_.is_open() || ::access(proc_path(descriptor()).c_str(), F_OK) != 0) {
    descriptor_ = Descriptor(::open(hidden_.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, kUsualMode));
    if (!descriptor_.is_open()) fail();
    has_hidden_name_ = true;
    current_hidden_name = hidden_.c_str();
  }
  if (replaces) {
    // Only root may keep another's ownership, and the results are good without it.
    [[maybe_unused]] const int kept_owner = ::fchown(descriptor(), old.st_uid, old.st_gid);
    ::fchmod(descriptor(), old.st_mode & ACCESSPERMS);
  }
}

StagedFile::~StagedFile() {
  const char* ours = hidden_.c_str();
  current_hidden_name.compare_exchange_strong(ours, nullptr);
  if (has_hidden_name_) ::unlink(hidden_.c_str());
}

void StagedFile::publish() {
  // Some file systems report a full disk only now.
  if (::fdatasync(descriptor()) != 0 && errno != EINVAL) fail();
  if (!has_hidden_name_) {
    current_hidden_name = hidden_.c_str();
    if (::linkat(AT_FDCWD, proc_path(descriptor()).c_str(), AT_FDCWD, hidden_.c_str(), AT_SYMLINK_FOLLOW) !=
        0)
      fail();
    has_hidden_name_ = true;
  }
  if (::close(descriptor_.release()) != 0 || std::rename(hidden_.c_str(), target_.c_str()) != 0) fail();
  has_hidden_name_ = false;
}

void StagedFile::abandon_current() {
  if (const char* name = current_hidden_name) ::unlink(name);
}

void StagedFile::fail() const { throw SystemError::from_errno("cannot write " + name_); }

}  // namespace platemaze::internal
