#include <fmt/format.h>

#include <algorithm>

#include "io/base/text/escaping.h"
#include "io/base/text/numbers.h"
#include "io/check/report/facts.h"

namespace platemaze::internal {
namespace {

std::string verdict_text(const SolverResult& result, int width, bool colour) {
  const std::string text = fmt::format("{:{}}", result.verdict_name(), width);
  return colour ? fmt::format("\x1b[1;{}m{}\x1b[0m", result.verdict() == Verdict::kAC ? 32 : 31, text) : text;
}

constexpr int kMostDetailed = 3;

bool is_long(const Fact& fact) {
  constexpr std::size_t kMostBytes = 500;
  constexpr int kMostLines = 6;
  // What has no label is a drawing, or goes on with a note.
  return !fact.label.empty() &&
         (fact.text.size() > kMostBytes || std::ranges::count(fact.text, '\n') >= kMostLines);
}

// Python says what went wrong last, and most others say it first.
std::string ends_of(std::string_view text) {
  constexpr std::size_t kWidth = 126;
  constexpr int kFirstLines = 4;
  std::string ends;
  for (int line = 0; line < kFirstLines && !text.empty(); ++line)
    ends += printable(take_line(text), kWidth) + '\n';
  const std::string_view last = text.substr(text.rfind('\n') + 1);
  if (last != text && last != "...") ends += "...\n";
  return ends + printable(last, kWidth);
}

// `where_is` tells where a long fact can be had whole. If it gives nothing, the fact stays as it is.
std::string details_of(const SolverResult& result, bool colour,
                       FunctionRef<std::optional<std::string>(const Fact&)> where_is) {
  std::vector<Fact> facts;
  for (const Fact& fact : facts_of(result, Fact::kText)) {
    const auto where = is_long(fact) ? where_is(fact) : std::nullopt;
    facts.push_back(fact);
    if (!where) continue;
    facts.back().text = fact.label == kReplayLabel ? *where : ends_of(fact.text);
    if (fact.label != kReplayLabel) facts.push_back({"", *where, Fact::Style::kLine});
  }
  return fmt::format("{}: {}\n{}", result.name, verdict_text(result, 1, colour),
                     indented_text(std::move(facts)));
}

bool has_failed(const SolverResult& result) { return result.verdict() != Verdict::kAC; }

std::string count_for_table(const Report& report, const SolverResult& result) {
  if (!report.all_tests) return std::to_string(result.tests_run);
  return result.score ? std::to_string(result.score->passed()) : "";
}

std::string table_of(const Report& report, bool colour) {
  // fmt pads by columns on the screen, of which a Korean letter takes two.
  std::size_t width = std::string_view("solver").size();
  for (const SolverResult& result : report.solvers) {
    while (fmt::format("{:{}}", result.name, width + 1).size() == result.name.size()) ++width;
  }
  const int verdict_width = report.count_with(std::nullopt) > 0 ? 10 : 7;
  std::string table = fmt::format("{:{}}  {:{}} {:>6}  note\n", "solver", width, "verdict", verdict_width,
                                  report.all_tests ? "passed" : "tests");
  for (const SolverResult& result : report.solvers) {
    table +=
        fmt::format("{:{}}  {} {:>6}  {}\n", result.name, width, verdict_text(result, verdict_width, colour),
                    count_for_table(report, result), printable(summary_of(result), 60));
    const auto add_line = [&](const std::string& text) {
      table += fmt::format("{:{}}{}\n", "", width + verdict_width + 11, text);
    };
    // The file's name goes without saying where the solver is named after it.
    if (result.file && !result.name.ends_with(*result.file)) add_line("file: " + *result.file);
    if (!result.score || result.as<Failed>() == nullptr) continue;
    for (const Fact& fact : score_facts(*result.score))
      add_line(fmt::format("{}: {}", fact.label, printable(fact.text, 90)));
  }
  return table + '\n' + tally_of(report) + '\n';
}

}  // namespace

std::string to_text(const Report& report, const TextOptions& options) {
  const auto where_is = [&](const Fact& fact) -> std::optional<std::string> {
    const bool is_command = fact.label == kReplayLabel;
    const auto file =
        options.keep ? options.keep(is_command ? ".sh" : ".txt", fact.text + '\n') : std::nullopt;
    if (!file) return std::nullopt;
    return printable(is_command ? shell_quoted({"sh", *file}) : fmt::format("(more in {})", *file));
  };
  if (report.solvers.size() == 1) return details_of(report.solvers[0], options.colour, where_is);
  const std::string table = table_of(report, options.colour);
  if (std::ranges::count_if(report.solvers, has_failed) > kMostDetailed) {
    const std::string advice = "To see one solver's counterexample, add --only NAME. --html has them all.\n";
    return options.is_screen ? advice + '\n' + table : table + advice;
  }
  std::string text;
  for (const SolverResult& result : report.solvers)
    text += has_failed(result) ? details_of(result, options.colour, where_is) + '\n' : "";
  return text + table;
}

// Failures come first, since a long table is cut. Nothing inside an indented block can end it.
std::string to_markdown(const Report& report) {
  constexpr std::size_t kMostRows = 30;
  std::vector<const SolverResult*> results;
  results.reserve(report.solvers.size());
  for (const SolverResult& result : report.solvers) results.push_back(&result);
  std::stable_partition(results.begin(), results.end(),
                        [](const SolverResult* result) { return has_failed(*result); });
  std::string text =
      fmt::format("### platemaze check: {}\n\n| solver | verdict | {} | note |\n|---|---|--:|---|\n",
                  tally_of(report), report.all_tests ? "passed" : "tests");
  for (const SolverResult* result : std::span(results).first(std::min(results.size(), kMostRows))) {
    text += fmt::format("| {} | **{}** | {} | {} |\n", as_markdown(result->name), result->verdict_name(),
                        count_for_table(report, *result), as_markdown(printable(summary_of(*result), 100)));
  }
  if (results.size() > kMostRows)
    text += fmt::format("\nAnd {}.\n", counted(results.size() - kMostRows, "more solver"));
  for (std::size_t i = 0; i < results.size() && i < kMostDetailed && has_failed(*results[i]); ++i) {
    const std::string details = details_of(
        *results[i], false, [](const Fact& /*fact*/) { return "(see the --html and --json reports)"; });
    text += '\n';
    for (std::string_view rest = details; !rest.empty();) text += fmt::format("    {}\n", take_line(rest));
  }
  return text;
}

}  // namespace platemaze::internal
