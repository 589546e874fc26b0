#include "io/report/data/junit_xml.h"

#include <fmt/format.h>

#include <pugixml.hpp>
#include <sstream>

#include "io/base/text/strings.h"

namespace platemaze::internal {
namespace {

void add_case(pugi::xml_node suite, const JunitCase& given) {
  pugi::xml_node test = suite.append_child("testcase");
  test.append_attribute("name") = given.name.c_str();
  test.append_attribute("classname") = "platemaze";
  test.append_attribute("time") = fmt::format("{:.3f}", given.seconds).c_str();
  if (given.file) test.append_attribute("file") = given.file->c_str();
  if (!given.problem) return;
  pugi::xml_node problem = test.append_child(given.problem->kind.c_str());
  problem.append_attribute("type") = given.problem->type.c_str();
  problem.append_attribute("message") = given.problem->message.c_str();
  // GitLab shows the text, and not the message.
  const std::string& details = given.problem->details;
  std::string text = contains(details, given.problem->message) ? "" : given.problem->message;
  if (!text.empty() && !details.empty()) text += '\n';
  problem.text() = (text + details).c_str();
}

void name_and_count(pugi::xml_node node, const std::string& name) {
  node.append_attribute("name") = name.c_str();
  node.append_attribute("tests") = node.select_nodes(".//testcase").size();
  node.append_attribute("failures") = node.select_nodes(".//failure").size();
  node.append_attribute("errors") = node.select_nodes(".//error").size();
  node.append_attribute("time") =
      fmt::format("{:.3f}", pugi::xpath_query("sum(.//testcase/@time)").evaluate_number(node)).c_str();
}

}  // namespace

std::string junit_xml(const std::vector<JunitSuite>& suites) {
  pugi::xml_document document;
  pugi::xml_node all = document.append_child("testsuites");
  for (const JunitSuite& suite : suites) {
    pugi::xml_node node = all.append_child("testsuite");
    for (const JunitCase& each : suite.cases) add_case(node, each);
    name_and_count(node, suite.name);
    node.append_attribute("skipped") = node.select_nodes(".//skipped").size();
  }
  name_and_count(all, suites.front().name);
  std::ostringstream xml;
  document.save(xml, "  ");
  return xml.str();
}

}  // namespace platemaze::internal
