#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/generate/workloads.h"
#include "io/base/os/process/signals.h"
#include "io/base/os/terminal/terminal.h"
#include "io/base/text/escaping.h"
#include "io/check/grading/submissions.h"
#include "io/check/testing/saved_cases.h"
#include "io/cli/commands.h"
#include "io/cli/report_files.h"
#include "io/cli/shared_options.h"
#include "io/cli/solver_options.h"
#include "io/cli/suggestions.h"
#include "io/measure/bench/rounds.h"
#include "io/runner/command_text.h"

namespace platemaze::internal {
namespace {

// Their answers fit in what a solver may print, with room for CRLF.
constexpr std::size_t kLargestBenchBatch = kMostOutput / 4 - 1;

// A slowdown on a rare class of puzzles hides in the total of any one workload.
constexpr std::array kGateWorkloads = {"mixed", "critical", "long", "crowded", "shapes"};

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
  std::vector<std::string> workload_names;
  std::vector<std::string> tests;
  std::optional<std::size_t> count;
  std::optional<double> max_slowdown;
  std::string baseline_path;
  std::optional<std::string> pinning;
  std::string save_folder;
  BenchSetting given;  // what the options say of every workload
  BenchPlan plan;
  BenchReport report;
  SolverOptions solver_options;
  StudyFiles files;

  explicit BenchCommand(CommandLine& line);
  ExitStatus run(const CommandLine& line);

