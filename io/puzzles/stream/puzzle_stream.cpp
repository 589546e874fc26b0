#include "io/puzzles/stream/puzzle_stream.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>

#include "io/base/os/files/input_file.h"
#include "io/base/text/errors.h"
#include "io/base/text/escaping.h"
#include "io/puzzles/stream/chunker.h"
#include "io/puzzles/stream/file_ranges.h"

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
class ChunkSource {
 public:
  ChunkSource(const StreamOptions& options, int threads) : options_(options), threads_(threads) {
    for (const Input& input : options.inputs)
      total_size_ =
          total_size_ && input.stamp ? std::optional(*total_size_ + input.stamp->size) : std::nullopt;
  }

  // Before any chunk: passes over at most so many puzzles without reading them, and returns how many.
  std::uint64_t skip(std::uint64_t most) {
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

  SourceStatus next(Slot& slot, Wait wait) {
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
            "the input is empty, so the existing output is kept; if the set is meant to be empty, remove the "
            "output first";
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

  [[nodiscard]] bool ended() const { return index_ == options_.inputs.size(); }

 private:
  // A chunk from a stream is read at once, and should stay in the core's own cache until it is scanned.
  static constexpr std::size_t kLargestChunk = 256 << 10;
  static constexpr std::size_t kSmallestChunk = 4 << 10;
  // A small file may hold slow puzzles, so it too is cut finely enough to share out evenly.
  static constexpr std::size_t kChunksPerThread = 32;

  // Chunks shrink toward the end of a file, so that the threads finish together.
  [[nodiscard]] std::size_t chunk_size() const {
    if (options_.chunk_size != 0) return options_.chunk_size;
    if (!file_->size()) return kLargestChunk;
    const std::size_t largest = ranges_ ? chunker_->format().largest_range : kLargestChunk;
    const std::uint64_t fair = *file_->size() / (kChunksPerThread * threads_);
    const std::uint64_t tapered =
        threads_ == 1 ? largest : std::min(fair, (*file_->size() - position_) / (4 * threads_));
    return std::clamp<std::uint64_t>(tapered, kSmallestChunk, largest);
  }

  void open(const Input& input) {
    file_ = std::make_shared<InputFile>(input.path);
    file_->require_unchanged(input.stamp);
    position_ = 0;
    chunker_.emplace(file_, options_.format, options_.read, chunk_size(),
                     file_->size() > 0 ? file_ : nullptr);
    ranges_ = ranges_of(file_, *chunker_);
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
  std::unique_ptr<Ranges> ranges_;
  std::uint64_t position_ = 0;
};

// The steps from a chunk to a batch.
class BatchMaker {
 public:
  BatchMaker(const StreamOptions& options, int threads)
      : chunks(options, threads),
        skipped(chunks.skip(options.numbers.low - 1)),
        options_(options),
        assembler_(options.read, skipped + 1),
        first_of_input_(skipped + 1) {}

  void scan_chunk(Slot& slot) const {
    slot.range.file ? std::exchange(slot.range, {}).scan(slot.chunk, slot.tokens, options_.read)
                    : scan(slot.chunk, slot.tokens, options_.read);
  }

  // In order.
  void assemble(Slot& slot) {
    StreamedBatch& batch = slot.batch;
    assembler_.assemble(slot.tokens, batch.ends_input, batch);
    if (batch.fatal && slot.chunk.is_binary) batch.fatal->line = 0;
    batch.first_of_input = first_of_input_;
    if (options_.checks_alignment && batch.first_number <= options_.numbers.high) {
      const auto spans_lines = [](const Token& token) {
        return token.kind == Token::kRows && token.layout.rows_per_line < kPuzzleRows;
      };
      spans_lines_ = spans_lines_ || std::ranges::any_of(slot.tokens.list(), spans_lines);
    }
    batch.may_be_shifted = spans_lines_ && (!batch.ends_input || batch.fatal);
    if (!batch.ends_input) return;
    spans_lines_ = false;
    first_of_input_ = assembler_.next_number();
    assembler_ = Assembler(options_.read, first_of_input_);
  }

  void unpack(Slot& slot) const {
    StreamedBatch& batch = slot.batch;
    batch.unpack(slot.tokens);
    // What follows the last puzzle that is wanted is not our concern.
    if (batch.last_number() >= options_.numbers.high && !batch.may_be_shifted) batch.fatal.reset();
    if (batch.last_number() > options_.numbers.high) batch.ends_input = false;
    batch.keep_only(options_.numbers);
    batch.text.clear();
  }

  // In order, once the batch has been used. Returns whether more are wanted.
  [[nodiscard]] bool conclude(const StreamedBatch& batch) const {
    if (batch.fatal) throw BadInput(batch.fatal->message(input_name(batch.input->path)));
    return batch.last_number() < options_.numbers.high || batch.may_be_shifted;
  }

  ChunkSource chunks;
  const std::uint64_t skipped;

 private:
  const StreamOptions& options_;
  Assembler assembler_;
  std::uint64_t first_of_input_;
  bool spans_lines_ = false;
};

void StreamedBatch::solve(const SearchContext& context, Search search) {
  answers.resize(puzzles.size());
  stats = internal::solve(puzzles, answers, context, search);
}

std::uint64_t stream_puzzles(const StreamOptions& options, ThreadPool& pool, const StreamJob& job) {
  if (options.numbers.low > options.numbers.high) return 0;
  std::vector<Slot> slots(pool.slots());
  for (std::size_t slot = 0; slot < slots.size(); ++slot) slots[slot].batch.slot = slot;
  BatchMaker maker(options, pool.threads());
  std::uint64_t reached = maker.skipped;

  const auto source = [&](std::size_t slot, Wait wait) {
    if (wait == Wait::kForever) job.pause();
    return maker.chunks.next(slots[slot], wait);
  };
  const auto work = [&](std::size_t slot) {
    maker.unpack(slots[slot]);
    job.work(slots[slot].batch);
  };
  // The last batch must get through the later stages before the pipeline ends, and none may follow it.
  bool has_ended = false;
  const auto deliver = [&](std::size_t slot) {
    StreamedBatch& batch = slots[slot].batch;
    if (has_ended) return;
    reached = batch.last_number();
    if (reached + 1 >= options.numbers.low) job.deliver(batch);
    has_ended = batch.fatal || !maker.conclude(batch);
  };
  struct Enough {};  // ends the pipeline early
  const auto conclude = [&](std::size_t slot) {
    if (!maker.conclude(slots[slot].batch)) throw Enough();
  };
  std::vector<PipelineStage> stages = {
      {.in_order = false, .run = [&](std::size_t slot) { maker.scan_chunk(slots[slot]); }, .name = "scan"},
      {.in_order = true, .run = [&](std::size_t slot) { maker.assemble(slots[slot]); }, .name = "assemble"},
      {.in_order = pool.split() == Split::kArrangements, .run = work, .name = "solve"}};
  std::ranges::copy(job.before_delivery, std::back_inserter(stages));
  stages.push_back({.in_order = true, .run = deliver, .name = "deliver"});
  std::ranges::copy(job.after_delivery, std::back_inserter(stages));
  stages.push_back({.in_order = true, .run = conclude, .name = "conclude"});
  try {
    pool.run_pipeline(source, stages);
  } catch (const Enough&) {
  }
  return reached;
}

struct BatchReader::State {
  StreamOptions options;
  BatchMaker maker{options, 1};
  Slot slot;
};

BatchReader::BatchReader(StreamOptions options) : state_(new State{std::move(options)}) {}
BatchReader::~BatchReader() = default;

const Batch* BatchReader::next() {
  auto& [options, maker, slot] = *state_;
  if (!maker.conclude(slot.batch) || maker.chunks.next(slot, Wait::kForever) == SourceStatus::kEnd)
    return nullptr;
  maker.scan_chunk(slot);
  maker.assemble(slot);
  maker.unpack(slot);
  return &slot.batch;
}

std::uint64_t count_puzzles(StreamOptions options, ThreadPool& pool) {
  options.numbers = {UINT64_MAX, UINT64_MAX};
  return stream_puzzles(options, pool, {});
}

BadInput no_puzzles_error(std::span<const Input> inputs) {
  return BadInput(printable(input_name(inputs.front().path)) + " has no puzzles" +
                  (inputs.size() > 1 ? ", and neither have the other inputs" : ""));
}

std::vector<Puzzle> read_puzzles(StreamOptions options, ThreadPool& pool, std::size_t most) {
  std::vector<Puzzle> puzzles;
  options.numbers.high = most;
  stream_puzzles(options, pool, {.deliver = [&](StreamedBatch& batch) {
                   puzzles.insert(puzzles.end(), batch.puzzles.begin(), batch.puzzles.end());
                 }});
  if (puzzles.empty()) throw no_puzzles_error(options.inputs);
  return puzzles;
}

std::vector<Puzzle> read_puzzles(std::vector<Input> inputs, std::size_t most) {
  ThreadPool alone(1);
  return read_puzzles({.inputs = std::move(inputs)}, alone, most);
}

}  // namespace platemaze::internal
