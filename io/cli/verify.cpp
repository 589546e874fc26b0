#include <algorithm>

#include "io/cli/commands.h"
#include "io/cli/streaming.h"
#include "io/read/stream/verifier.h"

namespace platemaze::internal {
namespace {

ExitStatus run_verify(CommandLine& line) {
  std::string answers_path;
  std::string output_path;
  std::uint64_t most_listed = 10;
  Search search = Search::kBounded;
  Shard shard;
  InputOptions inputs(line);
  line.text("--answers", "FILE", answers_path, "A solver's output, or results with witnesses; - is stdin");
  line.number("--list", "N", most_listed, std::uint64_t{0}, UINT64_MAX, "Mismatches to list (default: 10)");
  add_output_option(line, output_path);
  add_search_option(line, search);
  add_shard_option(line, shard);
  ThreadOptions threading(line);
  threading.add_search_options(line);
  line.parse();

  const StreamOptions stream = inputs.stream({.with_claims = answers_path.empty()}, shard, threading.pool());
  if (answers_path == "-" && std::ranges::count(stream.inputs, "-", &Input::path) > 0) {
    throw BadUsage("the puzzles and the answers cannot both come from standard input");
  }
  const SearchContext context = threading.context();
  Verifier verifier(answers_path, most_listed);
  Output output(output_path);
  run_stream(
      stream, threading, output, [&](StreamedBatch& batch) { solve_batch(batch, context, search); },
      [&](StreamedBatch& batch) { output.write(verifier.compare(batch)); });
  output.write(verifier.finish(shard.is_last()));
  output.commit();
  return verifier.passed() ? kSuccess : kWrongAnswer;
}

}  // namespace

constexpr Command kVerifyCommand = {"verify", "Compare claimed answers with the true ones",
                                    "  platemaze verify puzzles-with-answers.txt\n"
                                    "  platemaze verify tests/\n"
                                    "  ./solver < puzzles.txt | platemaze verify puzzles.txt --answers -",
                                    run_verify};

}  // namespace platemaze::internal
