#pragma once

#include <optional>
#include <vector>

#include "io/check/experiments/catalogue.h"
#include "io/check/experiments/study.h"
#include "io/check/experiments/trial_runner.h"

namespace platemaze::internal {

// A catalogued mistake, in the variant that a solver seems to have.
struct Suspect {
  const Mistake* mistake;
  SolverModel variant;
};

struct RunBudget {
  std::uint64_t experiments = 1000;
  std::uint64_t shrinking = 500;
};

struct Diagnosis {
  std::vector<Finding> findings;
  std::optional<Suspect> suspect;
  std::string traits;    // a sentence on what is unusual in its failures, if no cause was found
  bool ran_out = false;  // of budget, before every area had been looked at

  Puzzle simplest;          // of those found that fail as the first did
  bool is_minimal = false;  // closing any one of its cells loses the failure
  bool shrinking_ran_out = false;
  std::uint64_t shrink_runs = 0;
};

// Studies a solver whose failure is the runner's first trial. Only a wrong answer gets findings and a
// suspect. All that is said agrees with every trial, and with the `tests` that were run before.
Diagnosis diagnose(TrialRunner& runner, RunBudget budget, std::span<const Trial> tests = {});

}  // namespace platemaze::internal
