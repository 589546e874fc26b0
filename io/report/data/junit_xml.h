#pragma once

#include <optional>
#include <string>
#include <vector>

// JUnit's XML, which CI systems show as a list of tests. All texts must be printable.
namespace platemaze::internal {

struct JunitProblem {
  std::string kind;  // failure, error or skipped
  std::string type;
  std::string message;
  std::string details;
};

// Each name must be unlike any other, as some readers drop a test whose name repeats.
struct JunitCase {
  std::string name;
  double seconds = 0;
  std::optional<std::string> file;
  std::optional<JunitProblem> problem;
};

struct JunitSuite {
  std::string name;
  std::vector<JunitCase> cases;
};

// The whole takes the first suite's name.
std::string junit_xml(const std::vector<JunitSuite>& suites);

}  // namespace platemaze::internal
