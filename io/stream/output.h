#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "engine/core/stopwatch.h"
#include "io/os/files/output_file.h"
#include "io/stream/compression.h"

namespace platemaze::internal {

// Where a command's results go: an OutputFile with a buffer. A name that ends in .gz or .zst is compressed.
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
  [[nodiscard]] bool can_rewrite() const { return file_.is_regular() && !compressor_; }

  [[nodiscard]] bool is_terminal() const { return file_.is_terminal(); }

 private:
  void send(std::string_view bytes, bool is_last);

  OutputFile file_;
  std::unique_ptr<Compressor> compressor_;
  std::string buffer_;
  Stopwatch since_flush_;
};

void write_file(const std::string& path, std::string_view contents);

}  // namespace platemaze::internal
