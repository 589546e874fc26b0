#include "io/base/os/files/output_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <linux/limits.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cstdio>
#include <filesystem>
#include <utility>

#include "io/base/os/files/temporary_files.h"
#include "io/base/os/process/signals.h"
#include "io/base/text/errors.h"
#include "io/base/text/escaping.h"
#include "io/base/text/numbers.h"

namespace platemaze::internal {
namespace {

namespace fs = std::filesystem;

constexpr int kMostLinks = 40;

std::atomic<const char*> current_hidden_name = nullptr;

// Writing through a link should change its target, even one that does not exist yet.
fs::path follow_links(fs::path path) {
  for (int links = 0; links < kMostLinks; ++links) {
    std::error_code not_a_link;
    const fs::path target = fs::read_symlink(path, not_a_link);
    if (not_a_link) break;
    path = path.parent_path() / target;
  }
  return path;
}

std::string proc_path(int descriptor) { return fmt::format("/proc/self/fd/{}", descriptor); }

// With an access list, the group's bits of the mode are only a mask, so the mode alone could give the group
// more. A new file may also have been given a list by its folder. Returns whether the two now have the same.
bool copy_access_lists(const std::string& from, int to) {
  std::string list(XATTR_SIZE_MAX, '\0');
  return std::ranges::all_of(std::array{"system.posix_acl_access", "system.nfs4_acl"}, [&](const char* name) {
    const ssize_t size = ::getxattr(from.c_str(), name, list.data(), list.size());
    if (size >= 0) return ::fsetxattr(to, name, list.data(), size, 0) == 0;
    return ::fgetxattr(to, name, nullptr, 0) < 0 || ::fremovexattr(to, name) == 0;
  });
}

// The descriptor of ours that the path names, perhaps through links. Opening it again would lose its place
// in the file, and what is written through the one would overwrite the other.
std::optional<int> descriptor_named(fs::path path) {
  std::error_code error;
  const fs::path ours = fs::canonical("/proc/self/fd", error);
  for (int links = 0; links < kMostLinks; ++links) {
    const fs::path folder = path.parent_path();
    if (folder == "/dev/fd" || (!ours.empty() && fs::canonical(folder, error) == ours))
      return parse_number<int>(path.filename().native());
    path = folder / fs::read_symlink(path, error);
    if (error) break;
  }
  return std::nullopt;
}

}  // namespace

StagedFile::StagedFile(const std::string& path) : name_(printable(path)), target_(follow_links(path)) {
  struct stat old {};
  const bool replaces = ::stat(target_.c_str(), &old) == 0;
  if (replaces ? ::access(target_.c_str(), W_OK) != 0 : errno != ENOENT) fail();

  if (!open_in(fs::path(target_).has_parent_path() ? fs::path(target_).parent_path() : ".")) {
    // A container may let us write one file and not its folder.
    if (!replaces || (errno != EACCES && errno != EROFS)) fail();
    descriptor_ = unlinked_temporary_file();
    if (!descriptor_.is_open()) throw temporary_folder_error();
    must_copy_ = true;
  } else if (replaces) {
    // Only root may give a new file to another user. Without its old owner and group, someone could be locked
    // out.
    ::fchmod(descriptor(), old.st_mode & ACCESSPERMS);
    must_copy_ =
        !copy_access_lists(target_, descriptor()) || ::fchown(descriptor(), old.st_uid, old.st_gid) != 0;
  }
}

bool StagedFile::open_in(const std::string& folder) {
  constexpr mode_t kUsualMode = 0666;
  hidden_ = fmt::format("{}/.platemaze-{}-{:x}", folder, ::getpid(),
                        std::chrono::system_clock::now().time_since_epoch().count());
  // A kernel that does not know the flag refuses to open the folder, and a hidden file is used.
  descriptor_ =
      Descriptor(::open(folder.c_str(), kUnnamedFile | O_DIRECTORY | O_RDWR | O_CLOEXEC, kUsualMode));
  if (descriptor_.is_open() && ::access(proc_path(descriptor()).c_str(), F_OK) == 0) return true;
  descriptor_ = Descriptor(::open(hidden_.c_str(), O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, kUsualMode));
  has_hidden_name_ = descriptor_.is_open();
  if (has_hidden_name_) current_hidden_name = hidden_.c_str();
  return has_hidden_name_;
}

StagedFile::~StagedFile() {
  const char* ours = hidden_.c_str();
  current_hidden_name.compare_exchange_strong(ours, nullptr);
  if (has_hidden_name_) ::unlink(hidden_.c_str());
}

void StagedFile::publish() {
  if (must_copy_) return copy_into_target();
  // Some file systems report a full disk only now.
  if (::fdatasync(descriptor()) != 0 && errno != EINVAL) fail();
  if (!has_hidden_name_) {
    current_hidden_name = hidden_.c_str();
    if (::linkat(AT_FDCWD, proc_path(descriptor()).c_str(), AT_FDCWD, hidden_.c_str(), AT_SYMLINK_FOLLOW) !=
        0)
      fail();
    has_hidden_name_ = true;
  }
  if (std::rename(hidden_.c_str(), target_.c_str()) == 0) {
    has_hidden_name_ = false;
    return;
  }
  // The target is a mount point, or is someone else's in a folder such as /tmp.
  if (errno != EBUSY && errno != EXDEV && errno != EPERM) fail();
  copy_into_target();
}

// The room is claimed first where the file system allows, so that a full disk leaves the old contents.
void StagedFile::copy_into_target() const {
  const DeferredSignals until_it_is_whole;
  const Descriptor target(::open(target_.c_str(), O_WRONLY | O_CLOEXEC));
  const off_t size = ::lseek(descriptor(), 0, SEEK_END);
  if (!target.is_open() || (size > 0 && ::fallocate(target.get(), FALLOC_FL_KEEP_SIZE, 0, size) != 0 &&
                            (errno == ENOSPC || errno == EDQUOT)))
    fail();
  for (off_t copied = 0; copied < size;) {
    if (::sendfile(target.get(), descriptor(), &copied, size - copied) <= 0 && errno != EINTR) fail();
  }
  if (::ftruncate(target.get(), size) != 0 || (::fdatasync(target.get()) != 0 && errno != EINVAL)) fail();
}

void StagedFile::abandon_current() {
  if (const char* name = current_hidden_name) ::unlink(name);
}

void StagedFile::fail() const { throw write_error(name_); }

OutputFile::OutputFile(const std::string& path) : name_(printable(path)), descriptor_(STDOUT_FILENO) {
  struct stat status {};
  if (path.empty() || path == "-" || path == "/dev/stdout") {
    name_ = "standard output";
  } else if (const auto given = descriptor_named(path);
             given || (::stat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode))) {
    opened_ = Descriptor(given ? ::fcntl(*given, F_DUPFD_CLOEXEC, 0)
                               : ::open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
    if (!opened_.is_open()) throw SystemError::from_errno("cannot write " + name_);
    descriptor_ = opened_.get();
  } else {
    staged_ = std::make_unique<StagedFile>(path);
    descriptor_ = staged_->descriptor();
  }
  is_terminal_ = ::isatty(descriptor_) != 0;
}

void OutputFile::write(std::string_view bytes) {
  if (is_regular()) return write_at(reserve(bytes.size()), bytes);
  if (write_all(descriptor_, bytes)) return;
  throw_if_interrupted();  // by a closed pipe
  throw SystemError::from_errno("cannot write " + name_);
}

std::uint64_t OutputFile::reserve(std::size_t size) { return std::exchange(size_, size_ + size); }

void OutputFile::write_at(std::uint64_t offset, std::string_view bytes) const {
  constexpr std::uint64_t kWrittenBackAtOnce = 4 << 20;
  const std::uint64_t boundary = (offset + bytes.size()) / kWrittenBackAtOnce * kWrittenBackAtOnce;
  const bool passes_boundary = boundary > offset;
  while (!bytes.empty()) {
    const ssize_t size = ::pwrite(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (size < 0 && errno != EINTR) throw write_error(name_);
    bytes.remove_prefix(std::max<ssize_t>(size, 0));
    offset += std::max<ssize_t>(size, 0);
  }
  // The disk starts now, so that little is left to wait for when the file is published.
  if (passes_boundary && boundary > kWrittenBackAtOnce)
    ::sync_file_range(descriptor_, static_cast<off_t>(boundary - 2 * kWrittenBackAtOnce), kWrittenBackAtOnce,
                      SYNC_FILE_RANGE_WRITE);
}

void OutputFile::commit() {
  if (staged_) staged_->publish();
}

void make_folder(const std::string& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (error) throw SystemError::from_errno("cannot make the folder " + printable(path), error.value());
}

}  // namespace platemaze::internal
