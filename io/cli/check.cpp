#include <fmt/format.h>

#include <algorithm>

#include "io/base/os/process/signals.h"
#include "io/base/os/terminal/terminal.h"
#include "io/base/text/encoding.h"
#include "io/base/text/escaping.h"
#include "io/base/text/strings.h"
#include "io/check/grading/checker.h"
#include "io/check/grading/submissions.h"
#include "io/check/testing/saved_cases.h"
#include "io/cli/commands.h"
#include "io/cli/report_files.h"
#include "io/cli/shared_options.h"
#include "io/cli/solver_options.h"
#include "io/cli/suggestions.h"
#include "io/cli/test_options.h"

namespace platemaze::internal {
namespace {

std::vector<Submission> gather_submissions(const std::vector<std::string>& paths, const Arguments& command,
                                           const std::string& only, const std::vector<Language>& languages,
                                           const RunOptions& options, const ScratchFolder& scratch,
                                           const std::optional<std::string>& encoding) {
  std::vector<Submission> submissions =
      command.empty() ? find_submissions(paths, languages, options, scratch.path(), encoding)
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
      failed->example.saved_as = printable(save_case(folder, failed->example.input));
    } catch (const SystemError& failure) {
      tell_user(failure.what());
      saved_all = false;
    }
  }
  return saved_all;
}

// Whether a commit lacks the solver or cannot build it. A typo in a command looks the same at every commit,
// and must not make them bad. If the machine is to blame, no other commit would fare better.
bool says_nothing_of_commit(const SolverResult& result, const Arguments& command) {
  if (const auto* const not_judged = result.as<NotJudged>())
    return not_judged->cause != NotJudged::kMachine || (!command.empty() && !is_runnable(command[0]));
  const auto* const failed = result.as<Failed>();
  if (failed == nullptr || failed->verdict != Verdict::kRE) return result.verdict() == Verdict::kCE;
  const auto is_missing_file = [&](const std::string& word) {
    std::error_code unknown;
    return contains_any(word, {".", "/"}) && contains(failed->example.errors, word) &&
           !std::filesystem::exists(word, unknown);
  };
  // That status is the shell's for a command that it cannot find.
  return !command.empty() &&
         (failed->example.detail == "exit status 127" || std::ranges::any_of(command, is_missing_file));
}

struct CheckCommand {
  std::vector<std::string> paths;
  Arguments command;  // after --
  std::string only;
  bool bisect = false;
  std::optional<std::string> encoding;
  CheckPlan plan;
  Report report;
  TestOptions tests;
  SolverOptions solver_options;
  CheckReportFiles files;
  ThreadOptions threading;

  explicit CheckCommand(CommandLine& line);
  ExitStatus run(const CommandLine& line);
};

CheckCommand::CheckCommand(CommandLine& line)
    : tests(line), solver_options(line), files(line, report), threading(line) {
  line.operands("SOLVER", paths,
                "A source file, an executable, or a folder or archive of students' solvers. Or put one "
                "command, with any options of its own, after --");
  line.words_after_dashes(command);
  line.marking.flag("--all-tests", plan.tests.all_tests, "Go on after a failure, and give a score");
  line.marking.text("--only", "NAME", only, "Check only this person or solver");
  line.marking.option(
      "--encoding", "NAME",
      [this](const std::string& name) { static_cast<void>(Converter(encoding.emplace(name))); },
      "The encoding of the file names in an archive, such as CP949, if they are not marked as UTF-8");
  line.solvers.count("--repeat", "N", plan.repeat, 1, UINT16_MAX,
                     "Run each test this many times, to catch a race");
  line.diagnosis.flag("--sanitize", plan.sanitize,
                      "Also run C and C++ under the address, undefined-behaviour and thread sanitizers");
  line.diagnosis.flag(
      "--bisect", bisect,
      "For `git bisect run`. Exit 125, which skips the commit, if the solver is missing or cannot be built. "
      "Exit 128, which stops the bisection, on bad usage or a system failure");
  // `main` looks for it, to give 128 even when the options cannot be read.
  line.keep_out_of_config("--bisect");
  line.diagnosis.count("--shrink-budget", "RUNS", plan.explain.runs.shrinking, 0, INT32_MAX,
                       "The most runs to spend on simplifying a counterexample (default: 500)");
  line.diagnosis.count("--experiment-budget", "RUNS", plan.explain.runs.experiments, 0, INT32_MAX,
                       "The most runs to spend on locating a bug (default: 1000)");
  line.diagnosis.option(
      "--explain-time", "SECONDS",
      [this](const std::string& text) {
        plan.explain.time = {number_within(text, 0.0, 1e7), 0};
      },
      "The solver's CPU time for simplifying and locating together (default: 8. A slow solver gets up to 90, "
      "to allow 100 runs)");
  add_shard_option(line, plan.tests.shard);
}

