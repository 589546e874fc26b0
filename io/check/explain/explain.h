#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "io/check/experiments/diagnosis.h"
#include "io/check/explain/reduction.h"
#include "io/check/explain/sanitizing.h"
#include "io/check/testing/testing.h"

namespace platemaze::internal {

struct Shrinking {
  bool minimal = false;
  std::uint64_t runs = 0;
  bool ran_out = false;  // of budget, before the search for a simpler one had ended
};

// Where a failure stands in the input that shows it, if one puzzle from a file does not.
struct StreamPosition {
  std::uint64_t puzzles = 1;
  std::uint64_t position = 1;  // counted from 1
  Delivery delivery = Delivery::kFile;
  std::uint64_t runs = 1;
  std::uint64_t failures = 1;
};

// A puzzle that a solver fails, and what it did. The texts are printable.
struct Counterexample {
  std::uint64_t test = 0;                   // counted from 1
  Puzzle original;                          // as that test had it
  std::optional<std::string> original_got;  // none if it is not known
  Puzzle puzzle;
  Answer expected = kNoPath;
  std::string got;
  std::string errors;  // the solver's standard error
  std::string detail;  // such as the signal, or the limit passed
  bool answer_buried = false;
  FailureKind kind = FailureKind::kPuzzle;
  Shrinking shrinking;
  std::optional<StreamPosition> place;
  std::vector<Puzzle> preceded_by;  // in its stream, unless there are too many to list
  std::string replay;
  std::optional<std::string> saved_as;
  TestStream input;  // all that one process must be given to show the failure. Reports do not keep it
};

struct NamedMistake {
  std::string name;
  std::string explanation;
};

// A finding, as a report keeps it.
struct StoredFinding {
  Area area = Area::kConstant;
  std::string text;
  std::vector<Puzzle> fails_on;
  std::string got;  // for the first of those
  std::vector<Puzzle> passes_on;
};

// Something else that was learnt of a failure.
struct Note {
  static constexpr std::string_view kInput = "input";        // it reads the wrong place, or nothing
  static constexpr std::string_view kTime = "time";          // how slow it is
  static constexpr std::string_view kWrong = "wrong";        // it is too slow, and wrong as well
  static constexpr std::string_view kCrash = "crash";        // what the sanitizers found
  static constexpr std::string_view kRace = "race";          // the same, if that is a data race
  static constexpr std::string_view kTraits = "traits";      // what is unusual in the puzzles that it fails
  static constexpr std::string_view kConfined = "confined";  // it was refused something
  static constexpr std::string_view kBudget = "budget";      // experiments were left undone

  // One about a stream is named after the failure's kind.
  std::string about;
  std::string text;
};

struct Failed {
  Verdict verdict = Verdict::kWA;
  Counterexample example;
  std::optional<NamedMistake> mistake;
  std::vector<StoredFinding> findings;
  std::vector<Note> notes;
  std::optional<std::string> cut_short;  // why explaining it did not finish

  [[nodiscard]] bool has_note(std::string_view about) const {
    return std::ranges::count(notes, about, &Note::about) > 0;
  }
};

struct ExplainPlan {
  RunBudget runs;
  TimeBudget time;
  bool sanitize = false;                // whether a wrong answer is tried under the sanitizers too
  Arguments replay_arguments;           // of `check`, to run this solver in the same way
  Arguments test_arguments;             // and to give it the same tests
  Arguments hunt_arguments;             // and to hunt with the same sort of puzzles
  std::span<const TestResult> results;  // of every test, if all were run
};

// Runs a failed test again, and experiments on the solver. It works on `failed` in place, so that an
// interruption keeps whatever is known by then. `sanitized` is for a failure that only the sanitizers show.
void explain(const FailedTest& test, const Judge& judge, const TestPlan& tests, const ExplainPlan& plan,
             Failed& failed, const SanitizedSolver* sanitized = nullptr);

}  // namespace platemaze::internal
