#pragma once

#include <string>
#include <utility>
#include <vector>

#include "io/check/report/report.h"

// What the terminal, the page and JUnit all say of a result.
namespace platemaze::internal {

// "3 solvers: 1 AC, 2 WA".
std::string tally_of(const Report& report);

// A few words for a table.
std::string summary_of(const SolverResult& result);

// Labelled facts, of which some have several lines.
using Facts = std::vector<std::pair<std::string_view, std::string>>;
Facts facts_of(const SolverResult& result);

// The same as indented text.
std::string facts_text(const SolverResult& result);

}  // namespace platemaze::internal
