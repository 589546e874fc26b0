#include "io/cli/streaming.h"

#include <fmt/format.h>

#include "io/base/os/files/input_file.h"
#include "io/base/os/terminal/terminal.h"

namespace platemaze::internal {

StreamTotals run_stream(StreamOptions options, ThreadOptions& threading, Output& output, StreamJob job) {
  options.read.kernel = threading.context().kernel;
  StreamTotals totals;
  Progress progress;
  job.pause = [&] { output.flush(); };
  job.deliver = [&, deliver = job.deliver](StreamedBatch& batch) {
    if (output.is_terminal() || !batch.damaged.empty()) progress.erase();
    deliver(batch);
    for (const Damage& damage : batch.damaged) tell_user(damage.message(input_name(batch.input->path)));
    totals.puzzles += batch.size;
    totals.damaged += batch.damaged.size();
    progress.update(totals.puzzles, batch.share_read);
  };
  try {
    totals.last_number = stream_puzzles(options, threading.pool(), job);
  } catch (...) {
    output.flush();
    throw;
  }
  totals.seconds = progress.seconds();
  return totals;
}

void format_batch(StreamedBatch& batch, ResultFormat format, ResultKind kind,
                  FunctionRef<void(ResultText&, std::size_t, std::size_t)> add_good) {
  ResultText text(batch.text, format, kind, batch.first_number);
  std::size_t first = 0;
  for (const Damage& damage : batch.damaged) {
    add_good(text, first, batch.index_of(damage));
    text.add_error(damage.message(input_name(batch.input->path)));
    first = batch.index_of(damage) + 1;
  }
  add_good(text, first, batch.size);
}

ExitStatus status_after(const StreamTotals& totals) {
  if (totals.damaged == 0) return kSuccess;
  tell_user(fmt::format("{} of {} could not be read", totals.damaged, counted(totals.puzzles, "puzzle")));
  return kBadInput;
}

}  // namespace platemaze::internal
