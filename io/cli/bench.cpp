#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/generate/workloads.h"
#include "io/base/os/process/signals.h"
#include "io/base/os/terminal/terminal.h"
#include "io/base/text/escaping.h"
#include "io/check/grading/submissions.h"
#include "io/cli/commands.h"
#include "io/cli/report_files.h"
#include "io/cli/shared_options.h"
#include "io/cli/solver_options.h"
#include "io/measure/bench/rounds.h"
#include "io/runner/command_text.h"

namespace platemaze::internal {
namespace {

// Their answers fit in what a solver may print, with room for CRLF.
constexpr std::size_t kLargestBenchBatch = kMostOutput / 4 - 1;

// What is not given is as it was for the baseline. The hash of the puzzles shows later if they differ.
void follow_baseline(const BenchSetting& then, const CommandLine& line, BenchSetting& now, BenchPlan& plan) {
  if (!then.is_built_in && !line.has("--tests"))
    throw BadUsage("the baseline was timed on " + then.workload + "; give that with --tests");
  if (then.is_built_in && std::ranges::count(kWorkloads, then.workload, &Workload::name) == 0)
    throw BadInput("the baseline's workload is unknown; it may need a newer platemaze");
  if (!line.has("--workload")) now.workload = then.workload;
  if (!line.has("--seed")) now.seed = then.seed;
  if (!plan.count) plan.count = then.count;
  if (now.batching == Batching::kOff) {
    now.batching = then.batching;
    now.batch_size = then.batch_size;
  }
  if (now.batching != then.batching ||
      std::min(now.batch_size, then.count) != std::min(then.batch_size, then.count) ||
      now.threads != then.threads)
    throw BadUsage("the baseline was timed with other batches or threads; give the same options as then");
}

void choose_source(const std::vector<std::string>& paths, const ReportFiles& files, BenchSetting& setting,
                   BenchPlan& plan) {
  if (paths.empty()) {
    Workload workload = workload_named(setting.workload);
    workload.count = SIZE_MAX;
    workload.recipe.seed = setting.seed;
    plan.puzzles = [workload](std::size_t count) { return puzzles_of(workload, count); };
    return;
  }
  const std::vector<Input> inputs = list_inputs(paths);
  files.refuse_overwrite(inputs);
  std::vector<Puzzle> puzzles = read_puzzles(inputs, plan.count.value_or(kMostBenchPuzzles));
  setting.workload = printable(fmt::format("{}", fmt::join(paths, " and ")));
  setting.is_built_in = false;
  if (plan.count > puzzles.size()) tell_user("--tests has only " + counted(puzzles.size(), "puzzle"));
  plan.count = puzzles.size();
  plan.puzzles = [puzzles = std::move(puzzles)](std::size_t /*count*/) { return puzzles; };
}

Submission named_command(std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals == 0 || equals == std::string_view::npos)
    throw std::invalid_argument("expected NAME=COMMAND, such as 'mine=./solver -j {threads}'");
  Submission submission = submission_for_command(split_command(text.substr(equals + 1)));
  submission.name = printable(text.substr(0, equals));
  return submission;
}

struct BenchCommand {
  std::vector<std::string> paths;
  Arguments command;  // after --
  std::vector<Submission> commands;
  std::vector<std::string> tests;
  std::string baseline_path;
  std::optional<std::string> pinning;
  BenchPlan plan;
  BenchReport report = {.setting = {.workload = "mixed"}};
  BenchSetting& setting = report.setting;
  SolverOptions solver_options;
  ReportFiles files;

