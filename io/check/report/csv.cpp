#include "io/check/report/wording.h"
#include "io/text/escaping.h"
#include "io/write/puzzle_text.h"

namespace platemaze::internal {

std::string to_csv(const Report& report) {
  std::string csv = "name,verdict,tests_run,likely_mistake,expected,got,minimal,cells,language,note\n";
  for (const SolverResult& result : report.solvers) {
    const auto& example = result.counterexample;
    std::string cells = example ? digits_of(example->puzzle) : "";
    // With a space between plates, a spreadsheet does not round them off as one huge number.
    for (int plate = kSide - 1; example && plate > 0; --plate) cells.insert(plate * kPlateCells, " ");
    csv += csv_field(result.name) + ',' + std::string(result.verdict ? result.verdict_name() : "");
    for (const std::string& field :
         {std::to_string(result.tests_run), result.likely_mistake,
          example ? std::to_string(example->expected) : "", example ? example->got : "",
          std::string(!example           ? ""
                      : example->minimal ? "true"
                                         : "false"),
          cells, result.language, summary_of(result)}) {
      csv += ',' + csv_field(field);
    }
    csv += '\n';
  }
  return csv;
}

}  // namespace platemaze::internal
