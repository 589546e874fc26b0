#include <fmt/format.h>

#include "engine/search/witness.h"
#include "engine/sets/tally.h"
#include "io/base/os/files/input_file.h"
#include "io/base/os/terminal/terminal.h"
#include "io/base/text/escaping.h"
#include "io/cli/commands.h"
#include "io/cli/streaming.h"

namespace platemaze::internal {
namespace {

class Statistics {
 public:
  void add(const StreamedBatch& batch) {
    search_ += batch.stats;
    if (passed_over_ == 0 && batch.passed_over.lines > 0) {
      first_passed_over_ = fmt::format(", the first at {}:{}", printable(input_name(batch.input->path)),
                                       batch.passed_over.first);
    }
    passed_over_ += batch.passed_over.lines;
    answers_.add(batch.answers);
  }

  std::string report(const StreamTotals& totals, ThreadOptions& threading) {
    // A damaged puzzle went through the search as one that is blocked solid.
    search_.settled[kByCorners] -= totals.damaged;
    const auto solved = static_cast<double>(totals.puzzles - totals.damaged);
    const auto row = [&](std::string_view label, std::uint64_t count) {
      return count == 0 ? ""
                        : fmt::format("  {:24}{:12}  {:7.3f}%\n", label, count,
                                      100 * static_cast<double>(count) / solved);
    };
    std::string text =
        fmt::format("{} in {:.3f} s: {} a second, on {} with the {} kernel\n{} skipped{}\nanswers\n",
                    counted(totals.puzzles - totals.damaged, "puzzle"), totals.seconds,
                    counted(std::llround(solved / totals.seconds), "puzzle"),
                    counted(threading.pool().threads(), "thread"), threading.context().kernel->name,
                    counted(passed_over_, "line"), first_passed_over_);
    for (const Answer answer : answers_.answers())
      text += row(std::to_string(answer), answers_[answer] - (answer == kNoPath ? totals.damaged : 0));
    text += "settled by\n";
    for (int stage = 0; stage < kStages; ++stage) text += row(kStageNames[stage], search_.settled[stage]);
    text += fmt::format("{:26}{:12}\n", "BFS runs", search_.bfs_runs);
    if (search_.bfs_steps > 0) text += fmt::format("{:26}{:12}\n", "BFS steps", search_.bfs_steps);
    return text + fmt::format("{:26}{:12}\n", "puzzles shared by threads", search_.split_sweeps);
  }

 private:
  SearchStats search_;
  std::uint64_t passed_over_ = 0;
  std::string first_passed_over_;
  Tally answers_;
};

struct SolveCommand {
  Search search = Search::kBounded;
  ReadOptions read;
  bool with_witness = false;
  bool with_stats = false;
  Shard shard;
  BoundSharing sharing = BoundSharing::kShared;
  InputOptions inputs;
  ResultOutputOptions target;
  ThreadOptions threading;

  explicit SolveCommand(CommandLine& line);
  ExitStatus run(const CommandLine& line);
};

SolveCommand::SolveCommand(CommandLine& line)
    : inputs(line), target(line, ResultKind::kAnswer), threading(line) {
  line.output.flag("--witness", with_witness, "Also print the order of the plates, their turns and the path");
  add_keep_going_option(line, read);
  line.output.flag("--stats", with_stats,
                   "Report the speed, the skipped lines, how often each answer occurred, and the work of "
                   "each stage of the search");
  add_search_option(line, search);
  line.search.choice<BoundSharing>(
      "--bound", sharing, {{"shared", BoundSharing::kShared}, {"private", BoundSharing::kPrivate}},
      "Whether the threads that work on one puzzle share the best length so far (default: shared)");
  add_shard_option(line, shard);
  threading.add_search_options(line);
}

ExitStatus SolveCommand::run(const CommandLine& line) {
  const ResultFormat format = target.format();
  for (const char* option : {"--witness", "--keep-going"}) {
    if (format == ResultFormat::kNpy && line.has(option))
      throw BadUsage(fmt::format(
          "the npy format holds only answers, so it cannot be used with {}; write csv or jsonl", option));
  }

  SearchContext context = threading.context();
  context.sharing = sharing;
  const ResultKind kind = with_witness ? ResultKind::kWitness : ResultKind::kAnswer;
  const auto work = [&](StreamedBatch& batch) {
    if (with_witness && !with_stats && search == Search::kBounded) {
      // The search for a witness finds the answer too.
      batch.answers.resize(batch.size);
      settle_quickly(batch.puzzles, batch.answers, *context.kernel);
    } else {
      batch.solve(context, search);
    }
    format_batch(batch, format, kind, [&](ResultText& text, std::size_t first, std::size_t last) {
      if (!with_witness) return text.add(std::span(batch.answers).subspan(first, last - first));
      find_witnesses(batch.puzzles.subspan(first, last - first), std::span(batch.answers).subspan(first),
                     *context.kernel, search, [&](const Witness& witness) { text.add(witness); });
    });
  };

  StreamOptions stream = inputs.stream(read, shard, threading.pool());
  Output output(target.path_for(stream));
  Statistics statistics;
  if (format == ResultFormat::kNpy) {
    output.refuse_terminal();
    output.start_with(header_for_answers);
  }
  if (shard.is_first()) output.write(header_for(format, kind));
  const auto deliver = [&](StreamedBatch& batch) {
    output.hand_over(batch.slot, batch.text);
    if (with_stats) statistics.add(batch);
  };
  const StreamTotals totals =
      run_stream(stream, threading, output, {work, deliver, {}, output.stages(threading.pool().slots())});
  output.commit();
  const ExitStatus status = status_after(totals);
  if (with_stats) write_to_stderr(statistics.report(totals, threading));
  return status;
}

}  // namespace

constexpr Command kSolveCommand = {
    "solve", "Print each puzzle's answer",
    "Prints each puzzle's answer on a line, in input order. On a pipe, each answer comes out as soon as its "
    "puzzle has arrived, so another program can send a puzzle and wait.",
    "  platemaze solve puzzles.txt\n"
    "  platemaze solve big.txt.zst -o answers.csv --stats\n"
    "  platemaze solve --witness --to jsonl < puzzle.txt",
    defined_by<SolveCommand>};

}  // namespace platemaze::internal
