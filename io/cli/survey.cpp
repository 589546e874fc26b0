#include <fmt/format.h>

#include <mutex>

#include "engine/sets/density_tally.h"
#include "engine/sets/rare_shares.h"
#include "io/base/os/process/signals.h"
#include "io/base/os/terminal/terminal.h"
#include "io/cli/commands.h"
#include "io/cli/report_files.h"
#include "io/cli/streaming.h"
#include "io/sets/survey/survey.h"

namespace platemaze::internal {
namespace {

struct SurveyPlan {
  Range<double> densities = {0.1, 0.6};
  std::optional<int> steps;
  std::uint64_t count = 100'000;
  std::optional<std::uint64_t> seed;
  std::uint64_t effort = 400'000'000;
};

void fill_in_defaults(SurveyPlan& plan, Shard shard) {
  constexpr int kUsualSteps = 11;
  const bool is_one_density = plan.densities.low == plan.densities.high;
  plan.steps = plan.steps.value_or(is_one_density ? 1 : kUsualSteps);
  if (is_one_density != (plan.steps == 1))
    throw BadUsage("a range of densities needs --steps of 2 or more, and a single density has only 1");
  plan.seed = seed_or_new(plan.seed, shard);
}

void survey_densities(const SurveyPlan& plan, ThreadPool& pool, Survey& survey) {
  const std::uint64_t begin = survey.shard.begin(plan.count);
  const std::uint64_t end = survey.shard.end(plan.count);
  survey.seed = plan.seed;
  survey.set = std::to_string(plan.count);
  Progress progress;
  const DeferredSignals deferred;
  std::vector<Density> densities;
  for (const double density : densities_over(plan.densities, *plan.steps)) {
    survey.rows.push_back({density});
    densities.push_back(density_of(density));
  }
  std::uint64_t done = 0;
  tally_densities(*plan.seed, densities, begin, end, pool, [&](std::size_t row, const Tally& part) {
    survey.rows[row].tally += part;
    done += part.total();
    progress.update(done, static_cast<double>(done) / static_cast<double>(end - begin) / *plan.steps);
    throw_if_interrupted();
  });
}

// The runs are added up in order, so that the rounding does not depend on the threads. An interrupt loses
// them all, since those that had finished would be the short ones.
void estimate_rare_shares(const SurveyPlan& plan, ThreadPool& pool, Survey& survey) {
  const DeferredSignals deferred;
  const RareShares chain(*survey.up_to, plan.densities.high, plan.effort);
  const std::uint64_t first = survey.shard.begin(RareShares::kRuns);
  std::vector<RareShares::Run> runs(survey.shard.end(RareShares::kRuns) - first);
  survey.set += fmt::format(" {}", plan.effort);
  Progress progress("runs");
  std::mutex mutex;
  std::uint64_t done = 0;
  pool.for_each(runs.size(), [&](std::size_t i) {
    runs[i] = chain.run(*plan.seed, first + i, [] { throw_if_interrupted(); });
    const std::scoped_lock lock(mutex);
    ++done;
    progress.update(done, static_cast<double>(done) / static_cast<double>(runs.size()));
  });
  for (Survey::Row& row : survey.rows) {
    for (Answer answer = kShortestPath; answer <= *survey.up_to; answer += kDetour) {
      if (!RareShares::reaches(answer, *row.density)) continue;
      for (const RareShares::Run& run : runs) {
        const double share = run.share(answer, *row.density);
        row.runs[answer] += {1, share, share};
      }
    }
  }
}

StreamTotals survey_files(const StreamOptions& stream, ThreadOptions& threading, Survey& survey) {
  if (survey.shard.count > 1) survey.set = checksum_of(stream.inputs, threading.pool());
  const SearchContext context = threading.context();
  Tally& tally = survey.rows.emplace_back().tally;
  // Until there is something to report we may be waiting for a pipe to open, which only a signal ends.
  std::optional<DeferredSignals> deferred;
  Output unused("");
  const auto work = [&](StreamedBatch& batch) {
    batch.drop_damaged();
    batch.solve(context);
  };
  const auto deliver = [&](StreamedBatch& batch) {
    if (!deferred) deferred.emplace();
    tally.add(batch.answers);
    throw_if_interrupted();
  };
  return run_stream(stream, threading, unused, {work, deliver});
}

struct SurveyCommand {
  static constexpr int kMostSteps = kFullDensity + 1;

  SurveyPlan plan;
  Survey survey;
  ReadOptions read;
  InputOptions inputs;
  ReportFiles files;
  ThreadOptions threading;

