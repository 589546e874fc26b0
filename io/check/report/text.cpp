#include <fmt/format.h>

#include <algorithm>

#include "engine/search/solve.h"
#include "io/base/text/escaping.h"
#include "io/check/report/wording.h"
#include "io/puzzles/formats/format.h"
#include "io/report/draw/scene.h"

namespace platemaze::internal {
namespace {

std::string verdict_text(const SolverResult& result, int width, bool colour) {
  const std::string text = fmt::format("{:{}}", result.verdict_name(), width);
  return colour ? fmt::format("\x1b[1;{}m{}\x1b[0m", result.verdict() == Verdict::kAC ? 32 : 31, text) : text;
}

std::string details_of(const SolverResult& result, bool colour) {
  std::string text =
      fmt::format("{}: {}\n{}", result.name, verdict_text(result, 1, colour), facts_text(result));
  if (const auto* const failed = result.as<Failed>()) {
    constexpr std::size_t kMostShown = 3;
    const Counterexample& example = failed->example;
    if (example.kind == FailureKind::kHistory && example.preceded_by.size() <= kMostShown) {
      for (const Puzzle& earlier : example.preceded_by)
        text += fmt::format("\nEarlier input, whose answer is {}\n{}", solve(earlier), judge_text(earlier));
    }
    if (!example.place || example.kind != FailureKind::kFlaky)
      text += "\nInput\n" + judge_text(example.puzzle);
    if (is_worth_drawing(*failed))
      text += '\n' + draw_for_terminal(Scene(failed->example.puzzle, "The right answer"), colour);
  }
  return text;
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
    const std::string count = !report.all_tests ? std::to_string(result.tests_run)
                              : result.score    ? std::to_string(result.score->passed())
                                                : "";
    table +=
        fmt::format("{:{}}  {} {:>6}  {}\n", result.name, width, verdict_text(result, verdict_width, colour),
                    count, printable(summary_of(result), 60));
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

std::string to_terminal(const Report& report, bool colour, bool is_screen) {
  constexpr int kMostDetailed = 3;
  if (report.solvers.size() == 1) {
    const SolverResult& only = report.solvers[0];
    const std::string last = fmt::format("\n{}: {} ({})\n", only.name, verdict_text(only, 1, colour),
                                         printable(summary_of(only), 60));
    return details_of(only, colour) + (is_screen && only.as<Passed>() == nullptr ? last : "");
  }
  const auto failed = [](const SolverResult& result) { return result.verdict() != Verdict::kAC; };
  if (std::ranges::count_if(report.solvers, failed) > kMostDetailed) {
    const std::string advice = "The --html report has each counterexample; for one, add --only NAME.\n";
    return is_screen ? advice + '\n' + table_of(report, colour) : table_of(report, colour) + advice;
  }
  std::string text;
  for (const SolverResult& result : report.solvers)
    text += failed(result) ? details_of(result, colour) + '\n' : "";
  return text + table_of(report, colour);
}

}  // namespace platemaze::internal
