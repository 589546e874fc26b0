#include "io/check/explain/explain.h"

#include <fmt/format.h>

#include "engine/parallel/find_first.h"
#include "engine/search/solve.h"
#include "io/base/text/errors.h"
#include "io/base/text/escaping.h"
#include "io/base/text/numbers.h"
#include "io/check/explain/recorder.h"
#include "io/check/explain/slowness.h"
#include "io/check/explain/source_clues.h"
#include "io/puzzles/formats/format.h"

namespace platemaze::internal {
namespace {

class Explainer {
 public:
  Explainer(const FailedTest& test, const Judge& judge, const TestPlan& tests, const ExplainPlan& plan,
            Failed& failed, const SanitizedSolver* sanitized)
      : test_(test),
        judge_{judge.solver, judge.batching},
        tests_(tests),
        plan_(plan),
        failed_(failed),
        example_(failed.example),
        sanitized_(sanitized) {}

  void explain() {
    example_.test = test_.test;
    example_.original = test_.stream.at(test_.index());
    example_.original_got = test_.outcome.output;
    Reduction found = {.stream = test_.stream,
                       .run = test_.outcome,
                       .index = test_.index(),
                       .original_index = test_.index()};
    if (sanitized_ != nullptr && sanitized_->sanitizer() == Sanitizer::kThreads) {
      found.kind = FailureKind::kFlaky;
      show(found);
      return note_fault(test_.outcome);
    }
    if (test_.stream.size() > 1 || test_.stream.delivery != Delivery::kFile) {
      explain_stream(found);
    } else {
      found.kind = FailureKind::kPuzzle;
    }
    if (found.kind == FailureKind::kPuzzle) explain_puzzle(found.stream.at(0), found.run);
    if (failed_.verdict == Verdict::kRE ||
        (failed_.verdict == Verdict::kWA && (plan_.sanitize || example_.kind == FailureKind::kFlaky)))
      note_crash();
    if (judge_.solver.is_confined() &&
        contains_any(example_.errors,
                     {"Permission denied", "permission denied", "not permitted", "EACCES", "No such file",
                      "No module named", "Cannot find module", "ClassNotFound"}))
      note(Note::kConfined,
           "It is confined, so it may have been refused a file. It can write only in its working folder. To "
           "let it read more, give --allow PATH.");
  }

 private:
  [[nodiscard]] const Judge& judge_that_saw_it() const {
    return sanitized_ != nullptr ? sanitized_->judge() : judge_;
  }

  [[nodiscard]] RunResult run(const Puzzle& puzzle, const IsCancelled& is_cancelled) const {
    tests_.on_progress(1);
    return judge_that_saw_it().run({&puzzle, 1}, is_cancelled);
  }

  void explain_stream(Reduction& found) {
    const TimeBudget& time = plan_.time;
    try {
      reduce(judge_that_saw_it(), tests_,
             {plan_.runs.shrinking, time.fewest_runs > 0 ? time.most_seconds : time.seconds, time.seconds},
             test_.pace, found);
    } catch (...) {
      show(found);
      throw;
    }
    example_.test += (found.original_index - test_.index()) * tests_.shard.count;
    example_.original = test_.stream.at(found.original_index);
    if (found.kind == FailureKind::kPuzzle) return;
    show(found);
    note(names_of(found.kind)[static_cast<int>(found.kind)], describe(found, judge_.batching));
  }

  void explain_puzzle(const Puzzle& puzzle, const RunResult& outcome) {
    failed_.verdict = outcome.verdict;
    example_.original = puzzle;
    example_.original_got = outcome.output;
    recorder_.emplace(
        [this](const Puzzle& each, const IsCancelled& is_cancelled) { return run(each, is_cancelled); },
        outcome);
    show(puzzle, outcome);
    recorder_->keep(puzzle, outcome);
    if (failed_.verdict == Verdict::kTLE) {
      explain_timeout(outcome);
    } else if (is_flaky(outcome)) {
      mark_flaky(outcome);
    } else if (passes_with_other_header()) {
      note(Note::kInput, judge_.batching == Batching::kOn
                             ? "It passes if the number of puzzles comes first, so give --batch-count."
                             : "It passes if the number of puzzles is left out, so give --batch.");
    } else {
      show(study(puzzle, plan_.runs));
    }
    note_unread_input();
  }

