#include "engine/search/census.h"

#include "io/cli/commands.h"
#include "io/cli/streaming.h"

namespace platemaze::internal {
namespace {

struct CensusCommand {
  ReadOptions read;
  Shard shard;
  InputOptions inputs;
  ResultOutputOptions target;
  ThreadOptions threading;

  explicit CensusCommand(CommandLine& line);
  ExitStatus run(const CommandLine& line);
};

CensusCommand::CensusCommand(CommandLine& line)
    : inputs(line), target(line, ResultKind::kCensus), threading(line) {
  add_keep_going_option(line, read);
  add_shard_option(line, shard);
  threading.add_search_options(line);
}

ExitStatus CensusCommand::run(const CommandLine& /*line*/) {
  const ResultFormat format = target.format();

  const SearchContext context = threading.context();
  const auto work = [&](StreamedBatch& batch) {
    // The cuts find most puzzles with no path far sooner than the sieve does.
    batch.answers.resize(batch.size);
    settle_quickly(batch.puzzles, batch.answers, *context.kernel);
    const auto add_censuses = [&](ResultText& text, std::size_t first, std::size_t last) {
      for (std::size_t i = first; i < last; ++i)
        text.add(batch.answers[i] == kNoPath ? kNoPathAtAll : take_census(batch.puzzles[i], context));
    };
    format_batch(batch, format, ResultKind::kCensus, add_censuses);
  };
  StreamOptions stream = inputs.stream(read, shard, threading.pool());
  Output output(target.path_for(stream));
  if (shard.is_first()) output.write(header_for(format, ResultKind::kCensus));
  const auto deliver = [&](StreamedBatch& batch) { output.hand_over(batch.slot, batch.text); };
  const StreamTotals totals =
      run_stream(stream, threading, output, {work, deliver, {}, output.stages(threading.pool().slots())});
  output.commit();
  return status_after(totals);
}

}  // namespace

constexpr Command kCensusCommand = {
    "census", "Count each puzzle's 122,880 arrangements by path length",
    "Finds the shortest path in each of a puzzle's 122,880 arrangements, and counts the arrangements with "
    "each length. `-1:122860 22:20` means that 20 have a path of 22 moves, and the rest have none.",
    "  platemaze census puzzle.txt\n"
    "  platemaze census tests/ -o counts.csv",
    defined_by<CensusCommand>};

}  // namespace platemaze::internal
