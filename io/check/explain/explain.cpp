#include "io/check/explain/explain.h"

#include <fmt/core.h>

#include <chrono>

#include "engine/generate/suites.h"
#include "engine/mistakes/diagnosis.h"
#include "engine/search/solve.h"
#include "io/check/explain/shrink.h"
#include "io/check/run/find_first.h"
#include "io/check/run/testing.h"
#include "io/system/signals.h"
#include "io/text/escaping.h"
#include "io/text/numbers.h"
#include "io/write/puzzle_text.h"

namespace platemaze::internal {
namespace {

// Each run that still fails takes the whole time limit.
constexpr std::uint64_t kBudgetDivisorForTimeouts = 20;

// Works on the result in place, so that an interruption keeps whatever is known by then.
class Explainer {
 public:
  Explainer(const Solver& solver, const Submission& submission, const CheckPlan& plan, int threads,
            SolverResult& result)
      : solver_(solver),
        submission_(submission),
        plan_(plan),
        threads_(threads),
        result_(result),
        example_(result.counterexample.emplace()) {}

  void explain(const FailedTest& failure) {
    const Verdict verdict = failure.outcome.verdict;
    result_.verdict = verdict;
    result_.likely_mistake = verdict == Verdict::kWA ? "unknown" : "";
    example_.test = failure.test;
    example_.original = failure.puzzles.back();
    example_.preceded_by.assign(failure.puzzles.begin(), failure.puzzles.end() - 1);
    record(example_.original, failure.outcome);

    example_.flaky = is_flaky(failure);
    if (example_.flaky) {
      example_.hint = "look for uninitialised memory, randomness, or a time near the limit";
    } else if (!example_.preceded_by.empty()) {
      example_.hint =
          fmt::format("fails only in a batch; it passes alone, but not after {}, so something is not reset",
                      counted(example_.preceded_by.size(), "other puzzle"));
    } else {
      const std::optional<Answer> printed = shrink_example(failure.outcome);
      if (verdict == Verdict::kWA) diagnose(failure.outcome.printed, printed);
    }
  }

 private:
  void record(const Puzzle& puzzle, const RunResult& outcome) {
    example_.puzzle = puzzle;
    example_.expected = solve(puzzle);
    example_.got = outcome.output;
    example_.errors = outcome.errors;
    example_.detail = outcome.detail;
    example_.hint =
        outcome.buried
            ? "right answer buried in other output; print nothing else, or print it to standard error"
            : "";
    Arguments echo = {"printf", "%s\\n"};
    for (const Puzzle& earlier : example_.preceded_by) echo.push_back(digits_of(earlier));
    echo.push_back(digits_of(puzzle));
    Arguments check = {"platemaze", "check", "--tests", "-"};
    for (const Arguments* more : {&plan_.replay_options, &submission_.selector})
      check.insert(check.end(), more->begin(), more->end());
    example_.replay = shell_quoted(echo) + " | " + shell_quoted(check);
  }

  bool is_flaky(const FailedTest& failure) {
    const RunResult& first = failure.outcome;
    const auto differs = [&](std::uint64_t /*rerun*/, const std::function<bool()>& is_cancelled) {
      const RunResult again = solver_.run(failure.puzzles, is_cancelled);
      return again.verdict != first.verdict ||
             (first.verdict == Verdict::kWA && again.printed != first.printed);
    };
    return find_first(first.verdict == Verdict::kTLE ? 1 : 3, threads_, differs).has_value();
  }

  // Returns what the solver prints for the shrunk puzzle.
  std::optional<Answer> shrink_example(const RunResult& original) {
    std::optional<Answer> printed = original.printed;
    const auto first_failing = [&](std::span<const Puzzle> candidates) {
      std::vector<RunResult> outcomes(candidates.size());
      const auto hit = find_first(candidates.size(), threads_,
                                  [&](std::uint64_t i, const std::function<bool()>& is_cancelled) {
                                    outcomes[i] = solver_.run(candidates.subspan(i, 1), is_cancelled);
                                    plan_.on_progress(1);
                                    return outcomes[i].verdict == original.verdict;
                                  });
      if (hit) {
        record(candidates[*hit], outcomes[*hit]);
        printed = outcomes[*hit].printed;
      }
      return hit;
    };
    const std::uint64_t divisor = original.verdict == Verdict::kTLE ? kBudgetDivisorForTimeouts : 1;
    const Shrunk shrunk =
        shrink(example_.original, (plan_.shrink_budget + divisor - 1) / divisor, first_failing);
    example_.minimal = shrunk.minimal;
    example_.shrink_runs = shrunk.runs;
    return printed;
  }

  void diagnose(std::optional<Answer> on_original, std::optional<Answer> on_shrunk) {
    Diagnosis diagnosis;
    diagnosis.observe(example_.puzzle, on_shrunk);
    diagnosis.observe(example_.original, on_original);
    if (!diagnosis.has_suspects()) return;
    const std::vector<Puzzle> telling = puzzles_of(Suite::kTelling);
    std::vector<std::optional<Answer>> printed(telling.size());
    find_first(telling.size(), threads_, [&](std::uint64_t i, const std::function<bool()>& /*is_cancelled*/) {
      printed[i] = solver_.run({&telling[i], 1}).printed;
      return false;
    });
    for (std::size_t i = 0; i < telling.size(); ++i) diagnosis.observe(telling[i], printed[i]);
    if (const Mistake* mistake = diagnosis.conclusion()) {
      result_.likely_mistake = mistake->name;
      result_.explanation = mistake->explanation;
    }
  }

  const Solver& solver_;
  const Submission& submission_;
  const CheckPlan& plan_;
  int threads_;
  SolverResult& result_;
  Counterexample& example_;
};

void examine_into(const Submission& submission, const CheckPlan& plan, Supervisor& supervisor,
                  SolverResult& result) {
  throw_if_interrupted();
  Solver solver(submission, plan.run, supervisor);
  result.hash = solver.hash();
  if (const auto complaint = solver.compile()) {
    result.verdict = Verdict::kCE;
    result.message = *complaint;
  } else if (const auto failure = run_tests(solver, plan, supervisor.most_at_once(), result)) {
    Explainer(solver, submission, plan, supervisor.most_at_once(), result).explain(*failure);
  } else {
    result.verdict = Verdict::kAC;
  }
}

}  // namespace

SolverResult examine(const Submission& submission, const CheckPlan& plan, Supervisor& supervisor) {
  const auto start = std::chrono::steady_clock::now();
  SolverResult result = {.name = submission.name,
                         .language = submission.language != nullptr ? submission.language->name : "",
                         .limits = Solver::limits_for(submission, plan.run)};
  try {
    examine_into(submission, plan, supervisor, result);
  } catch (const Interrupted&) {
    result.message = "interrupted";
  } catch (const BadInput& unreadable) {
    result.verdict = Verdict::kCE;
    result.message = unreadable.what();
  } catch (const std::exception& error) {
    result.message = printable(error.what());
  }
  result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return result;
}

}  // namespace platemaze::internal
