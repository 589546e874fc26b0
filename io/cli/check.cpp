#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "io/check/checker.h"
#include "io/check/saved_cases.h"
#include "io/class/submissions.h"
#include "io/cli/commands.h"
#include "io/cli/report_files.h"
#include "io/cli/shared_options.h"
#include "io/cli/solver_options.h"
#include "io/formats/puzzle_text.h"
#include "io/os/process/signals.h"
#include "io/os/terminal/terminal.h"
#include "io/text/encoding.h"
#include "io/text/escaping.h"

namespace platemaze::internal {
namespace {

struct TestOptions {
  std::optional<Suite> suite;
  std::vector<std::string> paths;
  std::string save_folder;
};

std::vector<Puzzle> gather_tests(const TestOptions& options, Shard shard, const ReportFiles& files) {
  std::vector<Puzzle> tests =
      options.save_folder.empty() ? std::vector<Puzzle>() : load_saved_cases(options.save_folder);
  // Shards must agree on the tests, and the folder changes as they run.
  if (shard.count > 1) tests.clear();
  const std::vector<Input> inputs = options.paths.empty() ? std::vector<Input>() : list_inputs(options.paths);
  files.keep_safe(inputs);
  const std::vector<Puzzle> more =
      inputs.empty() ? puzzles_of(options.suite.value_or(Suite::kQuick)) : read_puzzles(inputs);
  tests.insert(tests.end(), more.begin(), more.end());
  std::set<Puzzle> seen;
  std::erase_if(tests, [&](const Puzzle& puzzle) { return !seen.insert(puzzle).second; });
  return tests;
}

std::vector<Submission> gather_submissions(const std::vector<std::string>& paths, const Arguments& command,
                                           const std::string& only, const std::vector<Language>& languages,
                                           const ScratchFolder& scratch) {
  std::vector<Submission> submissions = command.empty() ? find_submissions(paths, languages, scratch.path())
                                                        : std::vector{submission_for_command(command)};
  const std::string name = printable(as_typed(only));
  if (!only.empty())
    std::erase_if(submissions, [&](const Submission& submission) {
      return submission.name != name && submission.person != name;
    });
  if (submissions.empty())
    throw BadUsage(fmt::format("no solver is named {}; use a name from the table", quoted_excerpt(only)));
  return submissions;
}

// Returns whether all were saved. A failure must not cost the reports, so it is told and not thrown.
bool save_counterexamples(const std::string& folder, Report& report) {
  bool saved_all = true;
  for (SolverResult& result : report.solvers) {
    auto* const failed = std::get_if<Failed>(&result.outcome);
    if (failed == nullptr) continue;
    try {
      failed->example.saved_as = printable(save_case(folder, failed->example));
    } catch (const SystemError& failure) {
      tell_user(failure.what());
      saved_all = false;
    }
  }
  return saved_all;
}

ExitStatus run_check(CommandLine& line) {
  std::vector<std::string> paths;
  std::string only;
  TestOptions tests;
  std::optional<std::uint64_t> seed;
  CheckPlan plan;
  const Arguments command = line.take_after_dashes();
  line.operands("SOLVER", paths, "Sources, programs, or folders or archives of submissions; or -- COMMAND");
  line.text("--only", "NAME", only, "Check just this solver or person of a class");
  add_suite_option(line, tests.suite, "The 200 tests of quick (the default), or the 2,000 of full");
  line.repeatable(
      "--tests", "FILE", [&](const std::string& path) { tests.paths.push_back(path); },
      "Use these puzzles instead");
  line.flag("--all-tests", plan.tests.all_tests,
            "Run every test and give a score, instead of stopping at a failure");
  line.number("--hunt", "SECONDS", plan.tests.hunt_seconds, 0.0, 1e7,
              "Then try freshly bred puzzles for this long");
  add_seed_option(line, seed);
  line.text("--save", "DIR", tests.save_folder, "Keep counterexamples here, and try them first next time");
  line.number("--shrink-budget", "RUNS", plan.explain.runs.shrinking, 0, INT32_MAX,
              "Solver runs to spend on shrinking (default: 500)");
  line.number("--experiment-budget", "RUNS", plan.explain.runs.experiments, 0, INT32_MAX,
              "Solver runs to spend on locating a bug (default: 1000)");
  line.repeatable(
      "--explain-time", "SECONDS",
      [&](const std::string& text) {
        plan.explain.time = {CommandLine::number_within(text, 0.0, 1e7), 0};
      },
      "Solver CPU time for those two (default: 8, or up to 90 for a slow solver)");
  line.flag("--sanitize", plan.sanitize,
            "Also test C and C++ under the address and undefined-behaviour sanitizers");
  SolverOptions solver_options(line);
  Report report;
  CheckReportFiles files(line, report);
  add_shard_option(line, plan.tests.shard);
  ThreadOptions threading(line);
  line.parse();
  if (tests.suite && !tests.paths.empty())
    throw BadUsage(fmt::format("give {} or --tests, not both", line.as_given("--workload")));

  if (plan.tests.hunt_seconds > 0) seed = seed_or_new(seed, plan.tests.shard);
  if (paths.empty() == command.empty())
    throw BadUsage("give sources, programs, folders or archives, or else one command after --");
  const std::vector<Language> languages = solver_options.languages();
  plan.tests.puzzles = gather_tests(tests, plan.tests.shard, files);
  plan.tests.seed = seed.value_or(0);
  plan.run = solver_options.run_options();
  plan.batching = solver_options.batching();
  plan.tests.batch_size = solver_options.batch_size();
  plan.tests.threads = threading.threads();
  plan.explain.replay_arguments = solver_options.as_arguments();
  if (plan.sanitize) plan.explain.replay_arguments.emplace_back("--sanitize");

  const DeferredSignals deferred;
  const ScratchFolder unpacked;
  const std::vector<Submission> submissions = gather_submissions(paths, command, only, languages, unpacked);
  files.keep_safe(submissions);
  files.open();
  report = {
      .version = PLATEMAZE_VERSION,
      .seed = seed,
      .shard = plan.tests.shard,
      .tests_hash = hash_of(plan.tests.puzzles),
      .test_count = plan.tests.puzzles.size(),
      .hunt_seconds = plan.tests.hunt_seconds,
      .batch = plan.batching,
      .shrink_budget = plan.explain.runs.shrinking,
      .time_limit = plan.run.seconds,
      .memory_limit = plan.run.megabytes,
      .batch_size = plan.batching == Batching::kOff ? std::nullopt : std::optional(plan.tests.batch_size),
      .all_tests = plan.tests.all_tests,
      .sanitize = plan.sanitize,
      .solvers = check_all(submissions, plan)};
  report.interrupted = is_interrupted();
  for (const SolverResult& result : report.solvers) {
    const auto* const not_judged = result.as<NotJudged>();
    if (not_judged != nullptr && !report.interrupted)
      tell_user(fmt::format("{}: {}", result.name, not_judged->reason));
  }
  const bool saved_all = tests.save_folder.empty() || save_counterexamples(tests.save_folder, report);
  files.write();
  return saved_all ? report.exit_status() : kSystemFailed;
}

}  // namespace

constexpr Command kCheckCommand = {
    "check", "Test other solvers, and locate their bugs by experiment",
    "  platemaze check solution.cpp\n"
    "  platemaze check class.zip --all-tests --csv marks.csv --feedback pages\n"
    "  platemaze check --hunt 60 --save failures -- python3 solve.py",
    run_check};

}  // namespace platemaze::internal
