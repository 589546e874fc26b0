#include <fmt/format.h>

#include "io/base/os/terminal/terminal.h"
#include "io/cli/commands.h"
#include "io/cli/rewriting.h"
#include "io/sets/select/quotas.h"

namespace platemaze::internal {
namespace {

// As parse_range, but a negative number counts from the end.
Range<Position> parse_positions(std::string_view text) {
  if (!text.starts_with('-') && text.find("..-") == std::string_view::npos) {
    const auto [first, last] = parse_range<std::uint64_t>(text, {1, UINT64_MAX});
    return {{first}, {last}};
  }
  const auto position = [](std::string_view part, std::uint64_t open) {
    const bool is_from_end = part.starts_with('-');
    return Position{
        part.empty() ? open : number_within<std::uint64_t>(part.substr(is_from_end ? 1 : 0), 1, UINT64_MAX),
        is_from_end};
  };
  const std::size_t dots = text.find("..");
  const Position first = position(text.substr(0, dots), 1);
  const Position last = dots == std::string_view::npos ? first : position(text.substr(dots + 2), UINT64_MAX);
  if (first.is_from_end && last.is_from_end && first.number < last.number)
    throw std::invalid_argument("put the lower end first");
  return {first, last};
}

Range<double> parse_part(std::string_view text) {
  const Range<double> part = parse_range<double>(text, {0, 1});
  if (part.low == part.high) throw std::invalid_argument("give two different ends, such as 0..0.8");
  return part;
}

void choose_seed(std::optional<std::uint64_t> seed, bool has_part_seed, Filters& filters) {
  const bool needs_chance = filters.sample || filters.shuffle;
  if (has_part_seed && !filters.part) throw BadUsage("--part-seed is for --part");
  if (seed && filters.part && !has_part_seed) {
    throw BadUsage(
        "--seed does not choose the split; also give --part-seed, with the same number for every part of the "
        "set, such as 0");
  }
  if (seed && !needs_chance && !filters.each && !filters.part)
    throw BadUsage("--seed is for --sample, --shuffle and --each");
  filters.seed = needs_chance && !filters.part ? seed_or_new(seed) : seed.value_or(0);
  filters.each_is_random = filters.each && (seed || needs_chance);
}

// Fewer puzzles than were asked for are no error, but the user should know.
void tell_of_shortfall(const Filters& filters, const Extent& extent, const Rewriting::Totals& totals) {
  const auto [first, last] = totals.numbers;
  if (extent.shard.count == 1 && first <= last && totals.last_number > 0 &&
      totals.last_number < (last == UINT64_MAX ? first : last))
    tell_user(
        fmt::format("--range goes past the end: the input has {}", counted(totals.last_number, "puzzle")));
  if (filters.each) {
    auto counts = totals.offered;
    for (Answer answer = kNoPath; filters.answers && answer <= kLongestPath; answer = next_answer(answer)) {
      if (filters.answers->contains(answer)) counts.try_emplace(answer);
    }
    if (const std::string few = shortfall_of(counts, *filters.each); !few.empty()) tell_user(few);
  }
  if (totals.written == 0) {
    tell_user("no puzzle was selected");
  } else if (totals.written < filters.sample) {
    tell_user(fmt::format("the sample has only {}, which is all that there were",
                          counted(totals.written, "puzzle")));
  }
}

struct SelectCommand {
  Filters filters;
  Extent extent;
  std::optional<std::uint64_t> seed;
  Rewriting rewriting;

  explicit SelectCommand(CommandLine& line);
  ExitStatus run(const CommandLine& line);
};

SelectCommand::SelectCommand(CommandLine& line) : rewriting(line) {
  line.puzzles.option(
      "--range", "N|FIRST..LAST", [this](const std::string& text) { extent.range = parse_positions(text); },
      "Only these puzzle numbers, such as 1..3, 500.. or 7; -10.. is the last ten");
  add_answer_option(line, filters.answers);
  line.puzzles.option(
      "--part", "LOW..HIGH", [this](const std::string& text) { filters.part = parse_part(text); },
      "Only a share: 0..0.8 and 0.8..1 split a set, with no copies across them");
  line.puzzles.number("--part-seed", "S", filters.part_seed, std::uint64_t{0}, UINT64_MAX,
                      "Which split the --part is a share of; the same for all its parts (default: 0)");
  line.puzzles.flag("--unique", filters.unique,
                    "Only the first of puzzles that are copies: reordered, turned or all flipped");
  line.puzzles.count("--each", "N", filters.each, 1, UINT64_MAX,
                     "At most N for each answer: the first, or with a seed any at random");
  line.puzzles.count("--sample", "N", filters.sample, 1, UINT64_MAX, "Only N of those, chosen at random");
  line.output.flag("--canonical", filters.canonical,
                   "Rewrite each puzzle so that its copies have equal bytes");
  line.output.flag("--shuffle", filters.shuffle, "Write them in a random order");
  add_seed_option(line, seed);
  add_shard_option(line, extent.shard);
}

ExitStatus SelectCommand::run(const CommandLine& line) {
  for (const char* option : {"--range", "--unique", "--each", "--sample", "--shuffle"}) {
    if (line.has(option) && extent.shard.count > 1)
      throw BadUsage(fmt::format("{} looks at the whole set, so it does not go with --shard", option));
  }
  choose_seed(seed, line.has("--part-seed"), filters);
  const Rewriting::Totals totals = rewriting.run(filters, extent);
  tell_of_shortfall(filters, extent, totals);
  return totals.status;
}

}  // namespace

constexpr Command kSelectCommand = {"select", "Keep puzzles by number, answer, symmetry or chance",
                                    "  platemaze select big.pmz --answer 20.. --with-answers --to line\n"
                                    "  platemaze select big.pmz --part 0..0.8 --shuffle -o train.csv\n"
                                    "  platemaze select big.pmz --unique --sample 100 --seed 1 -o sample.txt",
                                    defined_by<SelectCommand>};

}  // namespace platemaze::internal
