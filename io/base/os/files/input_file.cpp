#include "io/base/os/files/input_file.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

#include "io/base/os/process/signals.h"
#include "io/base/text/errors.h"
#include "io/base/text/escaping.h"
#include "io/base/text/numbers.h"

namespace platemaze::internal {

std::string input_name(const std::string& path) { return path == "-" ? "<stdin>" : path; }

namespace {

Descriptor open_input(const std::string& path) {
  Descriptor file(path == "-" ? ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                              : ::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  const int error = errno;
  if (file.is_open()) return file;
  const SystemError failure = SystemError::from_errno("cannot open " + printable(input_name(path)), error);
  if (error == EMFILE || error == ENFILE || error == ENOMEM || error == EIO) throw SystemError(failure);
  throw BadInput(failure.what());
}

std::optional<FileStamp> stamp_in(const struct stat& status) {
  if (!S_ISREG(status.st_mode)) return std::nullopt;
  return FileStamp{static_cast<std::uint64_t>(status.st_size), status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
}

}  // namespace

std::optional<FileStamp> stamp_of(const std::string& path) {
  struct stat status {};
  const int result = path == "-" ? ::fstat(STDIN_FILENO, &status) : ::stat(path.c_str(), &status);
  return result == 0 ? stamp_in(status) : std::nullopt;
}

InputFile::InputFile(const std::string& path) : InputFile(open_input(path), printable(input_name(path))) {}

InputFile::InputFile(Descriptor descriptor, std::string name)
    : name_(std::move(name)), descriptor_(std::move(descriptor)) {
  struct stat status {};
  if (::fstat(descriptor_.get(), &status) != 0) throw SystemError::from_errno("cannot read " + name_);
  if (S_ISDIR(status.st_mode)) throw BadInput(name_ + " is a folder, but a file is needed");
  stamp_ = stamp_in(status);
  if (stamp_) {
    start_ = std::clamp<off_t>(::lseek(descriptor_.get(), 0, SEEK_CUR), 0, status.st_size);
    size_ = status.st_size - start_;
  } else if (S_ISFIFO(status.st_mode)) {
    // A roomier pipe lets the writer run while we solve. It is no loss if this is refused.
    ::fcntl(descriptor_.get(), F_SETPIPE_SZ, kMebibyte);
  }
}

void InputFile::require_unchanged(const std::optional<FileStamp>& earlier) const {
  struct stat status {};
  if (earlier && (::fstat(descriptor_.get(), &status) != 0 || stamp_in(status) != earlier))
    throw SystemError(name_ + " changed during the run; run again once nothing is writing to it");
}

std::optional<std::size_t> InputFile::read(std::span<char> buffer, Wait wait) {
  constexpr int kBetweenLooksForSignals = 100;
  const int milliseconds = wait == Wait::kNone ? 0 : wait == Wait::kBrief ? 1 : kBetweenLooksForSignals;
  for (;;) {
    pollfd request = {descriptor_.get(), POLLIN, 0};
    const int ready = size_ ? 1 : ::poll(&request, 1, milliseconds);
    if (ready == 0 && wait != Wait::kForever) return std::nullopt;
    if (ready == 0) {
      throw_if_interrupted();
      continue;
    }
    const ssize_t size = ready < 0 ? -1 : ::read(descriptor_.get(), buffer.data(), buffer.size());
    if (size >= 0) {
      require_unchanged(stamp_);
      bytes_read_ += size;
      return size;
    }
    if (errno != EINTR && errno != EAGAIN) throw SystemError::from_errno("cannot read " + name_);
  }
}

void InputFile::read_at(std::uint64_t offset, std::span<char> buffer) const {
  while (!buffer.empty()) {
    const ssize_t size =
        ::pread(descriptor_.get(), buffer.data(), buffer.size(), static_cast<off_t>(start_ + offset));
    if (size < 0 && errno != EINTR) throw SystemError::from_errno("cannot read " + name_);
    require_unchanged(stamp_);
    if (size == 0) throw SystemError(name_ + " is shorter than its size says");
    if (size > 0) {
      buffer = buffer.subspan(size);
      offset += size;
    }
  }
}

std::string_view InputFile::read_at(std::uint64_t offset, std::size_t size, ReadBuffer& buffer) const {
  const std::span<char> room = buffer.room_for(start_ + offset, size);
  read_at(offset, room);
  return {room.data(), size};
}

std::span<char> ReadBuffer::room_for(std::uint64_t file_offset, std::size_t size) {
  if (capacity_ < size + kPage) {
    capacity_ = size + size / 8 + kPage;
    memory_ = std::make_unique_for_overwrite<char[]>(capacity_);  // NOLINT(modernize-avoid-c-arrays)
  }
  return {&memory_[(file_offset - reinterpret_cast<std::uintptr_t>(memory_.get())) % kPage], size};
}

bool is_readable_file(const std::string& path) { return ::access(path.c_str(), R_OK) == 0 && stamp_of(path); }

std::string read_start_of(const std::string& path, std::size_t limit) {
  return std::string(Lookahead(std::make_unique<InputFile>(path)).peek(limit));
}

}  // namespace platemaze::internal
