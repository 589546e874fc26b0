#pragma once

#include <memory>
#include <optional>
#include <string>

#include "io/read/parse/chunk.h"
#include "io/system/byte_source.h"
#include "io/system/input_file.h"

namespace platemaze::internal {

// Cuts one stream of bytes into chunks, as they come. Corrupt data ends it with a broken chunk.
class Chunker {
 public:
  // Waits for enough bytes to recognise the encoding, and the syntax unless that is given. If the source is
  // a regular file, then `file` is that too.
  Chunker(std::unique_ptr<ByteSource> source, std::optional<Syntax> syntax, std::size_t read_size,
          std::shared_ptr<const InputFile> file = nullptr);

  // The chunk's bytes live in `storage`. Returns false if the wait was over first.
  bool next(Chunk& chunk, std::string& storage, Wait wait);

  // The latest chunk was the last.
  [[nodiscard]] bool ended() const { return ended_; }

  // The file's own bytes are lines that can be cut anywhere, so it need not go through this class.
  [[nodiscard]] bool is_plain_lines() const { return is_plain_lines_; }

 private:
  std::unique_ptr<Lookahead> source_;
  Syntax syntax_ = Syntax::kLines;
  std::unique_ptr<Splitter> splitter_;
  std::size_t read_size_;
  std::string pending_;
  std::size_t pending_size_ = 0;
  std::string broken_;
  bool is_plain_lines_ = false;
  bool ended_ = false;
};

// The lines of a regular file that start within a range of its bytes. Ranges that tile the file give
// each line to exactly one, so threads can read them with no serial step between.
struct LineRange {
  std::shared_ptr<const InputFile> file;
  std::uint64_t begin = 0;
  std::uint64_t end = 0;

  // The chunk's bytes live in `storage`.
  void read(Chunk& chunk, std::string& storage) const;
};

}  // namespace platemaze::internal
