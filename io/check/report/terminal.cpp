#include <fmt/format.h>

#include <algorithm>

#include "io/check/report/wording.h"
#include "io/render/terminal.h"
#include "io/text/escaping.h"
#include "io/write/puzzle_text.h"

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
    text += "\nInput\n" + judge_text(failed->example.puzzle) + '\n' +
            draw_for_terminal(Scene(failed->example.puzzle, "The right answer"), colour);
  }
  return text;
}

std::string table_of(const Report& report, bool colour) {
  // fmt pads by columns on the screen, of which a Korean letter takes two.
  std::size_t width = std::string_view("solver").size();
  for (const SolverResult& result : report.solvers) {
    while (fmt::format("{:{}}", result.name, width + 1).size() == result.name.size()) ++width;
  }
  std::string table = fmt::format("{:{}}  verdict  tests  note\n", "solver", width);
  for (const SolverResult& result : report.solvers) {
    table += fmt::format("{:{}}  {} {:6}  {}\n", result.name, width, verdict_text(result, 7, colour),
                         result.tests_run, printable(summary_of(result), 60));
  }
  return table + '\n' + tally_of(report) + '\n';
}

}  // namespace

std::string to_terminal(const Report& report, bool colour) {
  constexpr int kMostDetailed = 3;
  if (report.solvers.size() == 1) return details_of(report.solvers[0], colour);
  const auto failed = [](const SolverResult& result) { return result.verdict() != Verdict::kAC; };
  if (std::ranges::count_if(report.solvers, failed) > kMostDetailed) {
    return table_of(report, colour) +
           "For each counterexample, see the --html report; for one, add --only NAME.\n";
  }
  std::string text;
  for (const SolverResult& result : report.solvers)
    text += failed(result) ? details_of(result, colour) + '\n' : "";
  return text + table_of(report, colour);
}

}  // namespace platemaze::internal
