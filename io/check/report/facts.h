#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/check/report/check_report.h"

// A result in words, for every form of report: a few that sum it up, and labelled facts.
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

struct Fact {
  enum class Style {
    kLine,      // stays on one line
    kProse,     // may be wrapped
    kVerbatim,  // a program's output, a command or a drawing
  };
  // The text has only what fits a screen. A page for the solver's author has nothing that varies from run to
  // run.
  enum Place : unsigned {
    kText = 1,
    kPage = 2,
    kAuthorsPage = 4,
    kPages = kPage | kAuthorsPage,
    kNotForAuthor = kText | kPage,
    kEverywhere = kText | kPages,
  };

  std::string_view label;
  std::string text;
  Style style;
  Place place = kEverywhere;
};

constexpr std::string_view kReplayLabel = "replay";

std::vector<Fact> facts_of(const SolverResult& result, Fact::Place place);
// Those of them that give the score, the score by kind of test, and the tests that failed.
std::vector<Fact> score_facts(const Score& score);

std::string indented_text(std::vector<Fact> facts);

// Whether a picture of the counterexample would show anything of the failure.
bool is_worth_drawing(const Failed& failed);

}  // namespace platemaze::internal
