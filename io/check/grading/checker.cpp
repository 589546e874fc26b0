#include "io/check/grading/checker.h"

#include <fmt/format.h>

#include <atomic>
#include <map>
#include <mutex>

#include "engine/core/stopwatch.h"
#include "engine/parallel/find_first.h"
#include "io/base/os/process/signals.h"
#include "io/base/os/process/ulimits.h"
#include "io/base/os/terminal/terminal.h"
#include "io/base/text/escaping.h"
#include "io/base/text/numbers.h"
#include "io/check/explain/source_clues.h"

namespace platemaze::internal {
namespace {

// Tells a broken compiler or runtime from a broken solver, by trying a program that is known to be right.
class ToolchainChecker {
 public:
  ToolchainChecker(const RunOptions& options, Supervisor& supervisor)
      : options_(options), supervisor_(supervisor) {}

  // Throws SystemError if the language's tools fail that program. They are tried once, from any thread.
  void check(const Language* language) {
    if (language == nullptr) return;
    const std::scoped_lock lock(mutex_);
    if (!faults_.contains(language->name)) faults_.emplace(language->name, fault_in(*language));
    const std::optional<std::string>& fault = faults_[language->name];
    if (!fault) return;
    const auto ulimit = ulimit_to_blame({}, language->limits);
    throw SystemError(fmt::format("the tools for {} do not work here{}; even an empty program {}",
                                  language->title, ulimit ? ", where " + *ulimit : "", *fault));
  }

 private:
  // The program is our own, so it is safe to see how it fares with the user's rights.
  std::optional<std::string> fault_in(const Language& language) {
    std::optional<std::string> fault = fault_in(language, options_.confinement);
    if (fault && options_.confinement.is_on && !fault_in(language, {.is_on = false}))
      *fault += "; it works unconfined, so give the tools what they lack with --allow or --env";
    return fault;
  }

  std::optional<std::string> fault_in(const Language& language, const ConfinementOptions& confinement) {
    if (!language.empty_program) return std::nullopt;
    const ScratchFolder folder;
    const Submission submission = {
        .kind = SourceCode{
            &language, folder.write("main" + language.extensions[0], *language.empty_program), {}}};
    Solver solver(submission, {.wrapper = options_.wrapper, .confinement = confinement}, supervisor_);
    if (const auto not_compiled = solver.compile()) return "does not compile: " + not_compiled->summary;
    const ProcessResult ended = solver.run({.limits = solver.limits()});
    if (ended.succeeded() || ended.stop) return std::nullopt;
    return fmt::format("does not run: {}", printable(trimmed(ended.errors + ended.output), 200));
  }

