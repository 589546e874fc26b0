#include "io/check/report/wording.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "engine/search/solve.h"
#include "io/text/escaping.h"
#include "io/text/numbers.h"
#include "io/text/prose.h"
#include "io/text/unicode.h"
#include "io/write/puzzle_text.h"

namespace platemaze::internal {
namespace {

std::string spread_of(const Passed& passed) {
  std::string spread;
  for (const auto& [answer, count] : passed.answers)
    spread += fmt::format("{}{}:{}", spread.empty() ? "" : " ", answer, count);
  return spread;
}

std::string shrinking_of(const Counterexample& example) {
  if (std::holds_alternative<Flaky>(example.kind))
    return "not shrunk: the solver is flaky, and did not do the same when run again";
  const auto* const shrunk = std::get_if<Repeatable>(&example.kind);
  if (shrunk == nullptr) return "not shrunk";
  const auto open_cells = [](const Puzzle& puzzle) { return std::ranges::count(digits_of(puzzle), '1'); };
  return fmt::format("from {} to {} in {}; {}", open_cells(example.original),
                     counted(open_cells(example.puzzle), "open cell"), counted(shrunk->shrink_runs, "run"),
                     shrunk->minimal ? "closing any one more loses the failure"
                                     : "the budget ran out first (see --shrink-budget)");
}

std::string summary_of(const NotJudged& not_judged) { return not_judged.reason; }
std::string summary_of(const NotCompiled& not_compiled) { return not_compiled.summary; }
std::string summary_of(const Passed& passed) {
  return fmt::format("slowest {:.2f} s", passed.slowest_seconds);
}

std::string summary_of(const Failed& failed) {
  const Counterexample& example = failed.example;
  if (failed.verdict != Verdict::kWA && !std::holds_alternative<Flaky>(example.kind)) return example.detail;
  if (failed.mistake) return failed.mistake->name;
  if (const auto hint = hint_for(example)) return hint->symptom;
  if (!example.original_got)
    return fmt::format("expected {}, got \"{}\"", example.expected, printable(example.got, 20));
  return fmt::format("test {}: expected {}, got \"{}\"", example.test, solve(example.original),
                     printable(*example.original_got, 20));
}

// "12: 36 of 36; -1: 20 of 25".
std::string score_by_kind(const Score& score) {
  std::map<TestKind, Score> kinds;
  for (const TestResult& test : score.tests) {
    ++kinds[test.kind].total;
    kinds[test.kind].tests.push_back({.verdict = test.verdict});
  }
  std::string text;
  for (const auto& [kind, part] : kinds)
    text += fmt::format("{}{}: {}", text.empty() ? "" : "; ", kTestKindNames[static_cast<int>(kind)],
                        score_text(part));
  return text;
}

// "WA on 1-3, 7; TLE on 9".
std::string failed_tests(const Score& score) {
  std::map<Verdict, std::string> lists;
  const std::vector<TestResult>& tests = score.tests;
  for (std::size_t first = 0, last = 0; first < tests.size(); first = ++last) {
    while (last + 1 < tests.size() && tests[last + 1].test == tests[last].test + 1 &&
           tests[last + 1].verdict == tests[first].verdict)
      ++last;
    std::string& list = lists[tests[first].verdict];
    list += fmt::format("{}{}{}", list.empty() ? "" : ", ", tests[first].test,
                        first == last ? "" : fmt::format("-{}", tests[last].test));
  }
  lists.erase(Verdict::kAC);
  std::string text;
  for (const auto& [verdict, list] : lists)
    text += fmt::format("{}{} on {}", text.empty() ? "" : "; ", name_of(verdict), list);
  return text;
}

using Facts = std::vector<Fact>;

Facts facts_of(const NotJudged& not_judged, const SolverResult& /*result*/) {
  return {{"problem", not_judged.reason, Fact::Style::kProse}};
}

Facts facts_of(const NotCompiled& not_compiled, const SolverResult& /*result*/) {
  return {{"compiler", not_compiled.message, Fact::Style::kVerbatim}};
}

Facts facts_of(const Passed& passed, const SolverResult& result) {
  if (result.tests_run == 0) return {};
  return {{"passed", counted(passed.distinct, "distinct puzzle"), Fact::Style::kLine},
          {"answers", spread_of(passed), Fact::Style::kProse},
          {"slowest",
           fmt::format("{:.3f} s of {:g} s, on test {}", passed.slowest_seconds, result.limits.seconds,
                       passed.slowest_test),
           Fact::Style::kLine, false}};
}

Facts facts_of(const Failed& failed, const SolverResult& result) {
  using enum Fact::Style;
  const Counterexample& example = failed.example;
  Facts facts;
  const auto add = [&](std::string_view label, const std::string& text, Fact::Style style) {
    facts.push_back({label, text, style});
  };
  if (failed.cut_short) add("problem", *failed.cut_short, kLine);
  std::string on_test = failed.verdict == Verdict::kWA ? "" : ": " + example.detail;
  // The rest is about the shrunk puzzle, which has an answer of its own.
  if (example.puzzle != example.original) {
    on_test += fmt::format("{}its answer is {}", on_test.empty() ? ": " : "; ", solve(example.original));
    if (failed.verdict == Verdict::kWA && example.original_got)
      on_test += fmt::format(", and the solver printed \"{}\"", printable(*example.original_got, 20));
  }
  add("failed", fmt::format("test {}{}", example.test, on_test), kProse);
  if (example.puzzle != example.original)
    add("simpler", "it also fails the puzzle below, made from that test", kLine);
  add("expected", std::to_string(example.expected), kLine);
  example.got.empty() ? add("got", "(nothing)", kLine) : add("got", example.got, kVerbatim);
  if (!example.errors.empty()) add("stderr", example.errors, kVerbatim);
  if (const auto hint = hint_for(example)) add("hint", hint->advice, kProse);
  if (const auto name = likely_mistake_of(result))
    add("mistake", failed.mistake ? *name + ": " + failed.mistake->explanation : *name, kProse);
  if (!failed.cut_short) add("shrinking", shrinking_of(example), kProse);
  if (example.saved_as) facts.push_back({"saved", *example.saved_as, kLine, false});
  facts.push_back({"replay", example.replay, kVerbatim, false});
  return facts;
}

}  // namespace

std::string tally_of(const Report& report) {
  std::map<std::optional<Verdict>, int> counts;
  for (const SolverResult& result : report.solvers) ++counts[result.verdict()];
  std::string tally = counted(report.solvers.size(), "solver") + ':';
  for (const auto& [verdict, count] : counts) {
    tally += fmt::format(" {} {},", count, verdict ? name_of(*verdict) : "not judged");
  }
  tally.pop_back();
  if (report.shard.count > 1) tally += fmt::format(" (shard {}/{})", report.shard.number, report.shard.count);
  return report.interrupted ? tally + " (interrupted)" : tally;
}

std::string score_text(const Score& score) { return fmt::format("{} of {}", score.passed(), score.total); }

std::string summary_of(const SolverResult& result) {
  if (result.score && result.as<Passed>() != nullptr) return "passed every test";
  return std::visit([](const auto& outcome) { return summary_of(outcome); }, result.outcome);
}

std::optional<std::string> likely_mistake_of(const SolverResult& result) {
  if (result.verdict() != Verdict::kWA) return std::nullopt;
  const auto& mistake = result.as<Failed>()->mistake;
  return mistake ? mistake->name : "unknown";
}

std::optional<Hint> hint_for(const Counterexample& example) {
  if (std::holds_alternative<Flaky>(example.kind))
    return Hint{"flaky", "look for uninitialised memory, randomness, or a time near the limit"};
  if (const auto* const batch = std::get_if<OnlyInBatch>(&example.kind)) {
    return Hint{
        "fails only in a batch",
        fmt::format("fails only in a batch; it passes alone, but not after {}, so something is not reset",
                    counted(batch->preceded_by.size(), "other puzzle"))};
  }
  if (!example.answer_buried) return std::nullopt;
  return Hint{"right answer buried in other output",
              "right answer buried in other output; print nothing else, or print it to standard error"};
}

std::vector<Fact> score_facts(const Score& score) {
  Facts facts = {{"score", score_text(score), Fact::Style::kLine}};
  if (!score.tests.empty()) facts.push_back({"by kind", score_by_kind(score), Fact::Style::kProse});
  if (score.passed() < score.tests.size())
    facts.push_back({"failures", failed_tests(score), Fact::Style::kProse});
  return facts;
}

std::vector<Fact> facts_of(const SolverResult& result) {
  Facts facts;
  if (result.file && result.file != result.name) facts.push_back({"file", *result.file, Fact::Style::kLine});
  if (!result.passed_over.empty())
    facts.push_back(
        {"not used", fmt::format("{}", fmt::join(result.passed_over, ", ")), Fact::Style::kProse});
  if (result.score) {
    for (Fact& fact : score_facts(*result.score)) facts.push_back(std::move(fact));
  }
  for (Fact& fact :
       std::visit([&](const auto& outcome) { return facts_of(outcome, result); }, result.outcome))
    facts.push_back(std::move(fact));
  return facts;
}

std::string facts_text(const SolverResult& result) {
  constexpr std::size_t kTextWidth = 66;
  std::string text;
  for (Fact& fact : facts_of(result)) {
    std::vector<std::string_view> lines;
    if (fact.style == Fact::Style::kProse) {
      lines = wrapped(fact.text, kTextWidth);
    } else {
      for (std::string_view rest = fact.text; !rest.empty();) lines.push_back(take_line(rest));
    }
    for (const std::string_view line : lines)
      text += fmt::format("  {:11}{}\n", std::exchange(fact.label, ""), line);
  }
  return text;
}

}  // namespace platemaze::internal
