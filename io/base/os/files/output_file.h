#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "io/base/os/files/descriptor.h"
#include "io/base/os/files/staged_file.h"

namespace platemaze::internal {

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
