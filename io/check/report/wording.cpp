#include "io/check/report/wording.h"

#include <fmt/core.h>

#include <algorithm>

#include "io/text/escaping.h"
#include "io/text/numbers.h"
#include "io/text/prose.h"
#include "io/write/puzzle_text.h"

namespace platemaze::internal {
namespace {

std::string spread_of(const Passed& passed) {
  std::string spread;
  for (const auto& [answer, count] : passed.answers)
    spread += fmt::format("{}{}:{}", spread.empty() ? "" : " ", answer, count);
  return spread;
}

std::string line_naming_error(std::string_view message) {
  const std::size_t error = std::min(message.find("error"), message.find("Error"));
  if (error != std::string_view::npos) message.remove_prefix(message.rfind('\n', error) + 1);
  return std::string(take_line(message));
}

std::string shrinking_of(const Counterexample& example) {
  if (example.flaky) return "not shrunk: the solver is flaky, and did not do the same when run again";
  if (!example.preceded_by.empty()) return "not shrunk";
  const auto open_cells = [](const Puzzle& puzzle) { return std::ranges::count(digits_of(puzzle), '1'); };
  return fmt::format("from {} to {} in {}; {}", open_cells(example.original),
                     counted(open_cells(example.puzzle), "open cell"), counted(example.shrink_runs, "run"),
                     example.minimal ? "closing any one more loses the failure"
                                     : "the budget ran out first (see --shrink-budget)");
}

}  // namespace

std::string tally_of(const Report& report) {
  std::map<std::optional<Verdict>, int> counts;
  for (const SolverResult& result : report.solvers) ++counts[result.verdict];
  std::string tally = counted(report.solvers.size(), "solver") + ':';
  for (const auto& [verdict, count] : counts) {
    tally +=
        fmt::format(" {} {},", count, verdict ? kVerdictNames[static_cast<int>(*verdict)] : "not judged");
  }
  tally.pop_back();
  if (report.shard.count > 1) tally += fmt::format(" (shard {}/{})", report.shard.number, report.shard.count);
  return report.interrupted ? tally + " (interrupted)" : tally;
}

std::string summary_of(const SolverResult& result) {
  if (result.passed) return fmt::format("slowest {:.2f} s", result.passed->slowest_seconds);
  if (!result.counterexample) return line_naming_error(result.message);
  const Counterexample& example = *result.counterexample;
  if (example.flaky) return "flaky";
  if (result.verdict != Verdict::kWA) return example.detail;
  if (!result.explanation.empty()) return result.likely_mistake;
  if (!example.hint.empty()) return example.hint.substr(0, example.hint.find_first_of(";:"));
  return fmt::format("expected {}, got \"{}\"", example.expected, printable(example.got, 20));
}

Facts facts_of(const SolverResult& result) {
  Facts facts;
  const auto add = [&](std::string_view label, const std::string& text) {
    if (!text.empty()) facts.emplace_back(label, text);
  };
  add(result.verdict ? "compiler" : "problem", result.message);
  if (result.passed && result.tests_run > 0) {
    add("passed", counted(result.passed->distinct, "distinct puzzle"));
    add("answers", spread_of(*result.passed));
    add("slowest", fmt::format("{:.3f} s of {:g} s, on test {}", result.passed->slowest_seconds,
                               result.limits.seconds, result.passed->slowest_test));
  }
  if (const auto& example = result.counterexample) {
    add("failed",
        fmt::format("test {}{}{}", example->test, example->detail.empty() ? "" : ": ", example->detail));
    add("expected", std::to_string(example->expected));
    add("got", example->got.empty() ? "(nothing)" : example->got);
    add("stderr", example->errors);
    add("hint", example->hint);
    add("mistake", result.explanation.empty() ? result.likely_mistake
                                              : result.likely_mistake + ": " + result.explanation);
    add("shrinking", shrinking_of(*example));
    add("saved", example->saved_as);
    add("replay", example->replay);
  }
  return facts;
}

std::string facts_text(const SolverResult& result) {
  constexpr std::size_t kTextWidth = 66;
  std::string text;
  for (auto [label, fact] : facts_of(result)) {
    const bool is_prose = label == "mistake" || label == "hint" || label == "answers" || label == "shrinking";
    std::vector<std::string_view> lines =
        is_prose ? wrapped(fact, kTextWidth) : std::vector<std::string_view>();
    for (std::string_view rest = fact; !is_prose && !rest.empty();) lines.push_back(take_line(rest));
    for (const std::string_view line : lines)
      text += fmt::format("  {:11}{}\n", std::exchange(label, ""), line);
  }
  return text;
}

}  // namespace platemaze::internal
