#pragma once

#include <optional>
#include <string>

#include "io/check/report/check_report.h"

// The few words that sum up a result, in every form of report.
namespace platemaze::internal {

// "3 solvers: 1 AC, 2 WA".
std::string tally_of(const Report& report);

// A few words for a table.
std::string summary_of(const SolverResult& result);

// "153 of 200".
std::string score_text(const Score& score);

// A wrong answer gets a name from the catalogue, or "unknown".
std::optional<std::string> likely_mistake_of(const SolverResult& result);

struct Hint {
  std::string symptom;  // a few words
  std::string advice;   // stands on its own
};
std::optional<Hint> hint_for(const Counterexample& example);

}  // namespace platemaze::internal
