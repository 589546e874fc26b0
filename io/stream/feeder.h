#pragma once

#include <memory>
#include <optional>

#include "io/stream/chunker.h"
#include "io/stream/file_ranges.h"
#include "io/stream/puzzle_stream.h"

namespace platemaze::internal {

// A chunk on its way to becoming a batch.
struct Slot {
  StreamedBatch batch;
  FileRange range;  // has a file if the chunk is still to be read
  Chunk chunk;
  std::string storage;
  Tokens tokens;
};

// The pipeline's source: the chunks of each input in turn.
class Feeder {
 public:
  Feeder(const StreamOptions& options, int threads);

  // Before any chunk: passes over at most so many puzzles without reading them, and returns how many.
  std::uint64_t skip(std::uint64_t most);

  SourceStatus next(Slot& slot, Wait wait);

  [[nodiscard]] bool ended() const { return index_ == options_.inputs.size(); }

 private:
  [[nodiscard]] std::size_t chunk_size() const;
  void open(const Input& input);
  void close();

  const StreamOptions& options_;
  std::uint64_t threads_;
  std::optional<std::uint64_t> total_size_ = 0;
  std::uint64_t earlier_size_ = 0;

  std::size_t index_ = 0;
  std::shared_ptr<InputFile> file_;
  std::optional<Chunker> chunker_;
  std::unique_ptr<Ranges> ranges_;
  std::uint64_t position_ = 0;
};

}  // namespace platemaze::internal
