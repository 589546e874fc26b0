#include "io/cli/shared_options.h"

#include "io/stream/cores.h"

namespace platemaze::internal {

void add_output_option(CommandLine& line, std::string& path) {
  line.text("-o,--output", "FILE", path, "Write here, whole or not at all; .gz and .zst compress");
}

void add_from_option(CommandLine& line, std::optional<Syntax>& syntax) {
  line.choice<Syntax>("--from", syntax,
                      {{"judge", Syntax::kLines},
                       {"line", Syntax::kLines},
                       {"jsonl", Syntax::kLines},
                       {"json", Syntax::kJson},
                       {"packed", Syntax::kPacked}},
                      "The input's format (default: recognised by content)");
}

void add_to_option(CommandLine& line, PuzzleFormat& format) {
  using enum PuzzleFormat;
  line.choice<PuzzleFormat>("--to", format,
                            {{"judge", kJudge}, {"line", kLine}, {"jsonl", kJsonl}, {"packed", kPacked}},
                            "The format to write (default: judge)");
}

void add_format_option(CommandLine& line, ResultFormat& format) {
  using enum ResultFormat;
  line.choice<ResultFormat>("--format", format, {{"plain", kPlain}, {"csv", kCsv}, {"jsonl", kJsonl}},
                            "How to write results (default: plain)");
}

void add_kernel_option(CommandLine& line, const Kernel*& kernel) {
  line.option(
      "--kernel", "NAME", [&kernel](const std::string& name) { kernel = &kernel_named(name); },
      "Force an instruction set; `platemaze --version` lists them");
}

void add_search_option(CommandLine& line, Search& search) {
  line.choice<Search>("--search", search,
                      {{"bounded", Search::kBounded}, {"exhaustive", Search::kExhaustive}},
                      "Use every pruning rule (default), or next to none");
}

InputOptions::InputOptions(CommandLine& line) {
  line.operands("FILE", paths_, "Files, or folders of NAME.in (default: standard input)");
  add_from_option(line, syntax_);
}

StreamOptions InputOptions::stream(ReadOptions read) const {
  return {.inputs = list_inputs(paths_), .syntax = syntax_, .read = read};
}

Workers::Workers(CommandLine& line) {
  line.number("-j,--threads", "N", threads_, 1, kMostThreads, "Threads to use (default: the usable cores)");
}

void Workers::add_search_options(CommandLine& line) {
  line.choice<Split>(
      "--split", split_,
      {{"auto", Split::kAuto}, {"puzzles", Split::kPuzzles}, {"arrangements", Split::kArrangements}},
      "What the threads share out (default: auto)");
  add_kernel_option(line, kernel_);
}

int Workers::threads() const { return threads_ ? *threads_ : usable_cores(); }

Team& Workers::team() {
  if (team_) return *team_;
  const int count = threads();
  oversubscription_.emplace(count);
  return team_.emplace(count, split_);
}

}  // namespace platemaze::internal
