#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "io/os/files/descriptor.h"
#include "io/os/files/staged_file.h"

namespace platemaze::internal {

// A file, pipe or terminal, open for writing. A regular file appears whole, at commit(), or not at all. Every
// failure to write throws SystemError.
class OutputFile {
 public:
  // An empty path or `-` is standard output.
  explicit OutputFile(const std::string& path);

  void write(std::string_view bytes);
  // Replaces the first bytes that were written, which only a regular file allows.
  void rewrite_start(std::string_view bytes);
  void commit();

  [[nodiscard]] bool is_regular() const { return staged_ != nullptr; }
  [[nodiscard]] bool is_terminal() const { return is_terminal_; }

 private:
  std::string name_;
  std::unique_ptr<StagedFile> staged_;
  Descriptor opened_;
  int descriptor_;
  bool is_terminal_ = false;
};

// With any folders above it, unless it is there already.
void make_folder(const std::string& path);

}  // namespace platemaze::internal
