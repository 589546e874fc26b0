#include "io/check/explain/explain.h"

#include "engine/generate/suites.h"
#include "engine/mistakes/diagnosis.h"
#include "engine/mistakes/shrink.h"
#include "engine/parallel/find_first.h"
#include "engine/search/solve.h"
#include "io/write/puzzle_text.h"

namespace platemaze::internal {
namespace {

// Each run that still fails takes the whole time limit.
constexpr std::uint64_t kBudgetDivisorForTimeouts = 20;

class Explainer {
 public:
  Explainer(const Judge& judge, const TestPlan& tests, const ExplainPlan& plan, Failed& failed)
      : judge_(judge), tests_(tests), plan_(plan), failed_(failed), example_(failed.example) {}

  void explain(const FailedTest& failure) {
    failed_.verdict = failure.outcome.verdict;
    example_.test = failure.test;
    example_.original = failure.puzzles.back();
    example_.original_got = failure.outcome.output;
    const bool is_batch = failure.puzzles.size() > 1;
    if (is_batch) example_.kind = OnlyInBatch{{failure.puzzles.begin(), failure.puzzles.end() - 1}};
    record(example_.original, failure.outcome);
    if (is_flaky(failure)) {
      example_.kind = Flaky{example_.preceded_by()};
    } else if (!is_batch) {
      const std::optional<Answer> printed = shrink_example(failure.outcome);
      if (failed_.verdict == Verdict::kWA) diagnose(failure.outcome.printed, printed);
    }
  }

 private:
  void record(const Puzzle& puzzle, const RunResult& outcome) {
    example_.puzzle = puzzle;
    example_.expected = solve(puzzle);
    example_.got = outcome.output;
    example_.errors = outcome.errors;
    example_.detail = outcome.detail;
    example_.answer_buried = outcome.buried;
    Arguments echo = {"printf", "%s\\n"};
    for (const Puzzle& each : example_.input()) echo.push_back(digits_of(each));
    example_.replay =
        shell_quoted(echo) + " | platemaze check --tests - " + shell_quoted(plan_.replay_arguments);
  }

  bool is_flaky(const FailedTest& failure) {
    const RunResult& first = failure.outcome;
    const auto differs = [&](std::uint64_t /*rerun*/, const IsCancelled& is_cancelled) {
      const RunResult again = judge_.run(failure.puzzles, is_cancelled);
      return again.verdict != first.verdict ||
             (first.verdict == Verdict::kWA && again.printed != first.printed);
    };
    return find_first(first.verdict == Verdict::kTLE ? 1 : 3, tests_.threads, differs).has_value();
  }

  // Returns what the solver prints for the shrunk puzzle.
  std::optional<Answer> shrink_example(const RunResult& original) {
    std::optional<Answer> printed = original.printed;
    const auto first_failing = [&](std::span<const Puzzle> candidates) {
      std::vector<RunResult> outcomes(candidates.size());
      const auto hit = find_first(candidates.size(), tests_.threads,
                                  [&](std::uint64_t i, const IsCancelled& is_cancelled) {
                                    outcomes[i] = judge_.run(candidates.subspan(i, 1), is_cancelled);
                                    tests_.on_progress(1);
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
    example_.kind = Repeatable{shrunk.minimal, shrunk.runs};
    return printed;
  }

  void diagnose(std::optional<Answer> on_original, std::optional<Answer> on_shrunk) {
    Diagnosis diagnosis;
    diagnosis.observe(example_.puzzle, on_shrunk);
    diagnosis.observe(example_.original, on_original);
    if (!diagnosis.has_suspects()) return;
    const std::vector<Puzzle> telling = puzzles_of(Suite::kTelling);
    std::vector<std::optional<Answer>> printed(telling.size());
    find_first(telling.size(), tests_.threads, [&](std::uint64_t i, const IsCancelled& /*is_cancelled*/) {
      printed[i] = judge_.run({&telling[i], 1}).printed;
      return false;
    });
    for (std::size_t i = 0; i < telling.size(); ++i) diagnosis.observe(telling[i], printed[i]);
    if (const Mistake* mistake = diagnosis.conclusion()) {
      failed_.mistake = {std::string(mistake->name), std::string(mistake->explanation)};
    }
  }

  const Judge& judge_;
  const TestPlan& tests_;
  const ExplainPlan& plan_;
  Failed& failed_;
  Counterexample& example_;
};

}  // namespace

std::vector<Puzzle> Counterexample::preceded_by() const {
  if (const auto* const batch = std::get_if<OnlyInBatch>(&kind)) return batch->preceded_by;
  if (const auto* const flaky = std::get_if<Flaky>(&kind)) return flaky->preceded_by;
  return {};
}

std::vector<Puzzle> Counterexample::input() const {
  std::vector<Puzzle> puzzles = preceded_by();
  puzzles.push_back(puzzle);
  return puzzles;
}

void explain(const FailedTest& test, const Judge& judge, const TestPlan& tests, const ExplainPlan& plan,
             Failed& failed) {
  Explainer(judge, tests, plan, failed).explain(test);
}

}  // namespace platemaze::internal
