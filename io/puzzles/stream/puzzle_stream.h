#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/parallel/thread_pool.h"
#include "engine/search/solve.h"
#include "engine/search/stats.h"
#include "io/puzzles/formats/assembler.h"
#include "io/puzzles/formats/format.h"
#include "io/puzzles/stream/inputs.h"

namespace platemaze::internal {

struct StreamOptions {
  std::vector<Input> inputs;
  const Format* format = nullptr;  // recognised by content unless given
  ReadOptions read;
  // The puzzles that are wanted. Earlier ones are sought past where the format allows, and later ones are not
  // read.
  Range<std::uint64_t> numbers = {1, UINT64_MAX};
  // Where puzzles span lines, a lost row shifts all later ones, and may show only at the input's end. So read
  // on to there.
  bool checks_alignment = false;
  // A pipe that gives no bytes is an empty set, or else its writer has failed. So it is refused if the output
  // would replace something.
  bool refuses_empty_pipe = false;
  std::size_t chunk_size = 0;  // chosen to suit the input unless given
};

// A batch on its way through a command. These are reused, with their buffers.
struct StreamedBatch : Batch {
  const Input* input = nullptr;
  std::uint64_t first_of_input = 1;  // the number of the first puzzle that was read from it
  bool ends_input = false;
  bool may_be_shifted = false;       // until its input has been read to the end
  std::optional<double> share_read;  // of all the inputs, if their sizes are known

  // For the command to fill. Anything more of its own can be kept by slot.
  std::size_t slot = 0;
  std::vector<Answer> answers;
  SearchStats stats;
  std::string text;

  // Fills in `answers` and `stats`.
  void solve(const SearchContext& context, Search search = Search::kBounded);
};

struct StreamJob {
  // On many batches at once, unless the pool splits arrangements.
  std::function<void(StreamedBatch&)> work = [](StreamedBatch& /*batch*/) {};
  std::function<void(StreamedBatch&)> deliver = [](StreamedBatch& /*batch*/) {};  // in input order
  // These go between those two, and after both. They get the batch's slot.
  std::vector<PipelineStage> before_delivery;
  std::vector<PipelineStage> after_delivery;
  std::function<void()> pause = [] {};  // all is delivered, and we are about to wait for input
};

// Reads, scans, assembles, works and delivers, as an ordered pipeline in constant memory. Bad input
// throws BadInput, after everything before it has been delivered. Returns the last puzzle number reached.
std::uint64_t stream_puzzles(const StreamOptions& options, ThreadPool& pool, const StreamJob& job);

// The same on the calling thread alone, for a caller who asks for each batch.
class BatchReader {
 public:
  explicit BatchReader(StreamOptions options);
  ~BatchReader();

  // Null at the end. The batch may be empty, and lasts until the next call. Throws BadInput, once the puzzles
  // before the damage have been given.
  const Batch* next();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// A binary file is counted by its headers, and any other by reading it.
std::uint64_t count_puzzles(StreamOptions options, ThreadPool& pool);

// For a command that would pass if it had nothing to test.
BadInput no_puzzles_error(std::span<const Input> inputs);

// No further than is wanted: the rest of the input may be huge or damaged. Throws BadInput if there are none.
std::vector<Puzzle> read_puzzles(StreamOptions options, ThreadPool& pool, std::size_t most = SIZE_MAX);
// The same on the calling thread alone.
std::vector<Puzzle> read_puzzles(std::vector<Input> inputs, std::size_t most = SIZE_MAX);

}  // namespace platemaze::internal
