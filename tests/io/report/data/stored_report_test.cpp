#include "io/report/data/stored_report.h"

#include <gmock/gmock.h>

#include "io/check/report/check_report.h"
#include "io/measure/curves.h"
#include "io/sets/survey/survey.h"
#include "tests/support/data.h"

namespace platemaze::internal {
namespace {

Json stored(const std::string& name) {
  return Json::parse(contents_of(source_path("tests/data/formats/" + name)));
}

std::string edited(const std::string& name, const std::string& pointer, const Json& value) {
  Json report = stored(name);
  report.at(Json::json_pointer(pointer)) = value;
  return report.dump();
}

auto is_refused_with(const std::string& message) {
  return testing::ThrowsMessage<BadInput>(testing::HasSubstr(message));
}

TEST(StoredReport, IsRefusedIfAValueWouldHaveToBeChanged) {
  struct Edit {
    std::string pointer;
    Json value;
    std::string message;
  };
  const std::vector<Edit> edits = {
      {"/solvers/0/verdict", "OK", R"("OK", where it should have one of AC, WA)"},
      {"/solvers/0/verdict", 0, "must be string"},
      {"/batch", "yes", "one of off, on, counted"},
      {"/test_count", -1, "-1, where it should have a whole number from 0"},
      {"/test_count", 1.5, "1.5, where it should have a whole number"},
      {"/test_count", "7", "a whole number"},
      {"/test_count", true, "a whole number"},
      {"/seed", -1, "a whole number from 0"},
      {"/shard/number", 2, "from 1 to its count"},
      {"/interrupted", 0, "must be boolean"},
      {"/solvers/0/name", nullptr, "must be string"},
      {"/solvers/0/counterexample/expected", std::int64_t{1} << 32, "to 2147483647"},
      {"/solvers/0/counterexample/cells", "0110", "125 cells"},
      {"/solvers/0/counterexample/preceded_by", nullptr, "must be array"},
      {"/solvers/1/passed/answers", {{"twelve", 1}}, "an answer"},
      {"/solvers/1/passed/answers", {3, 4}, "not a complete report"},
      {"/solvers", Json::array(), "no solvers"},
      {"/schema", 2, "newer platemaze"}};
  for (const Edit& edit : edits) {
    EXPECT_THAT([&] { report_from_json(edited("report-v1.json", edit.pointer, edit.value)); },
                is_refused_with(edit.message))
        << edit.pointer;
  }
  EXPECT_THAT([] { survey_from_json(edited("survey-v1.json", "/rows/0/answers/0/count", 0.5)); },
              is_refused_with("a whole number"));
  std::vector<std::string> left_out;
  EXPECT_THAT([&] { curves_from_json(edited("scale-v1.json", "/rows/1/threads", 1 << 20), "", left_out); },
              is_refused_with("is damaged"));
}

TEST(StoredReport, HasItsTextsMadePrintable) {
  const Report report =
      report_from_json(edited("report-v1.json", "/solvers/0/counterexample/got", "a\x1b[2J\nb"));
  EXPECT_EQ(report.solvers[0].as<Failed>()->example.got, "a\\x1b[2J\nb");
}

TEST(StoredReport, IsBroughtUpToDate) {
  const auto first_example = [](const char* field, const Json& value) {
    const Report report =
        report_from_json(edited("report-v1.json", std::string("/solvers/0/counterexample/") + field, value));
    return report.solvers[0].as<Failed>()->example;
  };
  EXPECT_EQ(first_example("flaky", true).kind, FailureKind::kFlaky);
  EXPECT_EQ(first_example("preceded_by", std::vector{kOpenPuzzle}).kind, FailureKind::kHistory);
  EXPECT_TRUE(first_example("minimal", false).shrinking.ran_out);
  EXPECT_FALSE(first_example("minimal", true).shrinking.ran_out);

  const Report report = report_from_json(edited("report-v1.json", "/solvers/1/tests_run", 0));
  EXPECT_EQ(report.solvers[0].person, "never-descends.cpp");
  EXPECT_TRUE(report.solvers[1].had_no_tests());
  EXPECT_EQ(report.solvers[2].as<NotCompiled>()->summary, "SyntaxError: '(' was never closed");
  EXPECT_EQ(kind_of_stored(stored("scale-v1.json").dump()), "scale");
}

}  // namespace
}  // namespace platemaze::internal
