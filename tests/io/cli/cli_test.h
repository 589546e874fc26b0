#pragma once

#include <gmock/gmock.h>

#include <iterator>
#include <sstream>

#include "tests/support/data.h"
#include "tests/support/sandbox.h"

namespace platemaze::internal {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

// The sanitizers reserve terabytes of address space, and swell resident memory.
#ifdef __SANITIZE_ADDRESS__
constexpr bool kSanitized = true;
#else
constexpr bool kSanitized = false;
#endif

// Starts with `three.txt`, whose puzzles answer 22, -1 and 14.
class Cli : public testing::Test, public Sandbox {
 protected:
  static constexpr const char* kThreeAnswers = "22\n-1\n14\n";

  Cli() { write("three.txt", contents_of(source_path("tests/data/inputs/ordinary/plain.txt"))); }

  // The output of a script that must succeed.
  std::string output_of(const std::string& script) {
    const Ran ran = run("set -e\n" + script);
    EXPECT_EQ(ran.status, 0) << script << '\n' << ran.out << ran.err;
    return ran.out;
  }

  // The long names, as completion offers them.
  std::vector<std::string> options_of(std::string_view command) {
    std::istringstream names(output_of("platemaze --complete " + std::string(command) + " -"));
    return {std::istream_iterator<std::string>(names), {}};
  }

  // The script must end with this status, and say this on either stream.
  Ran expect_status(int status, const std::string& script, const std::string& message) {
    Ran ran = run(script);
    EXPECT_EQ(ran.status, status) << script << '\n' << ran.err;
    EXPECT_THAT(ran.out + ran.err, HasSubstr(message)) << script;
    return ran;
  }
};

}  // namespace platemaze::internal
