#include "io/check/checker.h"

#include <chrono>
#include <mutex>

#include "io/check/run/find_first.h"
#include "io/system/signals.h"
#include "io/system/terminal.h"
#include "io/text/escaping.h"

namespace platemaze::internal {
namespace {

// Works on the result in place, so that an interruption keeps whatever is known by then.
void judge_into(SolverResult& result, const Submission& submission, const CheckPlan& plan,
                Supervisor& supervisor) {
  throw_if_interrupted();
  Solver solver(submission, plan.run, supervisor);
  result.hash = solver.hash();
  if (const auto not_compiled = solver.compile()) {
    result.outcome = *not_compiled;
    return;
  }
  const Judge judge = {solver, plan.batching};
  const auto tested = run_tests(judge, plan.tests, result.tests_run);
  if (const auto* const passed = std::get_if<Passed>(&tested)) {
    result.outcome = *passed;
    return;
  }
  ExplainPlan explaining = plan.explain;
  std::ranges::copy(submission.selector, std::back_inserter(explaining.replay_arguments));
  explain(std::get<FailedTest>(tested), judge, plan.tests, explaining, result.outcome.emplace<Failed>());
}

SolverResult check_one(const Submission& submission, const CheckPlan& plan, Supervisor& supervisor) {
  const auto start = std::chrono::steady_clock::now();
  SolverResult result = {.name = submission.name, .limits = limits_for(submission, plan.run)};
  if (const Language* language = submission.language()) result.language = language->name;
  // A failure that has been seen stands, however the work on it ends.
  const auto stop = [&](const std::string& reason) {
    if (auto* const failed = std::get_if<Failed>(&result.outcome)) {
      failed->cut_short = reason;
    } else {
      result.outcome = NotJudged{reason};
    }
  };
  try {
    judge_into(result, submission, plan, supervisor);
  } catch (const Interrupted&) {
    stop("interrupted");
  } catch (const BadInput& unreadable) {
    result.outcome = NotCompiled::from_message(unreadable.what());
  } catch (const std::exception& error) {
    stop(printable(error.what()));
  }
  result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return result;
}

}  // namespace

std::vector<SolverResult> check_all(const std::vector<Submission>& submissions, CheckPlan plan) {
  const int threads = plan.tests.threads;
  // Several solvers at once keep the cores busy while one compiles or shrinks.
  constexpr int kMostSolversAtOnce = 16;
  std::vector<SolverResult> results(submissions.size());
  Supervisor supervisor(threads);
  Progress progress("tests");
  std::mutex mutex;
  std::uint64_t tests_done = 0;
  double solvers_done = 0;
  plan.tests.on_progress = [&](std::size_t puzzles) {
    const std::scoped_lock lock(mutex);
    progress.update(tests_done += puzzles, solvers_done / static_cast<double>(submissions.size()));
  };
  find_first(submissions.size(), std::min(threads, kMostSolversAtOnce),
             [&](std::uint64_t i, const IsCancelled& /*is_cancelled*/) {
               results[i] = check_one(submissions[i], plan, supervisor);
               const std::scoped_lock lock(mutex);
               ++solvers_done;
               return false;
             });
  return results;
}

}  // namespace platemaze::internal