  // A shifted input may happen to have the same answer, but hardly for every one of these.
  [[nodiscard]] bool passes_with_other_header() const {
    if (judge_.batching == Batching::kOff || sanitized_ != nullptr) return false;
    const Judge other = {judge_.solver,
                         judge_.batching == Batching::kOn ? Batching::kCounted : Batching::kOn};
    std::vector<Puzzle> puzzles = puzzles_of(Suite::kDiagnostic);
    puzzles.push_back(example_.original);
    return other.run({&example_.original, 1}).verdict == Verdict::kAC &&
           other.run(puzzles).verdict == Verdict::kAC;
  }

  void mark_flaky(const RunResult& outcome) {
    constexpr int kRunsToShowIt = 20;
    example_.kind = FailureKind::kFlaky;
    example_.input.runs = kRunsToShowIt;
    show_run(outcome);
  }

  void note(std::string_view about, std::string text) {
    failed_.notes.push_back({std::string(about), std::move(text)});
  }

  // Records the run of the input that the report shows.
  void show_run(const RunResult& outcome) {
    example_.expected = solve(example_.puzzle);
    example_.got = outcome.output;
    example_.errors = outcome.errors;
    example_.detail = outcome.detail;
    example_.answer_buried = outcome.buried;
    only_exit_status_ = outcome.verdict == Verdict::kRE && outcome.exited;
    example_.replay = replay_command() + ' ' + shell_quoted(plan_.replay_arguments);
  }

  [[nodiscard]] std::string replay_command() const {
    const TestStream& input = example_.input;
    const Arguments repeat = input.runs > 1 ? Arguments{"--repeat", std::to_string(input.runs)} : Arguments();
    const auto check_with = [&](Arguments arguments) {
      arguments.insert(arguments.begin(), {"platemaze", "check"});
      std::ranges::copy(repeat, std::back_inserter(arguments));
      return shell_quoted(arguments);
    };
    if (!example_.place)
      return shell_quoted({"printf", "%s\\n", digits_of(example_.puzzle)}) + " | " +
             check_with({"--tests", "-"});
    const auto words = input.words();
    if (!words) return check_with(plan_.test_arguments);
    Arguments arguments = {"platemaze", "check", "--replay", *words};
    std::ranges::copy(plan_.hunt_arguments, std::back_inserter(arguments));
    return shell_quoted(arguments);
  }

  void show(const Puzzle& puzzle, const RunResult& outcome) {
    example_.puzzle = puzzle;
    example_.input = TestStream({puzzle});
    show_run(outcome);
  }

  void show(const Diagnosis& diagnosis) {
    show(diagnosis.simplest, recorder_->run_of(diagnosis.simplest));
    example_.shrinking = {diagnosis.is_minimal, diagnosis.shrink_runs, diagnosis.shrinking_ran_out};
  }

  void show(const Reduction& found) {
    constexpr std::uint64_t kMostListed = 1000;
    failed_.verdict = found.run.verdict;
    example_.kind = found.kind;
    example_.input = found.stream;
    example_.puzzle = found.stream.at(found.index);
    example_.place = {found.stream.size(), found.index + 1, found.stream.delivery, found.runs,
                      found.failures};
    if (found.index <= kMostListed) example_.preceded_by = found.stream.slice(0, found.index).puzzles();
    example_.shrinking = {false, found.shrink_runs, found.ran_out};
    show_run(found.run);
  }

