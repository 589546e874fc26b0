#include "io/base/os/files/output_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "io/base/os/files/temporary_files.h"
#include "io/base/os/process/signals.h"
#include "io/base/text/errors.h"
#include "io/base/text/escaping.h"
#include "io/base/text/numbers.h"

namespace platemaze::internal {
namespace {

// The descriptor of ours that the path names, perhaps through links. Opening it again would lose its place
// in the file, and what is written through the one would overwrite the other.
std::optional<int> descriptor_named(std::filesystem::path path) {
  constexpr int kMostLinks = 40;
  std::error_code error;
  const std::filesystem::path ours = std::filesystem::canonical("/proc/self/fd", error);
  for (int links = 0; links < kMostLinks; ++links) {
    const std::filesystem::path folder = path.parent_path();
    if (folder == "/dev/fd" || (!ours.empty() && std::filesystem::canonical(folder, error) == ours))
      return parse_number<int>(path.filename().native());
    path = folder / std::filesystem::read_symlink(path, error);
    if (error) break;
  }
  return std::nullopt;
}

}  // namespace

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
  std::filesystem::create_directories(path, error);
  if (error) throw SystemError::from_errno("cannot make the folder " + printable(path), error.value());
}

}  // namespace platemaze::internal
