#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "io/base/os/files/input_file.h"
#include "io/puzzles/formats/format.h"
#include "io/puzzles/stream/compression.h"

namespace platemaze::internal {

// A stretch of a regular file, which any thread can read and scan.
struct FileRange {
  std::shared_ptr<const InputFile> file;
  std::uint64_t begin = 0;
  std::uint64_t end = 0;

  // The chunk is as FileRanges left it.
  void scan(Chunk& chunk, Tokens& tokens, const ReadOptions& options) const;
};

// Tiles a file with ranges, reading no more of it than headers.
class Ranges {
 public:
  virtual ~Ranges() = default;

  // Before any range: passes over at most so many puzzles, as far as headers allow, and returns how many.
  virtual std::uint64_t skip(std::uint64_t most) = 0;

  // Of about that size.
  virtual FileRange next(std::size_t size, Chunk& chunk) = 0;
  [[nodiscard]] std::uint64_t position() const { return position_; }
  [[nodiscard]] bool ended() const { return position_ == *file_->size(); }

 protected:
  Ranges(std::shared_ptr<const InputFile> file, Scanner scanner)
      : file_(std::move(file)), scanner_(std::move(scanner)) {}

  std::shared_ptr<const InputFile> file_;
  Scanner scanner_;  // of lines, or of a frame's data
  std::uint64_t position_ = 0;
};

// For a file that is not compressed. A range of text holds the lines that start within it, so it can be cut
// anywhere.
class FileRanges final : public Ranges {
 public:
  FileRanges(std::shared_ptr<const InputFile> file, const Format& format, Scanner line_scanner);

  std::uint64_t skip(std::uint64_t most) override;
  FileRange next(std::size_t size, Chunk& chunk) override;

 private:
  std::string_view peek(std::size_t offset, std::size_t most);

  const Format* format_;
  std::unique_ptr<BinarySplitter> splitter_;  // none for text
  ReadBuffer header_;
};

// Tiles a compressed file of ours with its frames, which any thread can then decompress and scan.
class FrameRanges final : public Ranges {
 public:
  // Null unless the file is nothing but whole frames of puzzles, in order. Any other is for a Decompressor,
  // which also says what is wrong with it.
  static std::unique_ptr<Ranges> of(const std::shared_ptr<const InputFile>& file, const Scanner& scanner);

  FrameRanges(std::shared_ptr<const InputFile> file, Scanner scanner)
      : Ranges(std::move(file), std::move(scanner)) {}

  std::uint64_t skip(std::uint64_t most) override;
  FileRange next(std::size_t size, Chunk& chunk) override;

 private:
  std::optional<FrameLabel> label_at(std::uint64_t offset);

  ReadBuffer label_;
};

}  // namespace platemaze::internal
