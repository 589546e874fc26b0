#include <fmt/format.h>

#include <algorithm>

#include "io/cli/commands.h"
#include "io/cli/report_files.h"
#include "io/cli/shared_options.h"
#include "io/sets/survey.h"

namespace platemaze::internal {
namespace {

void refuse_options(const CommandLine& line, std::initializer_list<const char*> names,
                    std::string_view command) {
  for (const char* name : names) {
    if (line.has(name))
      throw BadUsage(fmt::format("{} is not for the reports of `{}`", line.as_given(name), command));
  }
}

template <class Parse, class Merge>
auto merged_from(const std::vector<ReportText>& texts, Parse parse, Merge merge) {
  std::vector<decltype(parse(""))> shards;
  std::vector<std::string> names;
  for (const ReportText& text : texts) {
    shards.push_back(text.parsed_by(parse));
    names.push_back(text.name);
  }
  return merge(shards, names);
}

ExitStatus run_merge(CommandLine& line) {
  std::vector<std::string> paths;
  line.operands("REPORT", paths, "The --json report of every shard");
  Report report;
  Survey survey;
  ResultFormat format = ResultFormat::kPlain;
  CheckReportFiles files(line, report);
  files.add(line, "--svg", "Write a survey's plot", [&] { return to_svg(survey); });
  add_to_option(line, format);
  line.parse();
  if (paths.empty())
    throw BadUsage("give the JSON report of each shard of `platemaze check` or `platemaze survey`");

  const std::vector<ReportText> texts(paths.begin(), paths.end());
  const bool is_survey = texts[0].parsed_by(kind_to_merge) == "survey";
  if (is_survey) {
    refuse_options(line, {"--junit", "--html", "--feedback", "--bom"}, "survey");
    survey = merged_from(texts, survey_from_json, merge_surveys);
    files.replace("-o", [&] { return to_text(survey, format); });
    files.replace("--csv", [&] { return to_text(survey, ResultFormat::kCsv); });
    files.replace("--json", [&] { return to_json(survey); });
  } else {
    report = merged_from(texts, report_from_json, merge_shards);
    refuse_options(line, {"--svg", "--to"}, "check");
  }
  // The joined report has all that the shards had.
  files.keep_safe(paths, "--json");
  files.open();
  files.write();
  return is_survey ? kSuccess : report.exit_status();
}

}  // namespace

constexpr Command kMergeCommand = {"merge", "Join the JSON reports of the shards of a check or a survey",
                                   "  platemaze merge shard-*.json --html report.html\n"
                                   "  platemaze merge survey-*.json --to csv --svg answers.svg",
                                   run_merge};

}  // namespace platemaze::internal