  const RunOptions& options_;
  Supervisor& supervisor_;
  std::mutex mutex_;
  std::map<std::string, std::optional<std::string>> faults_;
};

// What all solvers share.
struct Shared {
  const CheckPlan& plan;
  Supervisor supervisor{plan.tests.threads};
  ToolchainChecker toolchains{plan.run, supervisor};
};

// A sanitizer needs few runs to see a fault, but a batch solver may start threads only for a long stream.
TestPlan for_sanitizers(TestPlan plan) {
  constexpr double kSecondsOfHunt = 2;
  plan.all_tests = false;
  plan.hunt.seconds = plan.hunt.feeds_streams ? kSecondsOfHunt : 0;
  for (TestStream& stream : plan.streams) stream.runs = 1;
  return plan;
}

// Works on the result in place, so that an interruption keeps whatever is known by then.
void judge_into(SolverResult& result, TestLog& log, const Submission& submission, Shared& shared) {
  const CheckPlan& plan = shared.plan;
  throw_if_interrupted();
  if (const auto* const unusable = std::get_if<Unusable>(&submission.kind)) {
    result.outcome = NotJudged{unusable->reason, NotJudged::kUnusable};
    return;
  }
  if (std::holds_alternative<EmptyFolder>(submission.kind)) {
    result.outcome = NotCompiled::from_message(EmptyFolder::kReason);
    return;
  }
  Solver solver(submission, plan.run, shared.supervisor);
  auto not_compiled = solver.compile();
  result.hash = solver.hash();
  if (not_compiled) {
    shared.toolchains.check(submission.language());
    result.outcome = *not_compiled;
    not_compiled->advice = find_missing_headers(solver, *not_compiled);
    result.outcome = *not_compiled;
    return;
  }
  if (solver.left_out_unreferenced())
    std::ranges::copy(submission.unreferenced_sources, std::back_inserter(result.passed_over));
  const Judge judge = {solver, plan.batching, plan.repeat};
  const auto tested = run_tests(judge, plan.tests, log);
  if (log.tests_run == 0) {
    result.outcome = NotJudged{"this shard has no tests", NotJudged::kNoTests};
    return;
  }
  ExplainPlan explaining = plan.explain;
  explaining.results = log.results;
  explaining.sanitize = plan.sanitize;
  std::ranges::copy(submission.selector, std::back_inserter(explaining.replay_arguments));
  if (const auto* const failure = std::get_if<FailedTest>(&tested)) {
    if (failure->outcome.verdict == Verdict::kRE) shared.toolchains.check(submission.language());
    Failed& failed = result.outcome.emplace<Failed>();
    explain(*failure, judge, plan.tests, explaining, failed);
    // It may have found that the solver crashed some tests after its last answer.
    if (!plan.tests.all_tests)
      log.tests_run += (failed.example.test - failure->test) / plan.tests.shard.count;
    return;
  }
  const std::vector<Sanitizer> sanitizers = plan.sanitize ? sanitizers_for(judge) : std::vector<Sanitizer>();
  if (plan.sanitize && sanitizers.empty())
    tell_user(solver.name() + ": the sanitizers were not used, as they need a source in C or C++");
  for (const Sanitizer sanitizer : sanitizers) {
    const SanitizedSolver sanitized(judge, sanitizer);
    if (const auto unsupported_feature = sanitized.unsupported_feature()) {
      tell_user(fmt::format("{}: it was not checked for data races, as ThreadSanitizer misjudges {}",
                            solver.name(), *unsupported_feature));
      continue;
    }
    const TestPlan tests = for_sanitizers(plan.tests);
    TestLog uncounted;
    const auto sanitizer_result = run_tests(sanitized.judge(), tests, uncounted);
    for (const Excused& stream : uncounted.excused)
      log.excused.push_back({stream.puzzles, stream.detail + ", with the sanitizers"});
    const auto* const failure = std::get_if<FailedTest>(&sanitizer_result);
    if (failure == nullptr) continue;
    if (!failure->outcome.sanitizer_error) throw unfinished_error(failure->outcome);
    return explain(*failure, judge, tests, explaining, result.outcome.emplace<Failed>(), &sanitized);
  }
  result.outcome = std::get<Passed>(tested);
}

SolverResult check_one(const Submission& submission, Shared& shared) {
  const CheckPlan& plan = shared.plan;
  const Stopwatch stopwatch;
  SolverResult result = {.name = submission.name,
                         .person = submission.person,
                         .confined = plan.run.confinement.applies_to(submission),
                         .file = submission.file,
                         .passed_over = submission.passed_over,
                         .limits = limits_for(submission, plan.run)};
  if (const Language* language = submission.language()) result.language = language->name;
  // A failure that has been seen stands, however the work on it ends.
  const auto stop = [&](const std::string& reason) {
    if (auto* const failed = std::get_if<Failed>(&result.outcome)) {
      failed->cut_short = reason;
    } else if (result.as<NotCompiled>() == nullptr) {
      result.outcome = NotJudged{reason};
    }
  };
  TestLog log;
  try {
    judge_into(result, log, submission, shared);
  } catch (const Interrupted&) {
    stop("interrupted");
  } catch (const BadInput& unreadable) {
    result.outcome = NotJudged{unreadable.what(), NotJudged::kUnusable};
  } catch (const MissingDependency& missing) {
    result.outcome = NotJudged{missing.what(), NotJudged::kUnusable};
  } catch (const std::exception& error) {
    stop(printable(error.what()));
  }
  result.tests_run = log.tests_run;
  result.hunted = log.hunted;
  result.excused = log.excused;
  if (plan.tests.all_tests && result.verdict())
    result.score = {tests_in_shard(plan.tests), std::move(log.results)};
  result.seconds = stopwatch.seconds();
  return result;
}

}  // namespace

std::vector<SolverResult> check_all(const std::vector<Submission>& submissions, CheckPlan plan) {
  // Several solvers at once keep the cores busy while one compiles or shrinks.
  constexpr int kMostSolversAtOnce = 16;
  std::vector<SolverResult> results(submissions.size());
  std::atomic<std::uint64_t> tests_done = 0;
  std::atomic<std::size_t> solvers_done = 0;
  plan.tests.on_progress = [&](std::size_t puzzles) { tests_done += puzzles; };
  const Ticker ticker([&](double seconds) {
    return fmt::format("{:.0f} s: {} run, {} of {} done", seconds, counted(tests_done.load(), "test"),
                       solvers_done.load(), counted(submissions.size(), "solver"));
  });
  Shared shared = {plan};
  run_concurrently(submissions.size(), std::min(plan.tests.threads, kMostSolversAtOnce),
                   [&](std::uint64_t i) {
                     results[i] = check_one(submissions[i], shared);
                     ++solvers_done;
                   });
  return results;
}

}  // namespace platemaze::internal
