#include "io/check/report/wording.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "engine/search/solve.h"
#include "io/base/text/escaping.h"
#include "io/base/text/numbers.h"
#include "io/base/text/strings.h"
#include "io/puzzles/formats/format.h"

namespace platemaze::internal {
namespace {

std::string spread_of(const Passed& passed) {
  std::string spread;
  for (const auto& [answer, count] : passed.answers)
    spread += fmt::format("{}{}:{}", spread.empty() ? "" : " ", answer, count);
  return spread;
}

std::string shrinking_of(const Counterexample& example) {
  if (example.kind == FailureKind::kFlaky)
    return "not shrunk: the solver is flaky, and did not do the same when run again";
  const Shrinking& shrunk = example.shrinking;
  if (example.place) {
    return fmt::format(
        "to {}{}", counted(example.place->puzzles, "puzzle"),
        shrunk.ran_out
            ? "; the budget ran out first, so fewer may do (see --shrink-budget and --explain-time)"
            : "");
  }
  if (example.kind != FailureKind::kPuzzle) return "not shrunk";
  if (example.puzzle.open_cells() == 0) return "no puzzle is simpler";
  if (shrunk.runs == 0 && !shrunk.ran_out && example.puzzle == example.original) return "not shrunk";
  return fmt::format(
      "from {} to {}; {}", example.original.open_cells(), counted(example.puzzle.open_cells(), "open cell"),
      shrunk.ran_out
          ? "the budget ran out first, so a simpler one may exist (see --shrink-budget and --explain-time)"
      : shrunk.minimal ? "none with a shorter path was found, and closing any one more cell loses the failure"
                       : "none simpler was found");
}

// The two puzzles side by side, each with its five plates in a row.
std::string pair_of(const StoredFinding& finding) {
  constexpr int kWidth = 33;
  std::vector<std::string> lines(1 + kSide);
  const auto add = [&](const Puzzle& puzzle, const std::string& title) {
    for (std::string& line : lines) line.resize(line.empty() ? 0 : kWidth, ' ');
    lines[0] += title;
    for (int cell = 0; cell < kCubeCells; ++cell) {
      const Cell at = Cell::at(cell);
      lines[1 + at.row] +=
          fmt::format("{}{}", at.column == 0 && at.layer > 0 ? " " : "", puzzle.is_open(cell) ? '.' : '#');
    }
  };
  if (finding.fails_on.empty() || finding.passes_on.empty()) return "";
  const bool is_number = parse_number<Answer>(finding.got).has_value();
  add(finding.fails_on[0],
      fmt::format("fails: {}wants {}", is_number ? fmt::format("got {}, ", finding.got) : "",
                  solve(finding.fails_on[0])));
  add(finding.passes_on[0], fmt::format("passes: {}", solve(finding.passes_on[0])));
  return fmt::format("{}", fmt::join(lines, "\n"));
}

// Such a failure has nothing to do with any one puzzle.
bool is_about_output(const StoredFinding& finding) {
  return finding.area == Area::kConstant || finding.area == Area::kOutput;
}

std::string summary_of(const NotJudged& not_judged) { return not_judged.reason; }
std::string summary_of(const NotCompiled& not_compiled) {
  return not_compiled.advice.value_or(not_compiled.summary);
}
std::string summary_of(const Passed& passed) {
  return fmt::format("slowest {:.2f} s{}", passed.slowest_seconds,
                     passed.slowest_puzzles == 1 ? "" : " for " + counted(passed.slowest_puzzles, "test"));
}

std::string summary_of(const Failed& failed) {
  const Counterexample& example = failed.example;
  if (failed.has_note(Note::kInput)) return "does not use standard input and output";
  if (failed.has_note(Note::kWrong)) return example.detail + ", and wrong answers";
  if (failed.verdict != Verdict::kWA && example.kind != FailureKind::kFlaky) return example.detail;
  if (failed.mistake) return failed.mistake->name;
  if (const auto hint = hint_for(example)) return hint->symptom;
  if (!example.original_got)
    return fmt::format("expected {}, got \"{}\"", example.expected, printable(example.got, 20));
  std::string areas;
  for (const StoredFinding& finding : failed.findings)
    areas += fmt::format("{}{}", areas.empty() ? "; look at " : ", ", name_of(finding.area));
  return fmt::format("test {}: expected {}, got \"{}\"{}", example.test, solve(example.original),
                     printable(*example.original_got, 20), areas);
}

// "12: 36 of 36; -1: 20 of 25".
std::string score_by_kind(const Score& score) {
  std::string text;
  for (std::size_t kind = 0; kind < kTestKindNames.size(); ++kind) {
    if (const Score part = score.of_kind(static_cast<TestKind>(kind)); part.total > 0)
      text += fmt::format("{}{}: {}", text.empty() ? "" : "; ", kTestKindNames[kind], score_text(part));
  }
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
  const Fact message = {"compiler", not_compiled.message, Fact::Style::kVerbatim};
  if (!not_compiled.advice) return {message};
  // The errors after the first follow from it.
  return {{"hint", *not_compiled.advice, Fact::Style::kProse},
          {"compiler", printable(not_compiled.summary, 200), Fact::Style::kVerbatim}};
}

Facts facts_of(const Passed& passed, const SolverResult& result) {
  if (result.tests_run == 0) return {};
  return {{"passed",
           (result.hunted && passed.distinct >= kMostDistinctInHunt ? "at least " : "") +
               counted(passed.distinct, "distinct puzzle"),
           Fact::Style::kLine},
          {"answers", spread_of(passed), Fact::Style::kProse},
          {"slowest",
           passed.slowest_puzzles == 1
               ? fmt::format("{:.3f} s of {:g} s, on test {}", passed.slowest_seconds, result.limits.seconds,
                             passed.slowest_test)
               : fmt::format("{:.3f} s for {} in one process, starting at test {}{}", passed.slowest_seconds,
                             counted(passed.slowest_puzzles, "test"), passed.slowest_test,
                             result.hunted ? ", before the hunt" : ""),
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
  for (const Note& note : failed.notes) {
    for (std::string_view rest = note.text, label = note.about; !rest.empty(); label = "")
      add(label, std::string(take_line(rest)), kProse);
  }
  if (failed.mistake) add("mistake", failed.mistake->name + ": " + failed.mistake->explanation, kProse);
  for (const StoredFinding& finding : failed.findings) {
    add("finding", fmt::format("{}: {}", name_of(finding.area), finding.text), kProse);
    if (const std::string pair = pair_of(finding); !pair.empty() && !is_about_output(finding))
      add("", pair, kVerbatim);
  }
  if (result.verdict() == Verdict::kWA && failed.findings.empty() && !failed.mistake && !example.place)
    add("mistake", "unknown", kLine);
  if (example.puzzle != example.original) add("simplest", "it also fails the puzzle below", kLine);
  add("expected", std::to_string(example.expected), kLine);
  add("got", example.got.empty() ? "(nothing)" : example.got, example.got.empty() ? kLine : kVerbatim);
  if (!example.errors.empty()) add("stderr", example.errors, kVerbatim);
  // The kind of a failure is only a guess until its experiments have ended.
  if (const auto hint = hint_for(example); hint && !failed.cut_short) add("hint", hint->advice, kProse);
  if (!failed.cut_short && !(example.place && example.kind == FailureKind::kFlaky))
    add("shrinking", shrinking_of(example), kProse);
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
  const std::string excuses =
      result.excused.empty() ? "" : "; " + counted(result.excused.size(), "stream") + " excused";
  if (result.score && result.as<Passed>() != nullptr) return "passed every test" + excuses;
  return std::visit([](const auto& outcome) { return summary_of(outcome); }, result.outcome) + excuses;
}

std::optional<std::string> likely_mistake_of(const SolverResult& result) {
  const auto* const failed = result.as<Failed>();
  if (failed != nullptr && failed->mistake) return failed->mistake->name;
  return result.verdict() == Verdict::kWA ? std::optional<std::string>("unknown") : std::nullopt;
}

bool is_worth_drawing(const Failed& failed) {
  return !failed.example.place && failed.example.puzzle.open_cells() > 0 && !failed.has_note(Note::kInput) &&
         (failed.findings.empty() || !std::ranges::all_of(failed.findings, is_about_output));
}

std::optional<Hint> hint_for(const Counterexample& example) {
  if (example.kind == FailureKind::kFlaky) {
    return Hint{
        "flaky",
        example.place
            ? "it is flaky: look for data that threads share, output in the order of completion, or "
              "uninitialised memory"
            : "it is flaky: look for an index outside an array, uninitialised memory, randomness, or a "
              "time near the limit"};
  }
  if (example.kind == FailureKind::kPosition) {
    const StreamPosition place = example.place.value_or(StreamPosition());
    return Hint{place.puzzles == 1 ? "fails only through a pipe"
                                   : fmt::format("fails as puzzle {} of a batch", place.position),
                "look for a counter that wraps, a table that fills, the end of a buffer, or a last part that "
                "is not full"};
  }
  if (example.kind == FailureKind::kHistory) {
    return Hint{
        "fails only in a batch",
        example.place
            ? "fails only in a batch: look for a cache that takes two puzzles for one, or state that is not "
              "reset"
            : fmt::format(
                  "fails only in a batch; it passes alone, but not after {}, so something is not reset",
                  counted(example.preceded_by.size(), "other puzzle"))};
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
  if (const auto hunted = result.hunted) {
    facts.push_back({"hunted",
                     fmt::format("{} puzzles in {:.1f} s{}", fmt::group_digits(hunted->puzzles),
                                 hunted->seconds, result.as<Failed>() == nullptr ? ", with no failure" : ""),
                     Fact::Style::kLine, false});
  }
  for (const Excused& stream : result.excused) {
    facts.push_back(
        {"excused",
         fmt::format("a stream of {} puzzles was too long for it ({}), and it passed shorter ones",
                     fmt::group_digits(stream.puzzles), stream.detail),
         Fact::Style::kProse, false});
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
