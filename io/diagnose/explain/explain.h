#pragma once

#include <algorithm>
#include <optional>
#include <variant>
#include <vector>

#include "io/diagnose/experiments/diagnosis.h"
#include "io/diagnose/explain/sanitizing.h"
#include "io/solver/testing.h"

namespace platemaze::internal {

// The failure did not come back when the test was run again.
struct Flaky {
  std::vector<Puzzle> preceded_by;  // in its batch, if it passed alone
};

// The puzzle passes alone, and fails after these in one process.
struct OnlyInBatch {
  std::vector<Puzzle> preceded_by;
};

// The puzzle fails every time, and so it is shrunk.
struct Repeatable {
  bool minimal = false;
  std::uint64_t shrink_runs = 0;
  bool ran_out = false;  // of budget, before the search for a simpler one had ended
};

// A puzzle that a solver fails, and what it did. The texts are printable.
struct Counterexample {
  std::uint64_t test = 0;                   // counted from 1
  Puzzle original;                          // as that test had it
  std::optional<std::string> original_got;  // reports from release 1.0.0 lack it
  Puzzle puzzle;
  Answer expected = kNoPath;
  std::string got;
  std::string errors;  // the solver's standard error
  std::string detail;  // such as the signal, or the limit passed
  bool answer_buried = false;
  std::variant<Repeatable, Flaky, OnlyInBatch> kind;
  std::string replay;
  std::optional<std::string> saved_as;

  [[nodiscard]] std::vector<Puzzle> preceded_by() const;
  // All that one process must be given to show the failure.
  [[nodiscard]] std::vector<Puzzle> input() const;
};

struct NamedMistake {
  std::string name;
  std::string explanation;
};

// A finding, as a report keeps it.
struct StatedFinding {
  std::string area;
  std::string text;
  std::vector<Puzzle> fails_on;
  std::string got;  // for the first of those
  std::vector<Puzzle> passes_on;
};

// Something else that was learnt of a failure.
struct Note {
  static constexpr std::string_view kInput = "input";    // it reads the wrong place, or nothing
  static constexpr std::string_view kTime = "time";      // how slow it is
  static constexpr std::string_view kWrong = "wrong";    // it is too slow, and wrong as well
  static constexpr std::string_view kCrash = "crash";    // what the sanitizers found
  static constexpr std::string_view kBudget = "budget";  // experiments were left undone

  std::string about;
  std::string text;
};

struct Failed {
  Verdict verdict = Verdict::kWA;
  Counterexample example;
  std::optional<NamedMistake> mistake;
  std::vector<StatedFinding> findings;
  std::vector<Note> notes;
  std::optional<std::string> cut_short;  // why explaining it did not finish

  [[nodiscard]] bool has_note(std::string_view about) const {
    return std::ranges::count(notes, about, &Note::about) > 0;
  }
};

struct ExplainPlan {
  RunBudget runs;
  TimeBudget time;
  Arguments replay_arguments;  // of `check`, to run this solver in the same way
};

// Runs a failed test again, and experiments on the solver. It works on `failed` in place, so that an
// interruption keeps whatever is known by then. `sanitized` is for a failure that only the sanitizers show.
void explain(const FailedTest& test, const Judge& judge, const TestPlan& tests, const ExplainPlan& plan,
             Failed& failed, const Sanitized* sanitized = nullptr);

}  // namespace platemaze::internal
