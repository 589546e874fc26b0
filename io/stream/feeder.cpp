#include "io/stream/feeder.h"

#include <algorithm>

#include "io/os/files/input_file.h"
#include "io/stream/frame_ranges.h"

namespace platemaze::internal {
namespace {

// A chunk from a stream is read at once, and should stay in the core's own cache until it is scanned.
constexpr std::size_t kLargestChunk = 256 << 10;
constexpr std::size_t kSmallestChunk = 4 << 10;
// A small file may hold slow puzzles, so it too is cut finely enough to share out evenly.
constexpr std::size_t kChunksPerThread = 32;

// Lends a file to a Chunker.
class Borrowed final : public ByteSource {
 public:
  explicit Borrowed(ByteSource& source) : source_(source) {}
  std::optional<std::size_t> read(std::span<char> buffer, Wait wait) override {
    return source_.read(buffer, wait);
  }

 private:
  ByteSource& source_;
};

}  // namespace

Feeder::Feeder(const StreamOptions& options, int threads) : options_(options), threads_(threads) {
  for (const Input& input : options.inputs)
    total_size_ = total_size_ && input.stamp ? std::optional(*total_size_ + input.stamp->size) : std::nullopt;
}

std::uint64_t Feeder::skip(std::uint64_t most) {
  std::uint64_t skipped = 0;
  for (; skipped < most && !ended(); close()) {
    // A test's own file of answers must be gone through beside it.
    const Input& input = options_.inputs[index_];
    if (!input.stamp || !input.answers_path.empty()) break;
    open(input);
    if (!ranges_) break;
    skipped += ranges_->skip(most - skipped);
    position_ = ranges_->position();
    if (!ranges_->ended()) break;
  }
  return skipped;
}

SourceStatus Feeder::next(Slot& slot, Wait wait) {
  if (ended()) return SourceStatus::kEnd;
  const Input& input = options_.inputs[index_];
  if (!file_) {
    // Opening a pipe and recognising its content both wait.
    if (wait != Wait::kForever && !input.stamp) return SourceStatus::kNothingYet;
    open(input);
  }
  if (ranges_) {
    slot.range = ranges_->next(chunk_size(), slot.chunk);
    position_ = slot.range.end;
  } else {
    if (!chunker_->next(slot.chunk, slot.storage, wait)) return SourceStatus::kNothingYet;
    position_ = file_->bytes_read();
    if (options_.refuses_empty_pipe && !file_->size() && position_ == 0)
      slot.chunk.broken =
          "nothing came, so the earlier output is kept; if the set is meant to be empty, remove that first";
  }
  StreamedBatch& batch = slot.batch;
  batch.input = &input;
  batch.ends_input = ranges_ ? ranges_->ended() : chunker_->ended();
  if (total_size_ > 0)
    batch.share_read = static_cast<double>(earlier_size_ + position_) / static_cast<double>(*total_size_);
  const bool is_tiny = (ranges_ ? *file_->size() : slot.chunk.bytes.size()) <= kSmallestChunk;
  if (batch.ends_input) close();
  return is_tiny ? SourceStatus::kLoneItem : SourceStatus::kItem;
}

// Chunks shrink toward the end of a file, so that the threads finish together.
std::size_t Feeder::chunk_size() const {
  if (options_.chunk_size != 0) return options_.chunk_size;
  if (!file_->size()) return kLargestChunk;
  const std::size_t largest = ranges_ ? chunker_->format().largest_range : kLargestChunk;
  const std::uint64_t fair = *file_->size() / (kChunksPerThread * threads_);
  const std::uint64_t tapered =
      threads_ == 1 ? largest : std::min(fair, (*file_->size() - position_) / (4 * threads_));
  return std::clamp<std::uint64_t>(tapered, kSmallestChunk, largest);
}

void Feeder::open(const Input& input) {
  file_ = std::make_shared<InputFile>(input.path);
  file_->require_unchanged(input.stamp);
  position_ = 0;
  chunker_.emplace(std::make_unique<Borrowed>(*file_), options_.format, options_.read, chunk_size(),
                   file_->size() > 0 ? file_ : nullptr);
  if (chunker_->can_read_ranges()) {
    ranges_ = std::make_unique<FileRanges>(file_, chunker_->format(), chunker_->line_scanner());
  } else if (file_->size() > 0) {
    ranges_ = FrameRanges::of(
        file_, chunker_->format().is_binary() ? chunker_->format().scan_block : chunker_->line_scanner());
  }
}

void Feeder::close() {
  earlier_size_ += position_;
  ranges_.reset();
  chunker_.reset();
  file_.reset();
  ++index_;
}

}  // namespace platemaze::internal
