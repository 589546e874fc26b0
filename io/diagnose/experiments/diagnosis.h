#pragma once

#include <vector>

#include "io/diagnose/experiments/finding.h"
#include "io/diagnose/experiments/naming.h"

namespace platemaze::internal {

struct RunBudget {
  std::uint64_t experiments = 1000;
  std::uint64_t shrinking = 500;
};

struct Diagnosis {
  std::vector<Finding> findings;
  std::optional<Suspect> suspect;
  bool ran_out = false;  // of budget, before every area had been looked at

  Puzzle simplest;          // of those found that fail as the first did
  bool is_minimal = false;  // closing any one of its cells loses the failure
  bool shrinking_ran_out = false;
  std::uint64_t shrink_runs = 0;
};

// Studies a solver whose failure is the lab's first trial. Only a wrong answer gets findings and a suspect.
Diagnosis diagnose(Lab& lab, RunBudget budget);

}  // namespace platemaze::internal
