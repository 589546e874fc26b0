#include "io/read/stream/puzzle_stream.h"

#include <algorithm>
#include <array>
#include <utility>

#include "io/read/stream/chunker.h"
#include "io/read/stream/file_ranges.h"
#include "io/system/input_file.h"
#include "io/text/errors.h"

namespace platemaze::internal {
namespace {

// A chunk from a stream is read at once, and should stay in the core's own cache until it is scanned.
constexpr std::size_t kLargestChunk = 256 << 10;
// A range of a file has some thousands of puzzles, so that even the search's late stages get full vectors.
constexpr std::size_t kLargestTextRange = 1000 << 10;
constexpr std::size_t kLargestPackedRange = 64 << 10;
constexpr std::size_t kSmallestChunk = 4 << 10;
// A small file may hold slow puzzles, so it too is cut finely enough to share out evenly.
constexpr std::size_t kChunksPerThread = 32;

struct Slot {
  StreamedBatch batch;
  FileRange range;  // has a file if the chunk is still to be read
  Chunk chunk;
  std::string storage;
  Tokens tokens;
};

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

// The pipeline's source: the chunks of each input in turn.
class Feeder {
 public:
  Feeder(const StreamOptions& options, int threads) : options_(options), threads_(threads) {
    for (const Input& input : options.inputs) {
      const auto size = regular_size(input.path);
      total_size_ = total_size_ && size ? std::optional(*total_size_ + *size) : std::nullopt;
    }
  }

  SourceStatus next(Slot& slot, Wait wait) {
    if (index_ == options_.inputs.size()) return SourceStatus::kEnd;
    const Input& input = options_.inputs[index_];
    if (!file_) {
      // Opening a pipe and recognising its content both wait.
      if (wait != Wait::kForever && !regular_size(input.path)) return SourceStatus::kNothingYet;
      open(input);
    }
    if (ranges_) {
      slot.range = ranges_->next(chunk_size(), slot.chunk);
      position_ = slot.range.end;
    } else {
      if (!chunker_->next(slot.chunk, slot.storage, wait)) return SourceStatus::kNothingYet;
      position_ = file_->bytes_read();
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

 private:
  // Chunks shrink toward the end of a file, so that the threads finish together.
  [[nodiscard]] std::size_t chunk_size() const {
    if (options_.chunk_size != 0) return options_.chunk_size;
    if (!file_->size()) return kLargestChunk;
    const std::size_t largest = !ranges_ || chunker_->syntax() == Syntax::kNpy ? kLargestChunk
                                : chunker_->syntax() == Syntax::kPacked        ? kLargestPackedRange
                                                                               : kLargestTextRange;
    const std::uint64_t fair = *file_->size() / (kChunksPerThread * threads_);
    const std::uint64_t tapered =
        threads_ == 1 ? largest : std::min(fair, (*file_->size() - position_) / (4 * threads_));
    return std::clamp<std::uint64_t>(tapered, kSmallestChunk, largest);
  }

  void open(const Input& input) {
    file_ = std::make_shared<InputFile>(input.path);
    position_ = 0;
    chunker_.emplace(std::make_unique<Borrowed>(*file_), options_.syntax, chunk_size(),
                     file_->size() > 0 ? file_ : nullptr);
    if (chunker_->can_read_ranges()) ranges_.emplace(file_, chunker_->syntax());
  }

  void close() {
    earlier_size_ += position_;
    ranges_.reset();
    chunker_.reset();
    file_.reset();
    ++index_;
  }

  const StreamOptions& options_;
  std::uint64_t threads_;
  std::optional<std::uint64_t> total_size_ = 0;
  std::uint64_t earlier_size_ = 0;

  std::size_t index_ = 0;
  std::shared_ptr<InputFile> file_;
  std::optional<Chunker> chunker_;
  std::optional<FileRanges> ranges_;
  std::uint64_t position_ = 0;
};

void read_and_scan(Slot& slot, const ScanOptions& options) {
  slot.range.file ? std::exchange(slot.range, {}).scan(slot.chunk, slot.tokens, options)
                  : scan(slot.chunk, slot.tokens, options);
}

}  // namespace

void stream_puzzles(const StreamOptions& options, ThreadPool& pool, const StreamJob& job) {
  std::vector<Slot> slots(pool.slots());
  Feeder feeder(options, pool.threads());
  Assembler assembler(options.read);

  const auto source = [&](std::size_t slot, Wait wait) {
    if (wait == Wait::kForever) job.pause();
    return feeder.next(slots[slot], wait);
  };
  const auto assemble = [&](std::size_t index) {
    Slot& slot = slots[index];
    StreamedBatch& batch = slot.batch;
    assembler.assemble(slot.tokens, batch.ends_input, batch);
    if (batch.fatal && is_binary(slot.chunk.syntax)) batch.fatal->line = 0;
    if (batch.ends_input) assembler = Assembler(options.read, assembler.next_number());
  };
  const auto work = [&](std::size_t slot) {
    slots[slot].batch.unpack(slots[slot].tokens);
    slots[slot].batch.text.clear();
    job.work(slots[slot].batch);
  };
  const auto deliver = [&](std::size_t slot) {
    StreamedBatch& batch = slots[slot].batch;
    job.deliver(batch);
    if (batch.fatal) throw BadInput(batch.fatal->message(input_name(batch.input->path)));
  };
  const std::array<PipelineStage, 4> stages = {{
      {.in_order = false, .run = [&](std::size_t slot) { read_and_scan(slots[slot], options.scan); }},
      {.in_order = true, .run = assemble},
      {.in_order = pool.split() == Split::kArrangements, .run = work},
      {.in_order = true, .run = deliver},
  }};
  pool.run_pipeline(source, stages);
}

std::vector<Puzzle> read_puzzles(const StreamOptions& options, ThreadPool& pool, std::size_t most) {
  std::vector<Puzzle> puzzles;
  visit_puzzles(options, pool, [&](const Puzzle& puzzle) {
    puzzles.push_back(puzzle);
    return puzzles.size() < most;
  });
  return puzzles;
}

void visit_puzzles(const StreamOptions& options, ThreadPool& pool,
                   FunctionRef<bool(const Puzzle&)> wants_more) {
  struct Enough {};
  const auto deliver = [&](StreamedBatch& batch) {
    if (!std::ranges::all_of(batch.puzzles, wants_more)) throw Enough();
  };
  try {
    stream_puzzles(options, pool, {.work = [](StreamedBatch& /*batch*/) {}, .deliver = deliver});
  } catch (const Enough&) {
  }
}

}  // namespace platemaze::internal