  [[nodiscard]] bool is_flaky(const RunResult& first) const {
    const auto differs = [&](std::uint64_t /*rerun*/, const IsCancelled& is_cancelled) {
      const RunResult again = run(example_.original, is_cancelled);
      return again.verdict != first.verdict ||
             (first.verdict == Verdict::kWA && again.printed != first.printed);
    };
    return find_first(3, tests_.threads, differs).has_value();
  }

  // This shard's tests that were answered, up to as many as a suite has. A saved stream's failure has a
  // number of its own, which says nothing of them.
  [[nodiscard]] std::vector<Trial> tests_answered(const TrialRunner& runner) const {
    std::vector<Trial> trials;
    const std::size_t most = std::min(tests_.puzzles.size(), static_cast<std::size_t>(Suite::kFull));
    for (std::uint64_t i = 0, test = 0; (test = index_of_test(tests_, i)) < most; ++i) {
      const Puzzle& puzzle = tests_.puzzles[test];
      if (i < plan_.results.size()) {
        const TestResult& result = plan_.results[i];
        if (finished_normally(result.verdict))
          trials.push_back(
              runner.judged(puzzle, {.output = result.got, .number = parse_number<Answer>(result.got)}));
      } else if (test + 1 < test_.test && tests_.streams.empty()) {
        trials.push_back(runner.judged(puzzle, Reply::of(solve(puzzle))));
      }
    }
    return trials;
  }

  // Starts from a puzzle that has failed, and keeps the findings.
  Diagnosis study(const Puzzle& puzzle, RunBudget budget) {
    TrialRunner runner(recorder_->solver_function(), tests_.threads, plan_.time);
    runner.record(puzzle, recorder_->keep(puzzle, RunResult(recorder_->run_of(puzzle))));
    Diagnosis diagnosis = diagnose(runner, budget, tests_answered(runner));
    for (const Finding& finding : diagnosis.findings) {
      failed_.findings.push_back(
          {finding.area,
           finding.text,
           {finding.fails_on},
           finding.printed,
           finding.passes_on ? std::vector{*finding.passes_on} : std::vector<Puzzle>()});
    }
    if (diagnosis.suspect)
      failed_.mistake = {std::string(diagnosis.suspect->mistake->name),
                         std::string(diagnosis.suspect->mistake->explanation)};
    if (!diagnosis.traits.empty()) note(Note::kTraits, diagnosis.traits);
    if (diagnosis.ran_out && budget.experiments > 0)
      note(Note::kBudget,
           "Some experiments were not run. For more, raise --explain-time and --experiment-budget.");
    return diagnosis;
  }

  // A puzzle that is merely too slow is not shrunk, as the result would be only just too slow.
  void explain_timeout(const RunResult& outcome) {
    constexpr std::uint64_t kRunsToShrinkAHang = 3;
    const double limit = judge_.solver.limits().seconds;
    const bool was_busy = outcome.seconds > limit;
    TrialRunner runner(recorder_->solver_function(), tests_.threads, plan_.time);
    runner.record(example_.original, {.unfinished = Outcome::kTimedOut});
    RunResult again;
    CheapTests cheap;
    std::uint64_t runs = plan_.runs.experiments;
    const auto retry = [&] {
      again = judge_.run({&example_.original, 1}, {}, was_busy ? kRetryTimeFactor * limit : limit);
    };
    const auto try_cheap_tests = [&] {
      runner.spend(runs, [&] { cheap = run_cheap_tests(runner, tests_, test_.test); });
    };
    run_concurrently(tests_.threads, {retry, try_cheap_tests});

    if (again.verdict != Verdict::kTLE && again.seconds <= limit) {
      mark_flaky(outcome);
    } else if (was_busy) {
      note(Note::kTime, describe_longer_run(again, judge_.solver) +
                            (cheap.wrong ? "" : describe_cheap_tests(cheap, example_.original)));
    }
    if (cheap.wrong) {
      const Puzzle wrong = study(*cheap.wrong, plan_.runs).simplest;
      note(Note::kWrong,
           fmt::format("It also gives wrong answers, such as \"{}\" where the answer is {}: {}",
                       printable(recorder_->run_of(wrong).output, 20), solve(wrong), digits_of(wrong)));
    } else if (again.verdict == Verdict::kTLE && kind_of(example_.original) != TestKind::kSlow) {
      show(study(example_.original, {0, std::min(plan_.runs.shrinking, kRunsToShrinkAHang)}));
    }
  }

