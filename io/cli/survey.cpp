#include <fmt/format.h>

#include "io/cli/commands.h"
#include "io/cli/report_files.h"
#include "io/cli/streaming.h"
#include "io/os/files/input_file.h"
#include "io/os/terminal/terminal.h"
#include "io/sets/survey.h"
#include "io/text/hash.h"

namespace platemaze::internal {
namespace {

struct SurveyPlan {
  Range<double> densities = {0.1, 0.6};
  std::optional<int> steps;
  std::uint64_t count = 100'000;
  std::optional<std::uint64_t> seed;
};

void settle(SurveyPlan& plan, Shard shard) {
  constexpr int kUsualSteps = 11;
  const bool is_one_density = plan.densities.low == plan.densities.high;
  plan.steps = plan.steps.value_or(is_one_density ? 1 : kUsualSteps);
  if (is_one_density != (plan.steps == 1))
    throw BadUsage("a range of densities needs --steps of 2 or more, and a single density has only 1");
  plan.seed = seed_or_new(plan.seed, shard);
}

// A shard has its part of every density, as some densities take far longer than others.
Survey survey_densities(const SurveyPlan& plan, Shard shard, ThreadPool& pool) {
  Survey survey = {.seed = plan.seed, .shard = shard, .set = std::to_string(plan.count)};
  const std::uint64_t begin = shard.begin(plan.count);
  const std::uint64_t end = shard.end(plan.count);
  Progress progress;
  for (const double density : densities_over(plan.densities, *plan.steps)) {
    const Generator generator({.seed = *plan.seed, .density = {{density_of(density), density_of(density)}}});
    const auto show = [&](std::uint64_t done) {
      done += survey.rows.size() * (end - begin);
      progress.update(done, static_cast<double>(done) / static_cast<double>(end - begin) / *plan.steps);
    };
    survey.rows.push_back({density, tally_generated(generator, begin, end, pool, show)});
  }
  return survey;
}

// Tells sets apart by their files' sizes and a few of their bytes, as no shard reads them whole.
std::string fingerprint_of(std::span<const Input> inputs) {
  Hash hash;
  ReadBuffer buffer;
  for (const Input& input : inputs) {
    const InputFile file(input.path);
    const std::uint64_t size = file.size().value_or(0);
    const std::size_t sample = std::min<std::uint64_t>(size, ReadBuffer::kPage);
    hash.add(std::to_string(size));
    for (const int halves : {0, 1, 2}) hash.add(file.read_at((size - sample) * halves / 2, sample, buffer));
  }
  return hash.text();
}

Survey survey_files(const StreamOptions& stream, Shard shard, ThreadOptions& threading,
                    StreamTotals& totals) {
  const SearchContext context = threading.context();
  Tally tally;
  Output unused("");
  const auto work = [&](StreamedBatch& batch) {
    batch.drop_damaged();
    batch.solve(context);
  };
  totals =
      run_stream(stream, threading, unused, {work, [&](StreamedBatch& batch) { tally.add(batch.answers); }});
  return {.shard = shard,
          .set = shard.count > 1 ? fingerprint_of(stream.inputs) : "",
          .rows = {{std::nullopt, tally}}};
}

ExitStatus run_survey(CommandLine& line) {
  constexpr int kMostSteps = kFullDensity + 1;
  SurveyPlan plan;
  Shard shard;
  Survey survey;
  ReadOptions read;
  StreamTotals totals;
  InputOptions inputs(line);
  add_keep_going_option(line, read, "Leave out a damaged puzzle, and go on");
  line.option(
      "--density", "P|LOW..HIGH",
      [&](const std::string& text) {
        plan.densities = parse_range<double>(text, {0, 1});
      },
      "Survey random puzzles, not input, as the next three also do (default: 0.1..0.6)");
  line.number("--steps", "K", plan.steps, 1, kMostSteps, "How many evenly spaced densities (default: 11)");
  line.number("-n,--count", "N", plan.count, std::uint64_t{1}, UINT64_MAX / kMostSteps,
              "Puzzles at each density (default: 100000)");
  add_seed_option(line, plan.seed);
  ReportFiles files(line, [&](bool /*is_terminal*/) { return to_text(survey, ResultFormat::kPlain); });
  files.add_to_option(line, [&] { return to_text(survey, ResultFormat::kJsonl); });
  files.add(line, "--svg", "Also write a plot", [&] { return to_svg(survey); });
  files.add(line, "--csv", "Also write CSV", [&] { return to_text(survey, ResultFormat::kCsv); });
  files.add(line, "--json", "Also write JSON, which `merge` can join", [&] { return to_json(survey); });
  add_shard_option(line, shard);
  ThreadOptions threading(line);
  line.parse();

  const bool generates =
      line.has("--density") || line.has("--steps") || line.has("--count") || line.has("--seed");
  if (generates && (inputs.has_files() || line.has("--from") || line.has("--strict")))
    throw BadUsage("--density, --steps, --count and --seed make new puzzles, so they do not go with input");
  if (!generates && !inputs.has_files() && stdin_is_terminal())
    throw BadUsage("give files, or --density to survey random puzzles");
  if (generates) settle(plan, shard);
  const StreamOptions stream = generates ? StreamOptions() : inputs.stream(read, shard, threading.pool());
  files.keep_safe(stream.inputs);
  files.open();
  survey = generates ? survey_densities(plan, shard, threading.pool())
                     : survey_files(stream, shard, threading, totals);
  files.write(false);
  return status_after(totals);
}

}  // namespace

constexpr Command kSurveyCommand = {
    "survey", "Count the puzzles with each answer, in files or over densities",
    "  platemaze survey big.pmz --to csv\n"
    "  platemaze survey --density 0.2..0.4 --steps 21 --count 1000000 --seed 1 --svg answers.svg",
    run_survey};

}  // namespace platemaze::internal
