#include <algorithm>
#include <array>

#include "io/cli/commands.h"
#include "io/cli/report_files.h"
#include "io/cli/streaming.h"
#include "io/sets/verify/verifier.h"

namespace platemaze::internal {
namespace {

struct VerifyCommand {
  VerifyOptions options;
  std::optional<Verifier> verifier;
  std::string conclusion;
  double seconds = 0;
  Search search = Search::kBounded;
  Shard shard;
  InputOptions inputs;
  ReportFiles files;
  ThreadOptions threading;

  explicit VerifyCommand(CommandLine& line);
  ExitStatus run(const CommandLine& line);
};

VerifyCommand::VerifyCommand(CommandLine& line)
    : inputs(line), files(line, [this](bool /*is_terminal*/) { return conclusion; }), threading(line) {
  line.claims.text("--answers", "FILE", options.answers_path,
                   "The claimed answers, such as a solver's output. - is standard input");
  line.claims.text("--column", "NAME", options.column, "The column or JSON key that holds the answers");
  line.output.count("--list", "N", options.most_listed, 0, UINT64_MAX,
                    "How many wrong answers to list (default: 10)");
  line.claims.flag("--require-witness", options.requires_witness,
                   "Count an answer other than -1 as wrong unless it has a witness");
  files.add(line, "--json", "Also write JSON", [this] { return to_json(verifier->result(), shard); });
  files.add(line, "--junit", "Also write JUnit XML, for CI",
            [this] { return to_junit(verifier->result(), seconds); });
  add_search_option(line, search);
  add_shard_option(line, shard);
  threading.add_search_options(line);
}

ExitStatus VerifyCommand::run(const CommandLine& /*line*/) {
  const ReadOptions with_own_claims = {
      .with_claims = true, .needs_claims = true, .column = options.column, .with_witnesses = true};
  const StreamOptions stream =
      inputs.stream(options.answers_path.empty() ? with_own_claims : ReadOptions(), shard, threading.pool());
  if (options.answers_path == "-" && std::ranges::count(stream.inputs, "-", &Input::path) > 0) {
    throw BadUsage("the puzzles and the answers cannot both come from standard input");
  }
  const SearchContext context = threading.context();
  options.keeps_listed = files.writes("json") || files.writes("junit");
  verifier.emplace(options);
  files.refuse_overwrite(stream.inputs);
  files.refuse_overwrite(std::array{options.answers_path});
  files.open();
  Output& output = files.text_output();
  seconds = run_stream(stream, threading, output,
                       {[&](StreamedBatch& batch) { batch.solve(context, search); },
                        [&](StreamedBatch& batch) { output.write(verifier->compare(batch)); }})
                .seconds;
  // A shard may be empty, but not its whole set.
  if (verifier->result().puzzles == 0 && (shard.count == 1 || count_puzzles(stream, threading.pool()) == 0))
    throw no_puzzles_error(stream.inputs);
  conclusion = verifier->finish(shard.is_last());
  files.write(false);
  return verifier->result().passed() ? kSuccess : kWrongAnswer;
}

}  // namespace

constexpr Command kVerifyCommand = {
    "verify", "Compare claimed answers with the true ones",
    "Compares claimed answers with the true ones, and exits 1 if any is wrong, missing or extra. The claims "
    "come from --answers, or else from the NAME.out files of a folder, or else from the input itself. A "
    "claim may have a witness, which is an arrangement and a path. That is checked too.",
    "  platemaze verify puzzles-with-answers.txt\n"
    "  platemaze verify tests/\n"
    "  ./solver < puzzles.txt | platemaze verify puzzles.txt --answers -",
    defined_by<VerifyCommand>};

}  // namespace platemaze::internal
