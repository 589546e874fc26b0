#include <fmt/format.h>

#include "io/check/report/wording.h"
#include "io/formats/puzzle_text.h"
#include "io/text/escaping.h"

namespace platemaze::internal {
namespace {

// The columns from `expected` to `cells`.
std::array<std::string, 4> counterexample_fields(const SolverResult& result) {
  const auto* const failed = result.as<Failed>();
  if (failed == nullptr) return {};
  const Counterexample& example = failed->example;
  std::string cells = digits_of(example.puzzle);
  // With a space between plates, a spreadsheet does not round them off as one huge number.
  for (int plate = kSide - 1; plate > 0; --plate) cells.insert(plate * kPlateCells, " ");
  const auto* const shrunk = std::get_if<Repeatable>(&example.kind);
  return {std::to_string(example.expected), example.got,
          shrunk != nullptr && shrunk->minimal ? "true" : "false", cells};
}

std::string note_on(const SolverResult& result) {
  std::string note = summary_of(result);
  if (!result.score || result.as<Failed>() == nullptr) return note;
  for (const Fact& fact : score_facts(*result.score)) note += fmt::format(". {}: {}", fact.label, fact.text);
  return note;
}

}  // namespace

std::string to_csv(const Report& report) {
  std::string csv = "name,verdict,tests_run,likely_mistake,expected,got,minimal,cells,language,note,file";
  csv += report.all_tests ? ",passed,total\n" : "\n";
  for (const SolverResult& result : report.solvers) {
    const auto add = [&](std::string_view field) { csv += ',' + csv_field(field); };
    csv += csv_field(result.name) + ',' + std::string(result.verdict() ? result.verdict_name() : "");
    add(std::to_string(result.tests_run));
    add(likely_mistake_of(result).value_or(""));
    for (const std::string& field : counterexample_fields(result)) add(field);
    add(result.language.value_or(""));
    add(note_on(result));
    add(result.file.value_or(""));
    if (report.all_tests) {
      add(result.score ? std::to_string(result.score->passed()) : "");
      add(result.score ? std::to_string(result.score->total) : "");
    }
    csv += '\n';
  }
  return csv;
}

}  // namespace platemaze::internal