  void note_unread_input() {
    const auto line = find_opened_file(judge_.solver);
    const bool is_constant = std::ranges::count(failed_.findings, Area::kConstant, &StoredFinding::area) > 0;
    // Its advice would only lead away from the cause.
    if (is_constant && recorder_->always_ignored_input())
      failed_.findings[0].text = "Its output is the same for every puzzle, because it never reads one.";
    if (recorder_->always_ignored_input() && line) {
      note(Note::kInput,
           fmt::format("It never read its standard input, where the puzzle is. It opens a file in {}\n"
                       "Remove that, and read standard input instead.",
                       *line));
    } else if (recorder_->always_ignored_input() && is_constant) {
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

  void note_fault(const RunResult& run) {
    note(run.sanitizer_error == SanitizerError::kDataRace ? Note::kRace : Note::kCrash,
         fmt::format("{}{}",
                     run.source_line ? "The fault is in " + *run.source_line + "\nThere " : "Built again, ",
                     run.detail));
  }

  void note_crash() {
    // A race shows under its sanitizer long before it changes an answer.
    constexpr std::uint64_t kEnoughForARace = 50'000;
    const std::vector<Sanitizer> sanitizers = sanitizers_for(judge_);
    if (sanitizers.empty() || failed_.has_note(Note::kInput) || only_exit_status_) return;
    const bool is_flaky = example_.kind == FailureKind::kFlaky;
    const TestStream input = is_flaky ? example_.input.slice(0, kEnoughForARace) : example_.input;
    try {
      const auto finds_fault = [&](const SanitizedSolver& sanitized) {
        const RunResult run = sanitized.judge().run(input, {});
        if (run.sanitizer_error) note_fault(run);
        // A plain crash is one that the sanitizers did not report.
        if (run.verdict != Verdict::kAC && run.verdict != Verdict::kRE) throw unfinished_error(run);
        return run.sanitizer_error.has_value();
      };
      if (sanitized_ != nullptr) {
        finds_fault(*sanitized_);
        return;
      }
      for (const Sanitizer sanitizer : sanitizers) {
        if (sanitizer == Sanitizer::kThreads && !is_flaky) continue;
        const SanitizedSolver sanitized(judge_, sanitizer);
        if (!sanitized.unsupported_feature() && finds_fault(sanitized)) return;
      }
      note(Note::kCrash, fmt::format("Built with the sanitizers, it shows no fault on this {}.",
                                     example_.place ? "input" : "puzzle"));
    } catch (const SystemError& error) {
      note(Note::kCrash, fmt::format("The line is not known, because {}", error.what()));
    }
  }

  const FailedTest& test_;
  Judge judge_;  // which repeats no run
  const TestPlan& tests_;
  const ExplainPlan& plan_;
  Failed& failed_;
  Counterexample& example_;
  const SanitizedSolver* sanitized_;
  std::optional<Recorder> recorder_;  // for a puzzle that fails alone
  bool only_exit_status_ = false;     // is wrong in the run shown, so there is no crash to find
};

}  // namespace

void explain(const FailedTest& test, const Judge& judge, const TestPlan& tests, const ExplainPlan& plan,
             Failed& failed, const SanitizedSolver* sanitized) {
  Explainer(test, judge, tests, plan, failed, sanitized).explain();
}

}  // namespace platemaze::internal
