#include <fmt/format.h>

#include "io/cli/commands.h"
#include "io/cli/rewriting.h"
#include "io/os/terminal/terminal.h"

namespace platemaze::internal {
namespace {

// Fewer puzzles than were asked for are no error, but the user should know.
void tell_of_shortfall(const Filters& filters, Rewriting::Totals totals) {
  const auto [first, last] = filters.numbers;
  if (totals.last_number < (last == UINT64_MAX ? first : last))
    tell_user(
        fmt::format("--range goes past the end: the input has {}", counted(totals.last_number, "puzzle")));
  if (totals.written == 0) {
    tell_user("no puzzle was selected");
  } else if (totals.written < filters.sample) {
    tell_user(fmt::format("the sample has only {}, which is all that there were",
                          counted(totals.written, "puzzle")));
  }
}

ExitStatus run_select(CommandLine& line) {
  Filters filters;
  std::optional<std::uint64_t> seed;
  line.option(
      "--range", "N|FIRST..LAST",
      [&](const std::string& text) {
        filters.numbers = parse_range<std::uint64_t>(text, {1, UINT64_MAX});
      },
      "Only these puzzle numbers, such as 1..3, 500.. or 7");
  add_answer_option(line, filters.answers);
  line.flag("--unique", filters.unique,
            "Only the first of puzzles that are copies: reordered, turned or all flipped");
  line.number("--sample", "N", filters.sample, std::uint64_t{1}, UINT64_MAX,
              "Only N of those, chosen at random");
  add_seed_option(line, seed);
  line.flag("--canonical", filters.canonical, "Rewrite each puzzle so that such copies have equal bytes");
  Rewriting rewriting(line);
  line.parse();
  if (seed && !filters.sample) throw BadUsage("--seed is for --sample");
  if (filters.sample) filters.seed = seed_or_new(seed);
  const Rewriting::Totals totals = rewriting.run(filters);
  tell_of_shortfall(filters, totals);
  return totals.status;
}

}  // namespace

constexpr Command kSelectCommand = {"select", "Keep puzzles by number, answer, symmetry or chance",
                                    "  platemaze select big.pmz --answer 20.. --with-answers --to line\n"
                                    "  platemaze select big.pmz --range 1000001..1000010\n"
                                    "  platemaze select big.pmz --unique --sample 100 --seed 1 -o sample.txt",
                                    run_select};

}  // namespace platemaze::internal
