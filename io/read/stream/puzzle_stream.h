#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/parallel/thread_pool.h"
#include "engine/search/stats.h"
#include "io/read/parse/assembler.h"
#include "io/read/parse/chunk.h"
#include "io/read/stream/inputs.h"

namespace platemaze::internal {

struct StreamOptions {
  std::vector<Input> inputs;
  std::optional<Syntax> syntax;  // recognised by content unless given
  ReadOptions read;
  ScanOptions scan;
  std::size_t chunk_size = 0;  // chosen to suit the input unless given
};

// A batch on its way through a command. These are reused, with their buffers.
struct StreamedBatch : Batch {
  const Input* input = nullptr;
  bool ends_input = false;
  std::optional<double> share_read;  // of all the inputs, if their sizes are known

  // For the command to fill.
  std::vector<Answer> answers;
  SearchStats stats;
  std::string text;
};

struct StreamJob {
  std::function<void(StreamedBatch&)> work;  // on many batches at once, unless the pool splits arrangements
  std::function<void(StreamedBatch&)> deliver;  // in input order
  std::function<void()> pause = [] {};          // all is delivered, and we are about to wait for input
};

// Reads, scans, assembles, works and delivers, as an ordered pipeline in constant memory. Bad input
// throws BadInput, after everything before it has been delivered.
void stream_puzzles(const StreamOptions& options, ThreadPool& pool, const StreamJob& job);

// In order, and no further than is wanted: the rest of the input may be huge or damaged.
void visit_puzzles(const StreamOptions& options, ThreadPool& pool,
                   FunctionRef<bool(const Puzzle&)> wants_more);

std::vector<Puzzle> read_puzzles(const StreamOptions& options, ThreadPool& pool, std::size_t most = SIZE_MAX);

}  // namespace platemaze::internal
