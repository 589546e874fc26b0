#pragma once

#include <memory>
#include <string>

#include "io/base/os/files/byte_source.h"
#include "io/base/os/files/input_file.h"
#include "io/puzzles/formats/format.h"

namespace platemaze::internal {

// Cuts one stream of bytes into chunks, as they come. Corrupt data ends it with a broken chunk.
class Chunker {
 public:
  // Waits for enough bytes to recognise the encoding, and the format unless that is given. If the source is
  // a regular file, then `file` is that too.
  Chunker(std::shared_ptr<ByteSource> source, const Format* format, const ReadOptions& options,
          std::size_t read_size, std::shared_ptr<const InputFile> file = nullptr);

  // The chunk's bytes live in `storage`. Returns false if the wait was over first.
  bool next(Chunk& chunk, std::string& storage, Wait wait);

  // The latest chunk was the last.
  [[nodiscard]] bool ended() const { return ended_; }

  // The file's own bytes can be read in ranges, so it need not go through this class.
  [[nodiscard]] bool can_read_ranges() const { return can_read_ranges_; }
  [[nodiscard]] Scanner line_scanner() const { return splitter_ ? splitter_->line_scanner() : nullptr; }
  [[nodiscard]] const Format& format() const { return *format_; }

 private:
  std::unique_ptr<Lookahead> source_;
  const Format* format_ = &kJudgeFormat;
  std::unique_ptr<Splitter> splitter_;
  std::size_t read_size_;
  std::string pending_;
  std::size_t pending_size_ = 0;
  std::string broken_;
  bool has_no_bytes_ = false;
  bool can_read_ranges_ = false;
  bool ended_ = false;
};

}  // namespace platemaze::internal
