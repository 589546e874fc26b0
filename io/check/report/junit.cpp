#include <fmt/format.h>

#include <algorithm>
#include <pugixml.hpp>
#include <sstream>

#include "io/check/report/wording.h"
#include "io/write/puzzle_text.h"

namespace platemaze::internal {

std::string to_junit(const Report& report) {
  pugi::xml_document document;
  pugi::xml_node suites = document.append_child("testsuites");
  pugi::xml_node suite = suites.append_child("testsuite");
  for (pugi::xml_node node : {suites, suite}) {
    node.append_attribute("name") = "platemaze check";
    node.append_attribute("tests") = report.solvers.size();
    node.append_attribute("failures") =
        std::ssize(report.solvers) - report.count_with(Verdict::kAC) - report.count_with(std::nullopt);
    node.append_attribute("errors") = report.count_with(std::nullopt);
  }
  for (const SolverResult& result : report.solvers) {
    pugi::xml_node test = suite.append_child("testcase");
    test.append_attribute("name") = result.name.c_str();
    test.append_attribute("classname") = "platemaze";
    test.append_attribute("time") = fmt::format("{:.3f}", result.seconds).c_str();
    if (result.verdict() == Verdict::kAC) continue;
    pugi::xml_node failure = test.append_child(result.verdict() ? "failure" : "error");
    failure.append_attribute("type") = std::string(result.verdict_name()).c_str();
    failure.append_attribute("message") = summary_of(result).c_str();
    const auto* const failed = result.as<Failed>();
    const std::string input = failed != nullptr ? "Input\n" + judge_text(failed->example.puzzle) : "";
    failure.text() = (facts_text(result) + input).c_str();
  }
  std::ostringstream xml;
  document.save(xml, "  ");
  return xml.str();
}

}  // namespace platemaze::internal
