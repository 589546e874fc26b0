#pragma once

#include "tests/io/cli/check_test.h"

namespace platemaze::internal {

// Makes batch solvers that get their answers from platemaze.
class BatchCheck : public Check {
 protected:
  void plant(const std::string& bug) {
    write("solver.cpp", "#define " + bug + '\n' + contents_of(source_path("tests/data/solvers/planted.cpp")));
  }

  void build(const std::string& bug) {
    plant(bug);
    output_of("g++ -o solver solver.cpp");
  }

  // Checks a solver that runs this code for each puzzle, and then passes the puzzle on.
  nlohmann::json result_for(const std::string& for_each_puzzle, const std::string& options, int status) {
    write("filter.cpp", R"(#include <unistd.h>
#include <cstdio>
#include <cstring>
#include <ctime>
#include <string_view>
void hold(int bytes) { std::memset(new char[bytes], 1, bytes); }
void spin() { for (volatile bool is_held = true; is_held;) continue; }
int main() {
  long seen = 1;
  for (char text[250]; std::fread(text, 250, 1, stdin) == 1; std::fwrite(text, 250, 1, stdout), ++seen) {
    const auto hash = std::hash<std::string_view>{}({text, 250});
    )" + for_each_puzzle + "\n}}");
    output_of("g++ -std=c++17 -o filter filter.cpp; rm -f report");
    return check("--batch --seed 1 --shrink-budget 0 --experiment-budget 0 " + options +
                     " -- sh -c './filter | platemaze solve -j 1'",
                 status)["solvers"][0];
  }
};

}  // namespace platemaze::internal
