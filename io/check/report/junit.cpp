#include <fmt/format.h>

#include <algorithm>
#include <pugixml.hpp>
#include <sstream>

#include "io/check/report/wording.h"
#include "io/write/puzzle_text.h"

namespace platemaze::internal {
namespace {

pugi::xml_node add_case(pugi::xml_node suite, const std::string& name, double seconds) {
  pugi::xml_node test = suite.append_child("testcase");
  test.append_attribute("name") = name.c_str();
  test.append_attribute("classname") = "platemaze";
  test.append_attribute("time") = fmt::format("{:.3f}", seconds).c_str();
  return test;
}

pugi::xml_node add_problem(pugi::xml_node test, const char* kind, std::string_view type,
                           const std::string& message) {
  pugi::xml_node problem = test.append_child(kind);
  problem.append_attribute("type") = std::string(type).c_str();
  problem.append_attribute("message") = message.c_str();
  return problem;
}

void add_solver(pugi::xml_node suite, const SolverResult& result) {
  pugi::xml_node test = add_case(suite, result.name, result.seconds);
  if (result.file) test.append_attribute("file") = result.file->c_str();
  if (result.verdict() == Verdict::kAC) return;
  const auto* const failed = result.as<Failed>();
  const std::string input = failed != nullptr ? "Input\n" + judge_text(failed->example.puzzle) : "";
  const char* kind = result.verdict() ? "failure" : result.had_no_tests() ? "skipped" : "error";
  add_problem(test, kind, result.verdict() ? result.verdict_name() : "none", summary_of(result)).text() =
      (facts_text(result) + input).c_str();
}

// Each name has the solver's in it, as some readers drop a test whose name repeats.
void add_tests(pugi::xml_node suite, const SolverResult& result) {
  for (const TestResult& each : result.score->tests) {
    const pugi::xml_node test = add_case(
        suite,
        fmt::format("{}: test {} ({})", result.name, each.test, kTestKindNames[static_cast<int>(each.kind)]),
        each.seconds);
    if (each.verdict != Verdict::kAC)
      add_problem(test, "failure", name_of(each.verdict),
                  fmt::format("expected {}, got \"{}\"", each.expected, each.got));
  }
}

void name_and_count(pugi::xml_node node, const std::string& name) {
  node.append_attribute("name") = name.c_str();
  node.append_attribute("tests") = node.select_nodes(".//testcase").size();
  node.append_attribute("failures") = node.select_nodes(".//failure").size();
  node.append_attribute("errors") = node.select_nodes(".//error").size();
}

}  // namespace

// One suite has a case for each solver. With a score, each solver also has a suite of its tests.
std::string to_junit(const Report& report) {
  pugi::xml_document document;
  pugi::xml_node suites = document.append_child("testsuites");
  const pugi::xml_node solvers = suites.append_child("testsuite");
  for (const SolverResult& result : report.solvers) {
    add_solver(solvers, result);
    if (!result.score || result.score->tests.empty()) continue;
    const pugi::xml_node tests = suites.append_child("testsuite");
    add_tests(tests, result);
    name_and_count(tests, result.name);
  }
  name_and_count(solvers, "platemaze check");
  name_and_count(suites, "platemaze check");
  std::ostringstream xml;
  document.save(xml, "  ");
  return xml.str();
}

}  // namespace platemaze::internal
