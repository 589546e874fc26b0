#include "io/base/os/files/descriptor.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <filesystem>

#include "io/base/os/files/temporary_files.h"
#include "io/base/text/errors.h"
#include "io/base/text/numbers.h"
#include "io/base/text/strings.h"

namespace platemaze::internal {

Descriptor::~Descriptor() {
  if (is_open()) ::close(number_);
}

std::pair<Descriptor, Descriptor> make_pipe() {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) throw SystemError::from_errno("cannot make a pipe");
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t size = ::write(descriptor, bytes.data(), bytes.size());
    if (size >= 0) {
      bytes.remove_prefix(size);
    } else if (errno == EAGAIN) {
      pollfd request = {descriptor, POLLOUT, 0};
      ::poll(&request, 1, -1);
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

std::string read_kernel_file(const std::string& path) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::string text;
  std::array<char, 4096> buffer;
  for (ssize_t size = 0; file.is_open() && (size = ::read(file.get(), buffer.data(), buffer.size())) > 0;) {
    text.append(buffer.data(), size);
  }
  return std::string(trimmed(text));
}

std::vector<int> numbered_entries(const std::string& folder) {
  std::vector<int> numbers;
  std::error_code gone;
  for (std::filesystem::directory_iterator entry(folder, gone);
       entry != std::filesystem::directory_iterator(); entry.increment(gone)) {
    if (const auto number = parse_number<int>(entry->path().filename().native())) numbers.push_back(*number);
  }
  return numbers;
}

void reserve_standard_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (::fcntl(stream, F_GETFD) < 0) ::open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

// Old C libraries lack the call, and kernels before 3.17 do too.
Descriptor memory_file() {
  constexpr unsigned kCloseOnExec = 1;
#ifdef __x86_64__
  constexpr long kMemfdCreate = 319;
#else
  constexpr long kMemfdCreate = SYS_memfd_create;
#endif
  Descriptor file(static_cast<int>(::syscall(kMemfdCreate, "input", kCloseOnExec)));
  return file.is_open() ? std::move(file) : unlinked_temporary_file();
}

Descriptor unlinked_temporary_file() {
  std::string name = temporary_folder() / ".platemaze-XXXXXX";
  Descriptor file(::mkostemp(name.data(), O_CLOEXEC));
  if (file.is_open()) ::unlink(name.c_str());
  return file;
}

}  // namespace platemaze::internal