ExitStatus CheckCommand::run(const CommandLine& /*line*/) {
  if (paths.empty() == command.empty())
    throw BadUsage("name the solvers to check, such as solver.cpp, or else put one command after --");
  const std::vector<Language> languages = solver_options.languages();
  tests.plan(solver_options, files, plan.tests, report);
  plan.run = solver_options.run_options();
  plan.batching = solver_options.batching();
  plan.tests.threads = threading.threads();
  plan.explain.replay_arguments = solver_options.as_arguments();
  plan.explain.test_arguments = tests.test_arguments();
  plan.explain.hunt_arguments = tests.only_arguments();
  if (plan.sanitize) plan.explain.replay_arguments.emplace_back("--sanitize");

  const DeferredSignals deferred;
  const ScratchFolder unpacked;
  std::vector<Submission> submissions;
  try {
    submissions = gather_submissions(paths, command, only, languages, plan.run, unpacked, encoding);
  } catch (const BadUsage&) {
    throw;
  } catch (const BadInput& missing) {
    // A commit may not have the solver at all.
    if (!bisect) throw;
    tell_user(missing.what());
    return kCannotBeTested;
  }
  tell_if_repository(paths, submissions);
  if (!can_confine(submissions, plan.run.confinement)) return kSystemFailed;
  files.refuse_overwrite(submissions);
  files.open();
  report.version = PLATEMAZE_VERSION;
  report.shard = plan.tests.shard;
  report.repeat = plan.repeat;
  report.batch = plan.batching;
  report.shrink_budget = plan.explain.runs.shrinking;
  report.time_limit = plan.run.seconds;
  report.memory_limit = plan.run.megabytes;
  if (plan.batching != Batching::kOff) report.batch_size = plan.tests.batch_size;
  report.all_tests = plan.tests.all_tests;
  report.sanitize = plan.sanitize;
  report.solvers = check_all(submissions, plan);
  report.interrupted = is_interrupted();
  for (const SolverResult& result : report.solvers) {
    const auto* const not_judged = result.as<NotJudged>();
    if (not_judged != nullptr && !report.interrupted)
      tell_user(fmt::format("{}: {}", result.name, not_judged->reason));
  }
  const bool saved_all = tests.save_folder().empty() || save_counterexamples(tests.save_folder(), report);
  files.write(report.interrupted);
  const auto is_untestable = [&](const SolverResult& result) {
    return says_nothing_of_commit(result, command);
  };
  if (bisect && !report.interrupted && std::ranges::any_of(report.solvers, is_untestable))
    return kCannotBeTested;
  return saved_all ? report.exit_status() : kSystemFailed;
}

}  // namespace

constexpr Command kCheckCommand = {
    "check", "Test other solvers, and locate their bugs",
    "Runs other solvers on tests, and exits 1 if one fails. It then experiments to locate the bug, and shows "
    "a counterexample: the simplest puzzle that it could make the solver fail.\n"
    "A solver reads a puzzle from standard input and prints its answer. Sources and programs are confined, "
    "so they cannot reach your files or the network. A command after -- runs with your own rights.",
    "  platemaze check solver.cpp\n"
    "  platemaze check class.zip --all-tests --csv marks.csv --feedback pages\n"
    "  platemaze check --batch --hunt 60 --save failures -- ./fast-solver",
    defined_by<CheckCommand>};

}  // namespace platemaze::internal
