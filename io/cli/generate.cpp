#include <fmt/format.h>

#include <algorithm>

#include "engine/generate/families.h"
#include "io/base/os/terminal/terminal.h"
#include "io/cli/commands.h"
#include "io/cli/shared_options.h"
#include "io/puzzles/stream/output.h"
#include "io/sets/select/quotas.h"

namespace platemaze::internal {
namespace {

// A Generator or Quotas.
template <class Maker, class... More>
Maker maker_for(Recipe recipe, const Workload* kind, std::optional<std::uint64_t> seed, Shard shard,
                More... more) {
  if (kind != nullptr) take_workload(*kind, recipe);
  recipe.seed = seed_or_new(seed, shard);
  try {
    return Maker(recipe, more...);
  } catch (const std::invalid_argument& error) {
    throw BadUsage(fmt::format("--answer: {}", error.what()));
  }
}

constexpr std::string_view kEffortAdvice =
    "raise --effort, or choose another --answer, --workload or --density. For random puzzles with a long "
    "answer, use --workload fair";

void check_each_options(const CommandLine& line) {
  if (!line.has("--answer")) throw BadUsage("--each needs --answer LOW..HIGH, to say which answers");
  if (line.has("--count")) throw BadUsage("give --count or --each, not both");
}

ExitStatus status_of(const Quotas& quotas, std::uint64_t each) {
  const std::string unfilled = shortfall_of(quotas.counts(), each);
  if (unfilled.empty()) return kSuccess;
  tell_user(
      fmt::format("{}. The puzzles that were found are written. To find more, {}", unfilled, kEffortAdvice));
  return kBadInput;
}

struct Plan {
  std::function<void(std::uint64_t first, std::span<Puzzle> puzzles)> make;
  std::uint64_t begin;
  std::uint64_t end;
  std::uint64_t batch_size;
  bool with_answers = false;
};

void write_puzzles(const Plan& plan, ThreadPool& pool, Output& output) {
  struct GeneratedBatch {
    std::uint64_t first;
    std::size_t count;
    Contents made;
  };
  std::vector<GeneratedBatch> batches(pool.slots());
  Progress progress;
  std::uint64_t next = plan.begin;
  const auto source = [&](std::size_t slot, Wait /*wait*/) {
    batches[slot].first = next;
    next += batches[slot].count = std::min(plan.batch_size, plan.end - next);
    if (batches[slot].count == 0) return SourceStatus::kEnd;
    return plan.end - plan.begin <= plan.batch_size ? SourceStatus::kLoneItem : SourceStatus::kItem;
  };
  const auto make = [&](std::size_t slot) {
    auto& [first, count, made] = batches[slot];
    made = {.puzzles = std::vector<Puzzle>(count)};
    plan.make(first, made.puzzles);
    if (!plan.with_answers) return;
    std::vector<Answer> answers(count);
    solve(made.puzzles, answers);
    made.claims.assign(answers.begin(), answers.end());
  };
  const auto deliver = [&](std::size_t slot) {
    if (output.is_terminal()) progress.erase();
    output.hand_over(slot, std::move(batches[slot].made));
    const std::uint64_t done = batches[slot].first + batches[slot].count - plan.begin;
    progress.update(done, static_cast<double>(done) / static_cast<double>(plan.end - plan.begin));
  };
  try {
    pool.run_pipeline(source,
                      output.after({{false, make, "make"}, {true, deliver, "deliver"}}, pool.slots()));
  } catch (const OutOfEffort& error) {
    output.flush();
    throw BadInput(fmt::format("{}; {}", error.what(), kEffortAdvice));
  }
  output.commit();
}

struct GenerateCommand {
  Recipe recipe;
  Plan plan{};
  std::optional<std::uint64_t> count;
  std::optional<std::uint64_t> each;
  std::optional<std::uint64_t> seed;
  const Workload* suite = nullptr;
  const Workload* kind = nullptr;
  Shard shard;
  SetOutputOptions target;
  ThreadOptions threading;

