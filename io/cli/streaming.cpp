#include "io/cli/streaming.h"

#include <fmt/core.h>

#include "io/system/input_file.h"
#include "io/system/progress.h"

namespace platemaze::internal {

StreamTotals run_stream(StreamOptions options, Workers& workers, Output& output,
                        const std::function<void(Parcel&)>& work,
                        const std::function<void(Parcel&)>& deliver) {
  options.scan.kernel = workers.machine().kernel;
  StreamTotals totals;
  Progress progress;
  const auto deliver_and_count = [&](Parcel& parcel) {
    if (output.is_terminal() || !parcel.batch.damaged.empty()) progress.erase();
    deliver(parcel);
    for (const Fault& fault : parcel.batch.damaged) tell_user(fault.message(input_name(parcel.input->path)));
    totals.puzzles += parcel.batch.size;
    totals.damaged += parcel.batch.damaged.size();
    progress.update(totals.puzzles, parcel.share_read);
  };
  try {
    stream_puzzles(options, workers.team(),
                   {.work = work, .deliver = deliver_and_count, .pause = [&] { output.flush(); }});
  } catch (...) {
    output.flush();
    throw;
  }
  totals.seconds = progress.seconds();
  return totals;
}

void solve_parcel(Parcel& parcel, const Machine& machine, Search search) {
  parcel.answers.resize(parcel.batch.size);
  parcel.stats = solve(parcel.batch.puzzles, parcel.answers, machine, search);
}

void format_parcel(Parcel& parcel, ResultFormat format, ResultKind kind,
                   FunctionRef<void(ResultText&, std::size_t, std::size_t)> add_good) {
  const Batch& batch = parcel.batch;
  ResultText text(parcel.text, format, kind, batch.first_number);
  std::size_t first = 0;
  for (const Fault& fault : batch.damaged) {
    add_good(text, first, batch.index_of(fault));
    text.add_error(fault.message(input_name(parcel.input->path)));
    first = batch.index_of(fault) + 1;
  }
  add_good(text, first, batch.size);
}

ExitStatus finish_stream(Output& output, const StreamTotals& totals) {
  output.commit();
  if (totals.damaged == 0) return kSuccess;
  tell_user(fmt::format("{} of {} could not be read", totals.damaged, counted(totals.puzzles, "puzzle")));
  return kBadInput;
}

}  // namespace platemaze::internal
