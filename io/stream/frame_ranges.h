#pragma once

#include <optional>
#include <vector>

#include "io/stream/file_ranges.h"
#include "io/stream/frames.h"

namespace platemaze::internal {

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
