#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "engine/core/stopwatch.h"
#include "io/system/compression.h"
#include "io/system/descriptor.h"
#include "io/system/staged_file.h"

namespace platemaze::internal {

// Where a command's results go. A regular file appears whole, at commit(), or not at all. A name that
// ends in .gz or .zst is compressed. Every failure to write throws SystemError.
class Output {
 public:
  // An empty path or `-` is standard output.
  explicit Output(const std::string& path);

  void write(std::string_view bytes);
  // Hands over what is buffered, for a reader that may be waiting for it.
  void flush();
  void commit();

  // Replaces the first bytes that were written, which only an uncompressed regular file allows.
  void rewrite_start(std::string_view bytes);
  [[nodiscard]] bool can_rewrite() const { return staged_ && !compressor_; }

  [[nodiscard]] bool is_terminal() const { return is_terminal_; }

 private:
  void send(std::string_view bytes, bool is_last);

  std::string name_;
  std::unique_ptr<StagedFile> staged_;
  Descriptor opened_;
  int descriptor_;
  bool is_terminal_ = false;
  std::unique_ptr<Compressor> compressor_;
  std::string buffer_;
  Stopwatch since_flush_;
};

void write_file(const std::string& path, std::string_view contents);

// With any folders above it, unless it is there already.
void make_folder(const std::string& path);

}  // namespace platemaze::internal