  explicit GenerateCommand(CommandLine& line);
  ExitStatus run(const CommandLine& line);
};

GenerateCommand::GenerateCommand(CommandLine& line) : target(line), threading(line) {
  line.puzzles.count("-n,--count", "N", count, 1, UINT64_MAX,
                     "How many puzzles (default: 1, or all of quick or full)");
  line.puzzles.count("--each", "N", each, 1, UINT32_MAX,
                     "Instead, make N distinct puzzles for each answer in --answer. If some cannot be found, "
                     "the rest are written and the exit status is 2");
  add_seed_option(line, seed);
  add_workload_option(
      line, [this](const Workload& workload) { (workload.suite ? suite : kind) = &workload; },
      "The kind of puzzles, from the list below (default: random. It is long if --answer starts above 12 and "
      "there is no --density)");
  line.appendix = {
      "Workloads",
      {{"random", "Each cell is open by chance, as --density says"},
       {"fair",
        "Random puzzles that have the --answer, however rare that is, up to 44. Use this for statistics or "
        "training, since bred puzzles are not typical ones. In a range, the answers keep their natural "
        "shares unless you give --each"},
       {"sparse, critical, half",
        "Random, with 20%, 30% or 50% of the cells open. critical is the slowest of these for platemaze"},
       {"mixed", "Random, with 10% to 90% of the cells open"},
       {"long",
        "The answer is 20 to 40, or as --answer says. Answers over 40 are slow to breed, so you get them "
        "only if --answer starts above 40"},
       {"descents", "Every shortest path steps down a layer"},
       {"unique", "Only one arrangement is best, not counting its mirror image"},
       {"decoy", "At most 4 arrangements are best, and 100 or more are 2 or 4 moves longer"},
       {"needles", "2,000 arrangements or more have a path, and only one is best, as in unique"},
       {"near-miss", "There is no path, but one more open cell or one flipped plate would make one"},
       {"crowded", "Opening any cell would change the answer. Slow solvers time out on these"},
       {"edge", "Empty, full, or made of equal or symmetric plates"},
       {"shapes", "Regular patterns, patterns with one cell changed, or a single path"},
       {"quick, full", "The fixed test suites of `check`, with 200 and 2,400 puzzles"}}};
  add_density_option(line, recipe.density);
  add_answer_option(line, recipe.answers);
  line.puzzles.count(
      "--effort", "TRIALS", recipe.effort, 1, UINT64_MAX,
      "Give up on a puzzle after this many changes to it (default: 2M, which takes some seconds)");
  line.output.flag("--with-answers", plan.with_answers, "Put each puzzle's answer after it");
  add_shard_option(line, shard);
}

ExitStatus GenerateCommand::run(const CommandLine& line) {
  constexpr std::uint64_t kQuickBatch = kPuzzlesInBlock;
  const Format& format = target.format();
  if (plan.with_answers) refuse_answers_in(format);
  if (each && suite == nullptr) {
    check_each_options(line);
    auto quotas = maker_for<Quotas>(recipe, kind, seed, shard, *each, shard);
    Output output(target.path(), format,
                  {.has_answers = plan.with_answers,
                   .is_later_shard = !shard.is_first(),
                   .has_witnesses = target.with_witness()});
    quotas.fill(threading.pool(), output, plan.with_answers);
    output.commit();
    return status_of(quotas, *each);
  }
  if (suite != nullptr) {
    if (kind != nullptr)
      throw BadUsage(
          fmt::format("a suite is a fixed list of puzzles, so it cannot be used with `{}`", kind->name));
    for (const char* name : {"--density", "--answer", "--effort", "--each"}) {
      if (line.has(name))
        throw BadUsage(fmt::format("a suite is a fixed list of puzzles, so it cannot be used with {}", name));
    }
    const std::vector<Puzzle> puzzles = puzzles_of(*suite->suite);
    if (count > puzzles.size()) throw BadUsage(fmt::format("that suite has only {} puzzles", puzzles.size()));
    count = count.value_or(puzzles.size());
    plan.make = [puzzles](std::uint64_t first, std::span<Puzzle> made) {
      std::copy_n(&puzzles[first], made.size(), made.begin());
    };
    plan.batch_size = kQuickBatch;
  } else {
    const Generator generator = maker_for<Generator>(recipe, kind, seed, shard);
    plan.make = [generator](std::uint64_t first, std::span<Puzzle> made) { generator.fill(first, made); };
    plan.batch_size = generator.is_quick() ? kQuickBatch : 1;
  }
  plan.begin = shard.begin(count.value_or(1));
  plan.end = shard.end(count.value_or(1));
  Output output(target.path(), format,
                {plan.end - plan.begin, plan.with_answers, !shard.is_first(), target.with_witness()});
  write_puzzles(plan, threading.pool(), output);
  return kSuccess;
}

}  // namespace

constexpr Command kGenerateCommand = {
    "generate", "Make puzzles: random ones, hard ones or a test suite",
    "Writes new puzzles. Each depends only on the options, the seed and its place in the set. Nearly all "
    "random puzzles answer 12 or -1, so most of the other workloads are bred: a puzzle is changed step by "
    "step until it has the wanted property.",
    "  platemaze generate --count 10M --seed 1 -o big.pmz\n"
    "  platemaze generate --workload descents --answer 20..30 --with-answers\n"
    "  platemaze generate --workload fair --answer 12..30 --each 1000 -o set.csv",
    defined_by<GenerateCommand>};

}  // namespace platemaze::internal