  explicit BenchCommand(CommandLine& line);
  ExitStatus run(const CommandLine& line);
};

BenchCommand::BenchCommand(CommandLine& line)
    : solver_options(line, "all"), files(line, [this](bool /*is_terminal*/) { return to_table(report); }) {
  line.operands("SOLVER", paths, "Sources or programs, the baseline first; and perhaps -- COMMAND");
  line.words_after_dashes(command);
  line.solvers.repeatable(
      "--command", "NAME=COMMAND",
      [this](const std::string& text) { commands.push_back(named_command(text)); },
      "A solver given as a command, with a name for the reports");
  add_workload_option(
      line, [this](const Workload& workload) { setting.workload = workload.name; },
      "A built-in set of puzzles (default: mixed)");
  line.puzzles.repeatable(
      "--tests", "FILE", [this](const std::string& path) { tests.push_back(path); },
      "Use these puzzles instead");
  line.puzzles.count("-n,--count", "N", plan.count, 1, kMostBenchPuzzles,
                     "Puzzles (default: all of --tests, or enough to time the slowest solver)");
  line.puzzles.number("--seed", "S", setting.seed, std::uint64_t{0}, UINT64_MAX,
                      "For the built-in set (default: 1)");
  line.timing.count("--runs", "N", plan.runs, 1, 1000, "Timed rounds, after a warm-up (default: 8)");
  line.timing.number("--max-slowdown", "PERCENT", report.max_slowdown, 0.0, 99999.0,
                     "Exit 1 if a solver is slower than the baseline by more");
  line.timing.text("--baseline", "FILE", baseline_path,
                   "Compare with the first solver of an earlier JSON report");
  add_thread_counts_option(line, plan.thread_counts,
                           "Fill in {threads} in a solver's command, and measure its scaling");
  add_scaling_options(line, report.is_weak, pinning);
  files.add(line, "--json", "Also write JSON, which can be a --baseline", [this] { return to_json(report); });
  files.add(line, "--csv", "Also write CSV", [this] { return to_csv(report); });
  files.add(line, "--junit", "Also write JUnit XML", [this] { return to_junit(report); });
  files.add(line, "--svg", "Also write a plot", [this] { return to_svg(report); });
}

ExitStatus BenchCommand::run(const CommandLine& line) {
  if (paths.empty() && commands.empty() && command.empty())
    throw BadUsage("give sources or programs to time, --command, or a command after --");
  if (report.is_weak && plan.thread_counts.size() < 2) throw BadUsage("--weak needs --thread-counts");
  if (!tests.empty() && (line.has("--workload") || line.has("--seed")))
    throw BadUsage("--tests does not go with --workload or --seed");

  plan.run = solver_options.run_options();
  setting.batching = solver_options.batching();
  if (setting.batching != Batching::kOff)
    setting.batch_size = solver_options.given_batch_size().value_or(kLargestBenchBatch);
  if (!plan.thread_counts.empty()) setting.threads = plan.thread_counts.back();
  if (!baseline_path.empty()) {
    report.stored = ReportText(baseline_path).parsed_by(bench_baseline_from_json);
    if (report.max_slowdown && report.stored->samples.size() < fewest_samples())
      throw BadInput(fmt::format(
          "the baseline has too few rounds to settle a gate; make it again with --runs {} or more",
          fewest_samples()));
    follow_baseline(report.stored->setting, line, setting, plan);
  }
  choose_source(tests, files, setting, plan);

  const DeferredSignals deferred;
  const ScratchFolder unpacked;
  const std::vector<Language> languages = solver_options.languages();
  std::vector<Submission> submissions = find_submissions(paths, languages, plan.run, unpacked.path());
  for (const Submission& named : commands) {
    if (std::ranges::count(submissions, named.name, &Submission::name) > 0)
      throw BadUsage(fmt::format("two solvers are named {}; give each its own name", named.name));
    submissions.push_back(named);
  }
  if (!command.empty()) submissions.push_back(submission_for_command(command));
  if (report.max_slowdown && !report.stored && submissions.size() < 2)
    throw BadUsage(
        "--max-slowdown needs a baseline: give two solvers, the old one first, or --baseline FILE");
  if (!can_confine(submissions, plan.run.confinement)) return kSystemFailed;
  files.refuse_overwrite(submissions);
  files.refuse_overwrite(std::array{baseline_path}, "json");
  files.open();
  report.machine = Machine::prepare(setting.threads, pinning);
  run_bench_rounds(submissions, plan, report);
  // An earlier report may be the baseline of later runs, which would then be held to this one's standard.
  if (report.exit_status() != kSuccess && !report.interrupted)
    files.keep_earlier("this run did not pass", "json");
  files.write(report.interrupted);
  return report.exit_status();
}

}  // namespace

constexpr Command kBenchCommand = {
    "bench", "Time other solvers against each other, or catch one that got slower",
    "  platemaze bench mine.cpp theirs.py --svg times.svg\n"
    "  platemaze bench old.cpp new.cpp --max-slowdown 10 --junit speed.xml\n"
    "  platemaze bench --batch --thread-counts 1,2,4 --command 'mine=./solver -j {threads}'",
    defined_by<BenchCommand>};

}  // namespace platemaze::internal
