#pragma once

#include <array>
#include <cstdint>
#include <functional>

#include "io/cli/shared_options.h"
#include "io/puzzles/stream/output.h"

namespace platemaze::internal {

struct StreamTotals {
  std::uint64_t puzzles = 0;
  std::uint64_t last_number = 0;  // that was reached, wanted or not
  std::uint64_t damaged = 0;
  double seconds = 0;
};

// Streams puzzles for a command: shows progress, reports damaged puzzles, and flushes the output before
// waiting for input or failing. The job's `deliver` writes to that output, or hands over
// to it if its stages are among those after that.
StreamTotals run_stream(StreamOptions options, ThreadOptions& threading, Output& output, StreamJob job);

// Writes a batch's results: `add_good(text, first, last)` for each run of undamaged puzzles, and an
// error for each damaged one.
void format_batch(StreamedBatch& batch, ResultFormat format, ResultKind kind,
                  FunctionRef<void(ResultText& text, std::size_t first, std::size_t last)> add_good);

// The status of a run that reached the end. It says how many puzzles were damaged.
ExitStatus status_after(const StreamTotals& totals);

}  // namespace platemaze::internal
