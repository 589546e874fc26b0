#include <fmt/format.h>

#include "io/check/report/wording.h"
#include "io/formats/puzzle_text.h"
#include "io/report/junit_xml.h"

namespace platemaze::internal {
namespace {

JunitCase case_for(const SolverResult& result) {
  JunitCase test = {result.name, result.seconds, result.file};
  if (result.verdict() == Verdict::kAC) return test;
  const auto* const failed = result.as<Failed>();
  const std::string input = failed != nullptr ? "Input\n" + judge_text(failed->example.puzzle) : "";
  test.problem = {result.verdict()        ? "failure"
                  : result.had_no_tests() ? "skipped"
                                          : "error",
                  std::string(result.verdict() ? result.verdict_name() : "none"), summary_of(result),
                  facts_text(result) + input};
  return test;
}

JunitSuite suite_of_tests(const SolverResult& result) {
  JunitSuite suite = {result.name};
  for (const TestResult& each : result.score->tests) {
    suite.cases.push_back(
        {fmt::format("{}: test {} ({})", result.name, each.test, kTestKindNames[static_cast<int>(each.kind)]),
         each.seconds});
    if (each.verdict != Verdict::kAC)
      suite.cases.back().problem = {"failure", std::string(name_of(each.verdict)),
                                    fmt::format("expected {}, got \"{}\"", each.expected, each.got)};
  }
  return suite;
}

}  // namespace

// One suite has a case for each solver. With a score, each solver also has a suite of its tests.
std::string to_junit(const Report& report) {
  std::vector<JunitSuite> suites = {{"platemaze check"}};
  for (const SolverResult& result : report.solvers) {
    suites.front().cases.push_back(case_for(result));
    if (result.score && !result.score->tests.empty()) suites.push_back(suite_of_tests(result));
  }
  return junit_xml(suites);
}

}  // namespace platemaze::internal
