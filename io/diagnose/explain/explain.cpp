#include "io/diagnose/explain/explain.h"

#include <fmt/format.h>

#include "engine/parallel/find_first.h"
#include "engine/search/solve.h"
#include "io/diagnose/explain/recorder.h"
#include "io/diagnose/explain/slowness.h"
#include "io/diagnose/explain/source_clues.h"
#include "io/formats/puzzle_text.h"
#include "io/text/errors.h"
#include "io/text/escaping.h"

namespace platemaze::internal {
namespace {

class Explainer {
 public:
  Explainer(const FailedTest& test, const Judge& judge, const TestPlan& tests, const ExplainPlan& plan,
            Failed& failed, const Sanitized* sanitized)
      : test_(test),
        judge_(judge),
        tests_(tests),
        plan_(plan),
        failed_(failed),
        example_(failed.example),
        sanitized_(sanitized),
        recorder_(
            [this](const Puzzle& puzzle, const IsCancelled& is_cancelled) {
              return run({&puzzle, 1}, is_cancelled);
            },
            test.outcome.verdict == Verdict::kTLE ? Verdict::kRE : test.outcome.verdict) {}

  void explain() {
    failed_.verdict = test_.outcome.verdict;
    example_.test = test_.test;
    example_.original = test_.puzzles.back();
    example_.original_got = test_.outcome.output;
    if (test_.puzzles.size() > 1)
      example_.kind = OnlyInBatch{{test_.puzzles.begin(), test_.puzzles.end() - 1}};
    show(example_.original, test_.outcome);
    recorder_.keep(example_.original, test_.outcome);
    if (failed_.verdict == Verdict::kTLE) {
      explain_timeout();
    } else if (is_flaky()) {
      example_.kind = Flaky{example_.preceded_by()};
    } else if (test_.puzzles.size() == 1) {
      show(study(example_.original, plan_.runs));
    }
    note_unread_input();
    if (failed_.verdict == Verdict::kRE ||
        (failed_.verdict == Verdict::kWA && std::holds_alternative<Flaky>(example_.kind)))
      note_crash();
  }

 private:
  [[nodiscard]] RunResult run(std::span<const Puzzle> puzzles, const IsCancelled& is_cancelled) const {
    tests_.on_progress(1);
    return sanitized_ != nullptr ? sanitized_->run(puzzles, is_cancelled).run
                                 : judge_.run(puzzles, is_cancelled);
  }

  void note(std::string_view about, std::string text) {
    failed_.notes.push_back({std::string(about), std::move(text)});
  }

  void show(const Puzzle& puzzle, const RunResult& outcome) {
    example_.puzzle = puzzle;
    example_.expected = solve(puzzle);
    example_.got = outcome.output;
    example_.errors = outcome.errors;
    example_.detail = outcome.detail;
    example_.answer_buried = outcome.buried;
    only_exit_status_ = outcome.verdict == Verdict::kRE && outcome.exited;
    Arguments echo = {"printf", "%s\\n"};
    for (const Puzzle& each : example_.input()) echo.push_back(digits_of(each));
    example_.replay =
        shell_quoted(echo) + " | platemaze check --tests - " + shell_quoted(plan_.replay_arguments);
  }

  void show(const Diagnosis& diagnosis) {
    show(diagnosis.simplest, recorder_.run_of(diagnosis.simplest));
    example_.kind = Repeatable{diagnosis.is_minimal, diagnosis.shrink_runs, diagnosis.shrinking_ran_out};
  }

  [[nodiscard]] bool is_flaky() const {
    const RunResult& first = test_.outcome;
    const auto differs = [&](std::uint64_t /*rerun*/, const IsCancelled& is_cancelled) {
      const RunResult again = run(test_.puzzles, is_cancelled);
      return again.verdict != first.verdict ||
             (first.verdict == Verdict::kWA && again.printed != first.printed);
    };
    return find_first(3, tests_.threads, differs).has_value();
  }

  // Starts from a puzzle that has failed, and keeps the findings.
  Diagnosis study(const Puzzle& puzzle, RunBudget budget) {
    Lab lab(recorder_.subject(), tests_.threads, plan_.time);
    lab.record(puzzle, recorder_.keep(puzzle, RunResult(recorder_.run_of(puzzle))));
    Diagnosis diagnosis = diagnose(lab, budget);
    for (const Finding& finding : diagnosis.findings) {
      failed_.findings.push_back(
          {std::string(kAreaNames[static_cast<int>(finding.area)]),
           finding.text,
           {finding.fails_on},
           finding.printed,
           finding.passes_on ? std::vector{*finding.passes_on} : std::vector<Puzzle>()});
    }
    if (diagnosis.suspect)
      failed_.mistake = {std::string(diagnosis.suspect->mistake->name),
                         std::string(diagnosis.suspect->mistake->explanation)};
    if (diagnosis.ran_out && budget.experiments > 0)
      note(Note::kBudget,
           "Some experiments were left undone, for want of time or runs (see --explain-time and "
           "--experiment-budget).");
    return diagnosis;
  }

