// audit_findings CELLS COMMAND...: studies a solver that fails that puzzle, as `check` does. Then it tests
// each finding, and any name, on fresh puzzles, and prints them as JSON.

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "engine/search/solve.h"
#include "io/check/explain/recorder.h"
#include "io/check/testing/judge.h"
#include "tests/support/audit.h"

namespace platemaze::internal {
namespace {

nlohmann::ordered_json audit(const Puzzle& failing, const Arguments& command) {
  constexpr int kSamples = 30;
  Supervisor supervisor(1);
  const Submission submission = submission_for_command(command);
  const Solver solver(submission, {}, supervisor);
  const Judge judge = {solver, Batching::kOff};
  Recorder recorder(
      [&](const Puzzle& puzzle, const IsCancelled& /*is_cancelled*/) {
        return judge.run({&puzzle, 1});
      },
      {.verdict = Verdict::kWA});
  const SolverFunction solver_function = recorder.solver_function();
  TrialRunner runner(solver_function, 1, {});
  runner.record(failing, solver_function(failing, [] { return false; }));
  const Diagnosis diagnosis = diagnose(runner, {});

  auto findings = nlohmann::ordered_json::array();
  for (const Finding& finding : diagnosis.findings) {
    findings.push_back({{"area", kAreaNames[static_cast<int>(finding.area)]},
                        {"text", finding.text},
                        {"general", finding.prediction.has_value()},
                        {"contradicted", contradictions_of(finding, solver_function, kSamples)}});
  }
  auto names = nlohmann::ordered_json::array();
  if (const auto& suspect = diagnosis.suspect)
    names.push_back({{"name", suspect->mistake->name},
                     {"contradicted", contradictions_of(*suspect, solver_function, kSamples)}});
  return {{"findings", findings},
          {"names", names},
          {"runs", runner.trials().size()},
          {"simplest", {solve(diagnosis.simplest), diagnosis.simplest.open_cells()}}};
}

}  // namespace
}  // namespace platemaze::internal

int main(int count, char** words) try {
  using namespace platemaze::internal;
  if (count < 3) throw std::invalid_argument("usage: audit_findings CELLS COMMAND...");
  fmt::print("{}\n", audit(Puzzle::from_digits(words[1]), {words + 2, words + count}).dump());
} catch (const std::exception& error) {
  std::puts(error.what());
  return 2;
}