  explicit SurveyCommand(CommandLine& line);
  ExitStatus run(const CommandLine& line);
};

SurveyCommand::SurveyCommand(CommandLine& line)
    : inputs(line),
      files(line, [this](bool /*is_terminal*/) { return to_text(survey, ResultFormat::kPlain); }),
      threading(line) {
  add_keep_going_option(line, read, "Leave out a damaged puzzle and go on. The exit status is still 2");
  line.puzzles.option(
      "--density", "P|LOW..HIGH",
      [this](const std::string& text) {
        plan.densities = parse_range<double>(text, {0, 1});
      },
      "The share of cells that are open (default: 0.1..0.6)");
  line.puzzles.count("--steps", "K", plan.steps, 1, kMostSteps,
                     "How many evenly spaced densities, with both ends (default: 11)");
  line.puzzles.count("-n,--count", "N", plan.count, 1, UINT64_MAX / kMostSteps,
                     "How many puzzles at each density (default: 100k)");
  add_seed_option(line, plan.seed);
  line.puzzles.number("--up-to", "ANSWER", survey.up_to, kShortestPath, RareShares::kLongest,
                      "Also estimate the shares of answers up to ANSWER that occurred fewer than 100 times. "
                      "ANSWER may be at most 50, and the density at most 0.6");
  line.puzzles.count("--effort", "N", plan.effort, RareShares::kFewestSteps, UINT64_MAX,
                     "How much work --up-to does. Four times as much halves the intervals (default: 400M)");
  files.add_to_option(line, [this] { return to_text(survey, ResultFormat::kJsonl); });
  files.add(line, "--svg", "Also write a plot", [this] { return to_svg(survey); });
  files.add(line, "--csv", "Also write CSV", [this] { return to_text(survey, ResultFormat::kCsv); });
  files.add(line, "--json", "Also write JSON, which `merge` can join", [this] { return to_json(survey); });
  add_shard_option(line, survey.shard);
}

ExitStatus SurveyCommand::run(const CommandLine& line) {
  const bool generates = line.has("--density") || line.has("--steps") || line.has("--count") ||
                         line.has("--seed") || survey.up_to;
  if (line.has("--effort") && !survey.up_to) throw BadUsage("--effort needs --up-to");
  if (generates && (inputs.has_files() || line.has("--from") || line.has("--strict")))
    throw BadUsage(
        "--density, --steps, --count, --seed and --up-to make new puzzles, so they cannot be used with an "
        "input");
  if (!generates && !inputs.has_files() && stdin_is_terminal())
    throw BadUsage("give files, or --density to survey random puzzles");
  if (survey.up_to && plan.densities.high > kDensestChained)
    throw BadUsage(fmt::format("--up-to can estimate shares only up to a density of {}", kDensestChained));
  if (generates) fill_in_defaults(plan, survey.shard);
  StreamOptions stream = generates ? StreamOptions() : inputs.stream(read, survey.shard, threading.pool());
  stream.refuses_empty_pipe = files.replaces_earlier();
  files.refuse_overwrite(stream.inputs);
  files.open();
  StreamTotals totals;
  try {
    if (generates) {
      survey_densities(plan, threading.pool(), survey);
      if (survey.up_to) estimate_rare_shares(plan, threading.pool(), survey);
    } else {
      totals = survey_files(stream, threading, survey);
    }
  } catch (...) {
    // Ctrl-C also stops whatever feeds us, which may look like damage.
    if (!is_interrupted()) throw;
  }
  survey.interrupted = is_interrupted();
  // The highest density is counted first. If even that has nothing, the rows stay, as a report needs some.
  if (survey.interrupted && !survey.rows.empty() && survey.rows.back().tally.total() > 0)
    std::erase_if(survey.rows, [](const Survey::Row& row) { return row.tally.total() == 0; });
  files.write(survey.interrupted);
  if (const std::string missing = missing_estimates(survey); !missing.empty()) tell_user(missing);
  return status_after(totals);
}

}  // namespace

constexpr Command kSurveyCommand = {
    "survey", "Count how often each answer occurs",
    "Counts the puzzles with each answer, and gives each answer's share with a 95% confidence interval. Give "
    "it files, or give --density or --count to survey new random puzzles, which are not stored. Every "
    "density uses the same seed, so their errors are related. Among N puzzles, an answer that never occurred "
    "probably has a share under 4/N.",
    "  platemaze survey big.pmz --to csv\n"
    "  platemaze survey --density 0.2..0.4 --count 1M --seed 1 --svg answers.svg\n"
    "  platemaze survey --density 0.33 --up-to 50",
    defined_by<SurveyCommand>};

}  // namespace platemaze::internal