  // A puzzle that is merely too slow is not shrunk, as the result would be only just too slow.
  void explain_timeout() {
    constexpr std::uint64_t kRunsToShrinkAHang = 3;
    const double limit = limits_for_batch(judge_.solver, test_.puzzles.size()).seconds;
    const bool was_busy = test_.outcome.seconds > limit && test_.puzzles.size() == 1;
    Lab lab(recorder_.subject(), tests_.threads, plan_.time);
    lab.record(example_.original, {.ending = Reply::kTimedOut});
    RunResult again;
    CheapTests cheap;
    find_first(2, tests_.threads, [&](std::uint64_t job, const IsCancelled& /*is_cancelled*/) {
      std::uint64_t runs = plan_.runs.experiments;
      if (job == 0) again = judge_.run(test_.puzzles, {}, was_busy ? kRoom * limit : limit);
      if (job == 1) lab.spend(runs, [&] { cheap = run_cheap_tests(lab, tests_, test_.test); });
      return false;
    });
    if (again.verdict != Verdict::kTLE && again.seconds <= limit) {
      example_.kind = Flaky{example_.preceded_by()};
    } else if (was_busy) {
      note(Note::kTime, describe_run_with_room(again, judge_.solver) +
                            (cheap.wrong ? "" : describe_cheap_tests(cheap, example_.original)));
    }
    if (cheap.wrong) {
      const Puzzle wrong = study(*cheap.wrong, plan_.runs).simplest;
      note(Note::kWrong,
           fmt::format("It also gives wrong answers, such as \"{}\" where the answer is {}: {}",
                       printable(recorder_.run_of(wrong).output, 20), solve(wrong), digits_of(wrong)));
    } else if (again.verdict == Verdict::kTLE && test_.puzzles.size() == 1 &&
               kind_of(example_.original) != TestKind::kSlow) {
      show(study(example_.original, {0, std::min(plan_.runs.shrinking, kRunsToShrinkAHang)}));
    }
  }

  void note_unread_input() {
    const auto line = find_opened_file(judge_.solver);
    const bool is_constant = std::ranges::count(failed_.findings, kAreaNames[0], &StatedFinding::area) > 0;
    // Its advice would only lead away from the cause.
    if (is_constant && recorder_.always_ignored_input())
      failed_.findings[0].text = "Its output is the same for every puzzle, as it never reads one.";
    if (recorder_.always_ignored_input() && line) {
      note(Note::kInput,
           fmt::format("It never read its standard input, where the puzzle is. It opens a file in {}\n"
                       "Remove that, and read standard input instead.",
                       *line));
    } else if (recorder_.always_ignored_input() && is_constant) {
      note(
          Note::kInput,
          "It never read its standard input, where the puzzle is. Read 25 lines of five numbers from there.");
    } else if (line && is_constant && example_.got.empty()) {
      note(
          Note::kInput,
          fmt::format("It opens a file in {}\nIf its answer goes there, print it to standard output instead.",
                      *line));
    }
  }

  void note_crash() {
    if (!Sanitized::is_possible(judge_.solver) || failed_.has_note(Note::kInput) || only_exit_status_) return;
    try {
      const std::vector<Puzzle> input = example_.input();
      const Sanitized::Result found =
          sanitized_ != nullptr ? sanitized_->run(input) : Sanitized(judge_).run(input);
      if (found.run.verdict == Verdict::kAC)
        return note(Note::kCrash, "Built with the sanitizers, it shows no fault on this puzzle.");
      note(Note::kCrash,
           fmt::format("{}{}", found.line ? "The fault is in " + *found.line + "\nThere " : "Built again, ",
                       found.run.detail));
    } catch (const SystemError& error) {
      note(Note::kCrash, fmt::format("The line is not known, as {}", error.what()));
    }
  }

  const FailedTest& test_;
  const Judge& judge_;
  const TestPlan& tests_;
  const ExplainPlan& plan_;
  Failed& failed_;
  Counterexample& example_;
  const Sanitized* sanitized_;
  Recorder recorder_;
  bool only_exit_status_ = false;  // is wrong in the run shown, so there is no crash to find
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
             Failed& failed, const Sanitized* sanitized) {
  Explainer(test, judge, tests, plan, failed, sanitized).explain();
}

}  // namespace platemaze::internal
