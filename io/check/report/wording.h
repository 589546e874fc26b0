#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/check/report/check_report.h"

// What the terminal, the page, the CSV and JUnit all say of a result.
namespace platemaze::internal {

// "3 solvers: 1 AC, 2 WA".
std::string tally_of(const Report& report);

// A few words for a table.
std::string summary_of(const SolverResult& result);

// "153 of 200".
std::string score_text(const Score& score);

// A wrong answer gets a name from the catalogue, or "unknown".
std::optional<std::string> likely_mistake_of(const SolverResult& result);

// Whether a picture of the counterexample would show anything of the failure.
bool is_worth_drawing(const Failed& failed);

struct Hint {
  std::string symptom;  // a few words
  std::string advice;   // stands on its own
};
std::optional<Hint> hint_for(const Counterexample& example);

struct Fact {
  enum class Style {
    kLine,      // stays on one line
    kProse,     // may be wrapped
    kVerbatim,  // a program's output or a command
  };

  std::string_view label;
  std::string text;
  Style style;
  bool is_for_author = true;  // and not only for whoever ran the check
};
std::vector<Fact> facts_of(const SolverResult& result);
// Those of them that give the score, the score by kind of test, and the tests that failed.
std::vector<Fact> score_facts(const Score& score);

// Gives all the facts as indented text.
std::string facts_text(const SolverResult& result);

}  // namespace platemaze::internal
