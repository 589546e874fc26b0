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
  if (has_part_seed && !filters.part) throw BadUsage("--part-seed needs --part");
  if (seed && filters.part && !has_part_seed) {
    throw BadUsage(fmt::format(
        "--seed no longer chooses the split of --part. Add --part-seed {} for the split that this seed gave "
        "before release 2.0.0, or --part-seed 0 for the default one. Use the same number for every part",
        *seed));
  }
  if (seed && !needs_chance && !filters.each && !filters.part)
    throw BadUsage("--seed has no effect without --sample, --shuffle or --each");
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
    tell_user(
        fmt::format("the sample has only {}, as there were no more", counted(totals.written, "puzzle")));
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
      "Only these puzzle numbers, such as 500.. or 1..3 or 7. A negative one counts from the end, so -10.. "
      "is the last ten");
  add_answer_option(line, filters.answers);
  line.puzzles.option(
      "--part", "LOW..HIGH", [this](const std::string& text) { filters.part = parse_part(text); },
      "Only this share of the set. 0..0.8 and 0.8..1 split it about 80:20. A puzzle and its copies are "
      "always in the same part, even if the set grows");
  line.puzzles.number(
      "--part-seed", "S", filters.part_seed, std::uint64_t{0}, UINT64_MAX,
      "Choose another split. Use the same number for the training part and the test part (default: 0)");
  line.puzzles.flag(
      "--unique", filters.unique,
      "Drop copies of earlier puzzles. This needs about 24 bytes of memory for each distinct puzzle");
  line.puzzles.count("--each", "N", filters.each, 1, UINT64_MAX,
                     "At most N puzzles for each answer. It takes the first N. With --seed, --sample or "
                     "--shuffle, it picks them at random");
  line.puzzles.count("--sample", "N", filters.sample, 1, UINT64_MAX, "Only N puzzles, chosen at random");
  line.output.flag("--canonical", filters.canonical,
                   "Rewrite all copies of a puzzle to one form. With --to line, `sort -u` can then remove "
                   "copies from a set that is too big for memory");
  line.output.flag("--shuffle", filters.shuffle,
                   "Write the puzzles in a random order. They need not fit in memory");
  line.puzzles.number("--seed", "S", seed, std::uint64_t{0}, UINT64_MAX,
                      "The random seed of --each, --sample and --shuffle (default: 0 with --part, or else a "
                      "new one, which is printed)");
  add_shard_option(line, extent.shard);
}

ExitStatus SelectCommand::run(const CommandLine& line) {
  for (const char* option : {"--range", "--unique", "--each", "--sample", "--shuffle"}) {
    if (line.has(option) && extent.shard.count > 1)
      throw BadUsage(fmt::format("{} looks at the whole set, so it cannot be used with --shard", option));
  }
  choose_seed(seed, line.has("--part-seed"), filters);
  const Rewriting::Totals totals = rewriting.run(filters, extent);
  tell_of_shortfall(filters, extent, totals);
  return totals.status;
}

}  // namespace

constexpr Command kSelectCommand = {
    "select", "Filter, sample, split or shuffle a set",
    "Writes the puzzles that pass the filters, which apply in the order listed. Two puzzles are copies if "
    "one is the other with its plates reordered or turned, or with all five flipped over.",
    "  platemaze select big.pmz --answer 20.. --with-answers --to line\n"
    "  platemaze select big.pmz --part 0..0.8 --shuffle -o train.csv\n"
    "  platemaze select big.pmz --unique --sample 100 --seed 1 -o sample.txt",
    defined_by<SelectCommand>};

}  // namespace platemaze::internal
