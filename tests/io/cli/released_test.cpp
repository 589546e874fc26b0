#include <nlohmann/json.hpp>
#include <sstream>

#include "io/base/text/strings.h"
#include "tests/io/cli/cli_test.h"

// What releases promised to scripts. The files in tests/data/released were written by those releases, and
// never change.
namespace platemaze::internal {
namespace {

TEST_F(Cli, PrintsWhatRelease1_2Printed) {
  EXPECT_EQ(output_of(R"("$DATA"/released/transcript)"),
            contents_of(source_path("tests/data/released/1.2.0.txt")));
}

TEST_F(Cli, KeepsEveryOptionOfRelease1_2) {
  std::istringstream lines(contents_of(source_path("tests/data/released/1.2.0-options.txt")));
  int count = 0;
  for (std::string command, names; lines >> command >> names; ++count) {
    EXPECT_THAT(output_of("platemaze help " + command),
                testing::ContainsRegex(" " + replaced_all(names, ",", ", *") + "[ \n]"))
        << command;
  }
  EXPECT_GT(count, 200);
}

nlohmann::json stored_fields(const std::string& name) {
  return nlohmann::json::parse(contents_of(source_path("tests/data/formats/" + name))).flatten();
}

TEST_F(Cli, ReadsAndWritesTheStoredNpySet) {
  EXPECT_EQ(output_of(R"(platemaze solve "$DATA"/formats/npy-v1.npy)"), kThreeAnswers);
  output_of(R"(platemaze convert three.txt --to npy | cmp - "$DATA"/formats/npy-v1.npy)");
}

TEST_F(Cli, OpensTheStoredTableAnswersAndStream) {
  EXPECT_EQ(output_of(R"(platemaze verify "$DATA"/formats/set-v1.csv)"), "OK: 3 answers right\n");
  EXPECT_EQ(output_of(R"(platemaze verify three.txt --answers "$DATA"/formats/answers-v1.npy)"),
            "OK: 3 answers right\n");
  expect_status(1, R"(cp -r "$DATA"/formats/saved-stream-v1 saved; head -n 25 three.txt > one.txt
    platemaze check --batch --tests one.txt --save saved -- sh -c 'platemaze solve | sed "3s/.*/0/"')",
                "WA");
}

TEST_F(Cli, KeepsEveryFieldOfTheStoredReports) {
  write("claims.txt", "22\n12\n");
  for (const auto& [name, command] :
       {std::pair{"verify-v1.json", "verify three.txt --answers claims.txt"},
        {"report-v1-from-1.1.0.json", R"(merge "$DATA"/formats/report-v1-from-1.1.0.json)"},
        {"survey-v1.json", R"(merge "$DATA"/formats/survey-v1.json)"}}) {
    const auto now =
        nlohmann::json::parse(run(std::string("platemaze ") + command + " --json -").out).flatten();
    auto stored = stored_fields(name);
    stored.erase("/version");
    for (const auto& field : stored.items())
      EXPECT_EQ(now.at(field.key()), field.value()) << name << field.key();
  }
}

TEST_F(Cli, KeepsEveryFieldOfTheBenchReport) {
  const auto now =
      nlohmann::json::parse(output_of("platemaze bench -n 2 --json - -- platemaze solve")).flatten();
  const auto stored = stored_fields("bench-v1.json");
  for (const auto& field : stored.items())
    EXPECT_TRUE(now.contains(field.key()) || field.key().find("/warnings") == 0) << field.key();
}

TEST_F(Cli, KeepsEveryFieldOfTheScaleReport) {
  const auto now =
      nlohmann::json::parse(output_of("platemaze scale three.txt --runs 1 --thread-counts 2 --json -"))
          .flatten();
  const auto stored = stored_fields("scale-v1.json");
  const auto is_dropped = [](const std::string& key) { return key.starts_with("/amdahl_projections"); };
  for (const auto& field : stored.items()) {
    if (is_dropped(field.key())) continue;
    EXPECT_STREQ(now.at(field.key()).type_name(), field.value().type_name()) << field.key();
  }
  for (const char* same : {"/schema", "/rows/0/checksum", "/rows/5/checksum", "/rows/5/job"})
    EXPECT_EQ(now[same], stored[same]);
  const auto later = stored_fields("scale-v1-from-1.1.0.json");
  for (const auto& field : later.items()) {
    if (field.key().starts_with("/topology")) continue;
    EXPECT_NE(now.contains(field.key()), is_dropped(field.key())) << field.key();
  }
  output_of(
      R"(platemaze scale three.txt --runs 1 --thread-counts 2 --baseline "$DATA"/formats/scale-v1-from-1.1.0.json)");
}

}  // namespace
}  // namespace platemaze::internal
