#include <nlohmann/json.hpp>
#include <sstream>

#include "io/cli/commands.h"
#include "tests/cli/cli_test.h"

// What releases promised to scripts. The files in tests/data/released were written by those releases, and
// never change.
namespace platemaze::internal {
namespace {

TEST_F(Cli, PrintsWhatRelease1_0Printed) {
  EXPECT_EQ(output_of(R"("$DATA"/released/transcript)"),
            contents_of(source_path("tests/data/released/1.0.0.txt")));
}

TEST(Released, OptionsAreAllStillThere) {
  std::istringstream lines(contents_of(source_path("tests/data/released/1.0.0-options.txt")));
  int count = 0;
  for (std::string command, names; lines >> command >> names; ++count) {
    ASSERT_NE(command_named(command), nullptr) << command;
    EXPECT_EQ(std::ranges::count(options_of(*command_named(command)), names, &Option::names), 1)
        << command << ' ' << names;
  }
  EXPECT_GT(count, 90);
}

TEST_F(Cli, KeepsEveryFieldOfTheScaleReport) {
  const auto now =
      nlohmann::json::parse(output_of("platemaze scale three.txt --runs 1 -j 2 --json -")).flatten();
  const auto stored =
      nlohmann::json::parse(contents_of(source_path("tests/data/formats/scale-v1.json"))).flatten();
  for (const auto& field : stored.items())
    EXPECT_STREQ(now.at(field.key()).type_name(), field.value().type_name()) << field.key();
  for (const char* same : {"/schema", "/rows/0/checksum", "/rows/5/checksum", "/rows/5/job"})
    EXPECT_EQ(now[same], stored[same]);
}

}  // namespace
}  // namespace platemaze::internal
