#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "io/base/os/files/descriptor.h"

namespace platemaze::internal {

// A file that takes its name only once it is complete. Until then it has no name at all, so not even
// SIGKILL leaves anything behind. A file system that cannot do that gets a hidden `.platemaze-*` file.
class StagedFile {
 public:
  explicit StagedFile(const std::string& path);
  StagedFile(const StagedFile&) = delete;
  ~StagedFile();

  [[nodiscard]] int descriptor() const { return descriptor_.get(); }

  // Replaces whatever had the name, in one step. Where that cannot be done, or would change its owner, group
  // or access list, the finished contents are copied into it.
  void publish();

  // For a signal handler: removes the hidden file, if there is one.
  static void abandon_current();

 private:
  bool open_in(const std::string& folder);
  void copy_into_target() const;
  [[noreturn]] void fail() const;

  std::string name_;    // as the user gave it
  std::string target_;  // with symbolic links followed
  std::string hidden_;
  bool has_hidden_name_ = false;
  bool must_copy_ = false;
  Descriptor descriptor_;
};

// A file, pipe or terminal, open for writing. A regular file appears whole, at commit(), or not at all. Every
// failure to write throws SystemError.
class OutputFile {
 public:
  // An empty path or `-` is standard output.
  explicit OutputFile(const std::string& path);

  void write(std::string_view bytes);
  // These are for a regular file. The first passes over so many bytes, and gives their offset. Any thread may
  // then fill them in.
  std::uint64_t reserve(std::size_t size);
  void write_at(std::uint64_t offset, std::string_view bytes) const;
  void commit();

  [[nodiscard]] bool is_regular() const { return staged_ != nullptr; }
  [[nodiscard]] bool is_terminal() const { return is_terminal_; }

 private:
  std::string name_;
  std::unique_ptr<StagedFile> staged_;
  Descriptor opened_;
  int descriptor_;
  std::uint64_t size_ = 0;
  bool is_terminal_ = false;
};

// Makes the folder and any above it, unless it is there already.
void make_folder(const std::string& path);

}  // namespace platemaze::internal
