#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "io/check/run/testing.h"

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

struct Failed {
  Verdict verdict = Verdict::kWA;
  Counterexample example;
  std::optional<NamedMistake> mistake;
  std::optional<std::string> cut_short;  // why explaining it did not finish
};

struct ExplainPlan {
  std::uint64_t shrink_budget = 500;
  Arguments replay_arguments;  // of `check`, to run this solver in the same way
};

// Runs a failed test again, shrinks it and names the mistake. It works on `failed` in place, so that an
// interruption keeps whatever is known by then.
void explain(const FailedTest& test, const Judge& judge, const TestPlan& tests, const ExplainPlan& plan,
             Failed& failed);

}  // namespace platemaze::internal