  [[nodiscard]] Copying copying() const;
  void choose_workloads(const CommandLine& line);
  void follow_baseline(const CommandLine& line, const BenchBaseline& baseline, Comparison& workload) const;
  [[nodiscard]] PuzzleSource source_for(const Comparison& workload) const;
  [[nodiscard]] bool save_slowest();
};

BenchCommand::BenchCommand(CommandLine& line)
    : solver_options(line, "all"),
      files(
          line, [this] { return study_of(report); }, "Also write a plot of the times, or of the speed-up") {
  line.operands("SOLVER", paths, "A source or a program. One command may also follow --");
  line.words_after_dashes(command);
  line.solvers.repeatable(
      "--command", "NAME=COMMAND",
      [this](const std::string& text) { commands.push_back(named_command(text)); },
      "Add a command as a solver, with a name for the reports. No shell is used, and it is not confined");
  add_workloads_option(line, workload_names,
                       "Workloads of `generate`, each timed separately (default: mixed). --max-slowdown adds "
                       "critical, long, crowded and shapes to the default, and --slowest makes it full");
  line.puzzles.repeatable(
      "--tests", "FILE", [this](const std::string& path) { tests.push_back(path); },
      "Time this file or folder instead");
  line.puzzles.count("-n,--count", "N", count, 1, kMostBenchPuzzles,
                     "How many puzzles of each workload (default: all of --tests, or enough to keep the "
                     "slowest solver busy for 0.2 seconds)");
  line.puzzles.number("--seed", "S", given.seed, std::uint64_t{0}, UINT64_MAX,
                      "The random seed of the workloads (default: 1)");
  line.timing.count("--runs", "N", plan.runs, 1, 1000,
                    "How many timed rounds follow the warm-up (default: 8)");
  line.timing.number(
      "--max-slowdown", "PERCENT", max_slowdown, 0.0, 99999.0,
      "A gate for CI: exit 1 if a solver is more than this much slower than the baseline, on any workload");
  line.timing.text("--baseline", "FILE", baseline_path,
                   "Take the baseline from an earlier --json report, and use the same puzzles");
  line.timing.count(
      "--slowest", "N", plan.slowest, 1, 1000,
      "List the N puzzles on which the last solver is slowest, compared with the baseline if there is one");
  line.timing.text("--save", "DIR", save_folder, "Keep those puzzles in this folder, as tests");
  add_thread_counts_option(
      line, plan.thread_counts,
      "Measure each solver's speed-up on these numbers of threads. The number is put in OMP_NUM_THREADS, "
      "RAYON_NUM_THREADS and GOMAXPROCS, and replaces {threads} in --command or --run");
  add_scaling_options(line, report.is_weak, pinning);
  files.add(line, "--json", "Also write JSON, for --baseline or `merge`", [this] { return to_json(report); });
  files.add(line, "--csv", "Also write CSV", [this] { return to_csv(report); });
  files.add(line, "--junit", "Also write JUnit XML, for CI", [this] { return to_junit(report); });
}

// What is not given is as it was for the baseline. The hash of the puzzles shows later if they differ.
void BenchCommand::follow_baseline(const CommandLine& line, const BenchBaseline& baseline,
                                   Comparison& workload) const {
  const BenchSetting& then = baseline.setting;
  BenchSetting& now = workload.setting;
  if (!then.is_built_in && tests.empty())
    throw BadUsage("the baseline was timed on " + then.workload + "; give that with --tests");
  if (now.is_built_in && std::ranges::count(kWorkloads, now.workload, &Workload::name) == 0)
    throw BadInput("the baseline's workload is unknown; it may need a newer platemaze");
  if (const std::size_t fewest = fewest_samples(report.workloads.size());
      max_slowdown && baseline.samples.size() < fewest)
    throw BadInput(fmt::format(
        "the baseline has too few rounds for --max-slowdown; measure it again with --runs {} or more",
        fewest));
  if (!line.has("--seed")) now.seed = then.seed;
  if (now.batching == Batching::kOff) {
    now.batching = then.batching;
    now.batch_size = then.batch_size;
  }
  const std::size_t all = then.count * baseline.copies;
  if (now.batching != then.batching || std::min(now.batch_size, all) != std::min(then.batch_size, all) ||
      now.threads != then.threads)
    throw BadUsage(
        "the baseline was timed with other --batch or --thread-counts options; give the same ones");
  if (baseline.is_weak != report.is_weak)
    throw BadUsage(
        "only one of this run and the baseline times the larger set of --weak; measure the baseline again");
  workload.stored = baseline;
}

PuzzleSource BenchCommand::source_for(const Comparison& workload) const {
  const auto wanted = count || !workload.stored ? count : workload.stored->setting.count;
  if (tests.empty()) {
    Workload endless = workload_named(workload.setting.workload);
    endless.count = SIZE_MAX;
    endless.recipe.seed = workload.setting.seed;
    return {[endless](std::size_t most) { return puzzles_of(endless, most); }, wanted};
  }
  const std::vector<Input> inputs = list_inputs(tests);
  files.refuse_overwrite(inputs);
  std::vector<Puzzle> puzzles = read_puzzles(inputs, wanted.value_or(kMostBenchPuzzles) + 1);
  if (puzzles.size() > wanted.value_or(kMostBenchPuzzles)) {
    puzzles.pop_back();
    tell_user(fmt::format("only the first {} of --tests will be timed", counted(puzzles.size(), "puzzle")));
  }
  const std::size_t size = puzzles.size();
  if (wanted > size) tell_user("--tests has only " + counted(size, "puzzle"));
  return {[puzzles = std::move(puzzles)](std::size_t /*most*/) { return puzzles; }, size};
}

// A solver may be slow on a puzzle only as the user gave it, and copies would hide that. So the slowest
// solver gets none of those, unless it is its scaling that matters.
Copying BenchCommand::copying() const {
  if (!baseline_path.empty()) return Copying::kAny;
  if (given.batching == Batching::kOff || solver_options.given_batch_size()) return Copying::kNone;
  const bool is_scaling = !plan.thread_counts.empty() && !max_slowdown;
  return count || (!tests.empty() && !is_scaling) ? Copying::kFastOnes : Copying::kAny;
}

void BenchCommand::choose_workloads(const CommandLine& line) {
  std::vector<BenchBaseline> baselines;
  if (!baseline_path.empty()) baselines = ReportText(baseline_path).parsed_by(bench_baselines_from_json);
  std::vector<std::string> names = workload_names;
  if (!tests.empty()) names = {printable(fmt::format("{}", fmt::join(tests, " and ")))};
  if (names.empty())
    std::ranges::transform(baselines, std::back_inserter(names),
                           [](const auto& each) { return each.setting.workload; });
  if (names.empty() && max_slowdown) names.assign(kGateWorkloads.begin(), kGateWorkloads.end());
  if (names.empty()) names = {plan.slowest > 0 ? "full" : "mixed"};

  given.is_built_in = tests.empty();
  report.workloads.assign(names.size(), {given});
  for (std::size_t i = 0; Comparison & workload : report.workloads) {
    workload.setting.workload = names[i++];
    if (max_slowdown) workload.rule = GateRule{*max_slowdown, names.size()};
    if (!baselines.empty()) {
      const auto same = std::ranges::find(baselines, workload.setting.workload,
                                          [](const auto& each) { return each.setting.workload; });
      if (same == baselines.end() && tests.empty() && baselines[0].setting.is_built_in)
        throw BadUsage("the baseline was timed on other puzzles, and not on " + workload.setting.workload);
      follow_baseline(line, same == baselines.end() ? baselines[0] : *same, workload);
    }
    plan.sources.push_back(source_for(workload));
  }
}

// Returns whether all were saved. A failure must not cost the reports, so it is told and not thrown.
bool BenchCommand::save_slowest() {
  if (save_folder.empty() || !report.slowest) return true;
  try {
    for (SlowPuzzle& slow : report.slowest->puzzles)
      slow.saved_as = printable(save_case(save_folder, TestStream({slow.puzzle})));
    return true;
  } catch (const SystemError& failure) {
    tell_user(failure.what());
    return false;
  }
}

ExitStatus BenchCommand::run(const CommandLine& line) {
  if (paths.empty() && commands.empty() && command.empty())
    throw BadUsage(
        "name the solvers to time, such as solver.cpp, or give --command, or put a command after --");
  if (report.is_weak && plan.thread_counts.size() < 2) throw BadUsage("--weak needs --thread-counts");
  if (!save_folder.empty() && plan.slowest == 0) throw BadUsage("--save needs --slowest N");
  if (!tests.empty() && (line.has("--workload") || line.has("--seed")))
    throw BadUsage("--tests cannot be used with --workload or --seed");

  plan.run = solver_options.run_options();
  given.batching = solver_options.batching();
  if (given.batching != Batching::kOff)
    given.batch_size = solver_options.given_batch_size().value_or(kLargestBenchBatch);
  plan.copying = copying();
  if (!plan.thread_counts.empty()) given.threads = plan.thread_counts.back();
  choose_workloads(line);

  const DeferredSignals deferred;
  const ScratchFolder unpacked;
  const std::vector<Language> languages = solver_options.languages();
  std::vector<Submission> submissions = find_submissions(paths, languages, plan.run, unpacked.path());
  tell_if_repository(paths, submissions);
  for (const Submission& named : commands) {
    if (std::ranges::count(submissions, named.name, &Submission::name) > 0)
      throw BadUsage(fmt::format("two solvers are named {}; give each its own name", named.name));
    submissions.push_back(named);
  }
  if (!command.empty()) submissions.push_back(submission_for_command(command));
  if (max_slowdown && baseline_path.empty() && submissions.size() < 2)
    throw BadUsage(
        "--max-slowdown needs a baseline: give two solvers, the old one first, or --baseline FILE");
  if (!can_confine(submissions, plan.run.confinement)) return kSystemFailed;
  files.refuse_overwrite(submissions);
  files.refuse_overwrite(std::array{baseline_path}, "json");
  if (!save_folder.empty()) {
    check_folder_name("--save", save_folder);
    make_folder(save_folder);
    files.refuse_overwrite(tests_in_folder(save_folder).tests);
  }
  files.open();
  if (plan.slowest > 0) report.slowest.emplace();
  report.command = shell_quoted(line.words());
  report.machine = Machine::prepare(given.threads, pinning);
  run_bench(submissions, plan, report);
  const bool saved_all = save_slowest();
  // An earlier report may be the baseline of later runs, which would then be held to this one's standard.
  if (report.exit_status() != kSuccess && !report.interrupted)
    files.keep_earlier("this run did not pass", "json");
  files.write(report.interrupted);
  return saved_all ? report.exit_status() : kSystemFailed;
}

}  // namespace

constexpr Command kBenchCommand = {
    "bench", "Time other solvers, or measure their thread scaling",
    "Times solvers on the same puzzles, and checks every answer. They take turns in rounds, and each is "
    "compared with the baseline. That is the first source or program, or else the first --command. Solvers "
    "are built and confined as in `check`.",
    "  platemaze bench mine.cpp theirs.py --workload mixed,crowded --svg times.svg\n"
    "  platemaze bench mine.cpp --slowest 10 --save slow\n"
    "  platemaze bench old.cpp new.cpp --max-slowdown 10 --junit speed.xml\n"
    "  platemaze bench omp.cpp --batch --thread-counts 1,2,4 --html study.html",
    defined_by<BenchCommand>};

}  // namespace platemaze::internal
