#include <algorithm>

#include "io/cli/commands.h"
#include "io/cli/streaming.h"
#include "io/system/terminal.h"
#include "io/write/puzzle_output.h"

namespace platemaze::internal {
namespace {

ExitStatus run_convert(CommandLine& line) {
  std::string output_path;
  PuzzleFormat format = PuzzleFormat::kJudge;
  bool with_answers = false;
  bool no_answers = false;
  InputOptions inputs(line);
  add_to_option(line, format);
  add_output_option(line, output_path);
  line.flag("--with-answers", with_answers, "Write true answers, not the input's claimed ones");
  line.flag("--no-answers", no_answers, "Drop the input's claimed answers");
  ThreadOptions threading(line);
  line.parse();
  if (with_answers && no_answers) throw BadUsage("give --with-answers or --no-answers, not both");
  if (with_answers) refuse_answers_in(format);

  const SearchContext context = threading.context();
  const bool keep_claims = !with_answers && !no_answers;
  const auto work = [&](StreamedBatch& batch) {
    if (with_answers) solve_batch(batch, context);
    for (std::size_t i = 0; i < batch.size; ++i) {
      const Claim answer = with_answers ? batch.answers[i] : keep_claims ? batch.claims[i] : Claim();
      append_puzzle(batch.text, format, batch.puzzles[i], answer);
    }
  };
  const StreamOptions stream = inputs.stream({.with_claims = keep_claims});
  Output output(output_path);
  PuzzleOutput puzzles(output, format);
  std::uint64_t dropped = 0;
  run_stream(stream, threading, output, work, [&](StreamedBatch& batch) {
    puzzles.write(batch.text);
    if (format == PuzzleFormat::kNpy) dropped += std::ranges::count_if(batch.claims, &Claim::has_value);
  });
  puzzles.commit();
  if (dropped > 0) tell_user("npy holds only cells, so it lacks the input's " + counted(dropped, "answer"));
  return kSuccess;
}

}  // namespace

constexpr Command kConvertCommand = {"convert", "Rewrite puzzles in another format",
                                     "  platemaze convert notes.md --no-answers\n"
                                     "  platemaze convert big.txt.gz --to packed -o big.pmz\n"
                                     "  platemaze convert tests/ --to line --with-answers",
                                     run_convert};

}  // namespace platemaze::internal
