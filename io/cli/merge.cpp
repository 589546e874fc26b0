#include <fmt/format.h>

#include <algorithm>

#include "io/base/os/terminal/terminal.h"
#include "io/cli/commands.h"
#include "io/cli/report_files.h"
#include "io/cli/shared_options.h"
#include "io/measure/curves.h"
#include "io/report/data/stored_report.h"
#include "io/sets/survey/survey.h"

namespace platemaze::internal {
namespace {

void refuse_options(const CommandLine& line, ReportFiles& files, std::initializer_list<const char*> names,
                    std::string_view command) {
  for (const char* name : names) {
    files.replace(name, nullptr);
    if (line.has(name))
      throw BadUsage(fmt::format("{} cannot be used with the reports of `{}`", name, command));
  }
}

template <class Parse, class Merge>
auto merged_from(std::span<const ReportText> texts, Parse parse, Merge merge) {
  std::vector<decltype(parse(""))> shards;
  std::vector<std::string> names;
  for (const ReportText& text : texts) {
    shards.push_back(text.parsed_by(parse));
    names.push_back(text.name);
  }
  return merge(shards, names);
}

struct MergeCommand {
  std::vector<std::string> paths;
  Report report;
  Survey survey;
  std::vector<Curve> curves;
  CheckReportFiles files;

  explicit MergeCommand(CommandLine& line);
  ExitStatus run(const CommandLine& line);

  // Each reads one kind of report, and says what the files are to hold.
  void read_checks(const CommandLine& line, std::span<const ReportText> texts);
  void read_surveys(const CommandLine& line, std::span<const ReportText> texts);
  void read_curves(const CommandLine& line, std::span<const ReportText> texts, std::string_view kind);
};

MergeCommand::MergeCommand(CommandLine& line) : files(line, report) {
  line.operands("REPORT", paths, "A report that --json wrote");
  files.add(line, "--svg", "Also write the plot of a survey, or of the speed-ups",
            [this] { return to_svg(survey); });
  files.add_to_option(line, [this] { return to_text(survey, ResultFormat::kJsonl); });
}

void MergeCommand::read_checks(const CommandLine& line, std::span<const ReportText> texts) {
  report = merged_from(texts, report_from_json, merge_shards);
  refuse_options(line, files, {"--svg", "--to"}, "check");
}

void MergeCommand::read_surveys(const CommandLine& line, std::span<const ReportText> texts) {
  refuse_options(line, files, {"--junit", "--html", "--markdown", "--feedback", "--bom"}, "survey");
  survey = merged_from(texts, survey_from_json, merge_surveys);
  if (const std::string missing = missing_estimates(survey); !missing.empty()) tell_user(missing);
  files.replace_text([this](bool /*is_terminal*/) { return to_text(survey, ResultFormat::kPlain); });
  files.replace("--csv", [this] { return to_text(survey, ResultFormat::kCsv); });
  files.replace("--json", [this] { return to_json(survey); });
}

void MergeCommand::read_curves(const CommandLine& line, std::span<const ReportText> texts,
                               std::string_view kind) {
  refuse_options(line, files, {"--json", "--junit", "--feedback", "--bom", "--to"}, kind);
  std::vector<std::string> left_out;
  for (const ReportText& text : texts) {
    const auto curves_in = [&](std::string_view json) { return curves_from_json(json, text.name, left_out); };
    std::ranges::copy(text.parsed_by(curves_in), std::back_inserter(curves));
  }
  for (const std::string& message : left_out) tell_user(message);
  files.replace_text([this](bool /*is_terminal*/) { return to_text(study_of(curves)); });
  files.replace("--csv", [this] { return to_csv(curves); });
  files.replace("--svg", [this] { return study_of(curves).figures.front().svg; });
  files.replace("--html", [this] { return to_html(study_of(curves)); });
  files.replace("--markdown", [this] { return to_markdown(study_of(curves)); });
}

ExitStatus MergeCommand::run(const CommandLine& line) {
  if (paths.empty())
    throw BadUsage(
        "give the JSON report of each shard of `check` or `survey`, or any reports of `scale` and `bench`");

  const std::vector<ReportText> texts(paths.begin(), paths.end());
  // A damaged report counts as a check's, whose reader says what is wrong.
  const std::string kind = texts[0].parsed_by(kind_of_stored).value_or("check");
  if (kind == "check") {
    read_checks(line, texts);
  } else if (kind == "survey") {
    read_surveys(line, texts);
  } else if (kind == "scale" || kind == "bench") {
    read_curves(line, texts, kind);
  } else {
    throw BadInput(fmt::format("{}: it is a report from `{}`, which cannot be merged", texts[0].name, kind));
  }
  // The joined report has all that the shards had.
  files.refuse_overwrite(paths, "json");
  files.open();
  files.write(false);
  return kind == "check" ? report.exit_status() : kSuccess;
}

}  // namespace

constexpr Command kMergeCommand = {
    "merge", "Join the reports of shards, or plot stored scaling reports",
    "Joins the JSON reports of all the shards of a `check` or a `survey`. For a check, it exits as the whole "
    "check would have. Given any JSON reports of `scale` and `bench`, it draws their speed-ups in one plot.",
    "  platemaze merge shard-*.json --html report.html\n"
    "  platemaze merge survey-*.json --to csv --svg answers.svg\n"
    "  platemaze merge laptop.json server.json --svg scaling.svg",
    defined_by<MergeCommand>};

}  // namespace platemaze::internal
