#include "io/base/os/process/streams.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <tuple>

#include "io/base/os/files/temporary_files.h"
#include "io/base/text/errors.h"

namespace platemaze::internal {
namespace {

constexpr int kPageSize = 4096;
constexpr int kLargestPipe = 1 << 20;  // that Linux allows by default

[[noreturn]] void fail_to_make_input() { throw SystemError::from_errno("cannot make a solver's input"); }

}  // namespace

StandardInput::StandardInput(const std::string& path) : reader_(::open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
  if (!reader_.is_open()) fail_to_make_input();
}

StandardInput::StandardInput(InputSource source, Delivery delivery)
    : source_(std::move(source)), delivery_(delivery) {
  if (delivery == Delivery::kFile) {
    fill_file();
    return;
  }
  std::tie(reader_, writer_) = make_pipe();
  ::fcntl(writer(), F_SETFL, O_NONBLOCK);
  // A pipe of one page has room only when it is empty, so two pieces never run together.
  ::fcntl(writer(), F_SETPIPE_SZ, delivery == Delivery::kPieces ? kPageSize : kLargestPipe);
}

void StandardInput::fill_file() {
  constexpr std::size_t kLargePart = 1'000'000;
  std::string_view part = source_ ? source_() : "";
  // An input that starts so may be very long, and a file in memory cannot be moved out of it.
  const bool is_on_disk = part.size() >= kLargePart;
  const auto fail = [&] {
    if (is_on_disk) throw temporary_folder_error();
    fail_to_make_input();
  };
  reader_ = is_on_disk ? unlinked_temporary_file() : memory_file();
  if (!reader_.is_open()) fail();
  for (; !part.empty(); part = source_()) {
    if (!write_all(reader_.get(), part)) fail();
  }
  if (::lseek(reader_.get(), 0, SEEK_SET) != 0) fail_to_make_input();
  // Only the time of its last use shows that a file was reopened or mapped.
  const std::array<timespec, 2> never{};
  ::futimens(reader_.get(), never.data());
}

void StandardInput::feed() {
  if (unwritten_.empty()) unwritten_ = source_();
  if (unwritten_.empty()) {
    writer_ = Descriptor();
    return;
  }
  std::size_t size = unwritten_.size();
  if (delivery_ == Delivery::kPieces) {
    if (left_of_piece_ == 0) left_of_piece_ = 1 + piece_sizes_.below(kPageSize >> piece_sizes_.below(6));
    size = std::min(size, left_of_piece_);
  }
  const ssize_t written = ::write(writer(), unwritten_.data(), size);
  if (written < 0) return;
  unwritten_.remove_prefix(written);
  left_of_piece_ -= std::min<std::size_t>(left_of_piece_, written);
}

std::int64_t StandardInput::file_size() const {
  struct stat status {};
  return ::fstat(reader_.get(), &status) == 0 ? status.st_size : 0;
}

// A read of our own shows whether this system keeps the time of use at all.
bool StandardInput::was_ignored() const {
  char byte = 0;
  return ::lseek(reader_.get(), 0, SEEK_CUR) == 0 && !was_used() &&
         ::pread(reader_.get(), &byte, 1, 0) == 1 && was_used();
}

bool StandardInput::was_used() const {
  struct stat status {};
  return ::fstat(reader_.get(), &status) != 0 || status.st_atim.tv_sec != 0;
}

Capture::Capture() {
  std::tie(reader, writer) = make_pipe();
  ::fcntl(reader.get(), F_SETFL, O_NONBLOCK);
}

void Capture::drain() {
  std::array<char, 1 << 16> buffer;
  while (reader.is_open() && !overflowed()) {
    const ssize_t size = ::read(reader.get(), buffer.data(), buffer.size());
    if (size < 0) return;
    if (size == 0) reader = Descriptor();
    text.append(buffer.data(), size);
  }
}

}  // namespace platemaze::internal
