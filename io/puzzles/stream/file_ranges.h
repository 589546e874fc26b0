#pragma once

#include <memory>

#include "io/base/os/files/input_file.h"
#include "io/puzzles/stream/chunker.h"

namespace platemaze::internal {

// A stretch of a regular file, which any thread can read and scan.
struct FileRange {
  std::shared_ptr<const InputFile> file;
  std::uint64_t begin = 0;
  std::uint64_t end = 0;

  // The chunk is as Ranges::next left it.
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

// Null if the file must go through the chunker, which has recognised it.
std::unique_ptr<Ranges> ranges_of(const std::shared_ptr<const InputFile>& file, const Chunker& chunker);

}  // namespace platemaze::internal
