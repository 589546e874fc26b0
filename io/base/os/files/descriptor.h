#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace platemaze::internal {

// With O_DIRECTORY this is O_TMPFILE, which glibc 2.17 lacks.
constexpr int kUnnamedFile = 020000000;

// Owns a file descriptor.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(other.release()) {}
  Descriptor& operator=(Descriptor other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  [[nodiscard]] bool is_open() const { return number_ >= 0; }
  [[nodiscard]] int get() const { return number_; }
  int release() { return std::exchange(number_, -1); }

 private:
  int number_ = -1;
};

// The end to read, and the end to write. Throws SystemError.
std::pair<Descriptor, Descriptor> make_pipe();

// Returns false, with errno set, if it could not.
bool write_all(int descriptor, std::string_view bytes);

// A small file of the kernel's, such as those in /proc. Empty if there is none.
std::string read_kernel_file(const std::string& path);

// The entries of a folder such as /proc whose names are numbers.
std::vector<int> numbered_entries(const std::string& folder);

// A file that is opened while a standard stream is closed would take its number, and get its messages. This
// holds each such number with a descriptor that fails in the same way.
void reserve_standard_streams();

// New files with no name: in memory where the system allows, and in the temporary folder. On failure they
// are not open, and errno says why.
Descriptor memory_file();
Descriptor unlinked_temporary_file();

}  // namespace platemaze::internal
