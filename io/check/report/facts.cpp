#include "io/check/report/facts.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "engine/search/solve.h"
#include "io/base/text/escaping.h"
#include "io/base/text/numbers.h"
#include "io/check/experiments/probes.h"

namespace platemaze::internal {
namespace {

using Facts = std::vector<Fact>;
using Lines = std::vector<std::string>;
using enum Fact::Style;

// A puzzle in five lines of text, with its plates in a row.
Lines rows_of(const Puzzle& puzzle, const Puzzle& marked = {}) {
  Lines rows(kSide);
  for (int cell = 0; cell < kCubeCells; ++cell) {
    const Cell at = Cell::at(cell);
    if (at.column == 0 && at.layer > 0) rows[at.row] += ' ';
    rows[at.row] += marked.is_open(cell) ? 'o' : puzzle.is_open(cell) ? '.' : '#';
  }
  return rows;
}

std::string side_by_side(Lines left, const Lines& right) {
  for (std::size_t i = 0; i < right.size(); ++i) left[i] = fmt::format("{:32}{}", left[i], right[i]);
  return fmt::format("{}", fmt::join(left, "\n"));
}

// A best path is marked, and a key stands beside it.
std::string sketch(const Puzzle& puzzle) {
  Lines key = {"plates 0 to 4, as given", "# blocked, . open"};
  if (solve(puzzle) == kNoPath) return side_by_side(rows_of(puzzle), key);
  const Snake best = Snake::within(puzzle);
  key[1] += ", o a best path";
  key.insert(key.end(), {"when stacked, from the bottom up:",
                         fmt::format("plates {}", fmt::join(best.arrangement.order, " ")),
                         fmt::format("turns  {} (clockwise)", fmt::join(best.arrangement.turns, " "))});
  return side_by_side(rows_of(puzzle, best.puzzle()), key);
}

// The first puzzles that it fails and passes, side by side under a title each. It must have both.
std::string sketch_pair(const StoredFinding& finding) {
  const std::string got = parse_number<Answer>(finding.got) ? fmt::format("got {}, ", finding.got) : "";
  return side_by_side({fmt::format("fails: {}expected {}", got, solve(finding.fails_on[0]))},
                      {fmt::format("passes: {}", solve(finding.passes_on[0]))}) +
         '\n' + side_by_side(rows_of(finding.fails_on[0]), rows_of(finding.passes_on[0]));
}

std::string spread_of(const Passed& passed) {
  std::string spread;
  for (const auto& [answer, count] : passed.answers)
    spread += fmt::format("{}{}:{}", spread.empty() ? "" : " ", answer, count);
  return spread;
}

std::string shrinking_of(const Counterexample& example) {
  if (example.kind == FailureKind::kFlaky)
    return "not simplified, as the solver behaved differently when it was run again";
  const Shrinking& shrunk = example.shrinking;
  if (example.place) {
    return fmt::format(
        "to {}{}", counted(example.place->puzzles, "puzzle"),
        shrunk.ran_out ? "; fewer may be enough, so try raising --shrink-budget and --explain-time" : "");
  }
  if (example.kind != FailureKind::kPuzzle) return "not simplified";
  if (example.puzzle.open_cells() == 0) return "no puzzle is simpler";
  if (shrunk.runs == 0 && !shrunk.ran_out && example.puzzle == example.original) return "not simplified";
  return fmt::format(
      "from {} to {}; {}", example.original.open_cells(), counted(example.puzzle.open_cells(), "open cell"),
      shrunk.ran_out ? "a simpler one may exist, so try raising --shrink-budget and --explain-time"
      : shrunk.minimal
          ? "none with a shorter path was found, and the solver passes if any one more cell is blocked"
          : "none simpler was found");
}

// Such a failure has nothing to do with any one puzzle.
bool is_about_output(const StoredFinding& finding) {
  return finding.area == Area::kConstant || finding.area == Area::kOutput;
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

Facts facts_of(const NotJudged& not_judged, const SolverResult& /*result*/) {
  return {{"problem", not_judged.reason, kProse}};
}

Facts facts_of(const NotCompiled& not_compiled, const SolverResult& /*result*/) {
  const Fact message = {"compiler", not_compiled.message, kVerbatim};
  if (!not_compiled.advice) return {message};
  // The errors after the first follow from it.
  return {{"hint", *not_compiled.advice, kProse},
          {"compiler", printable(not_compiled.summary, 200), kVerbatim}};
}

// "48M", as --count takes it.
std::string rounded(double count) {
  constexpr std::array kEndings = {"", "k", "M", "G"};
  std::size_t ending = 0;
  for (; count >= 999.5 && ending + 1 < kEndings.size(); ++ending) count /= 1000;
  return fmt::format("{:.3g}{}", count, kEndings[ending]);
}

// The solver's own rate shows how much of the time went on it, and how much on making its puzzles.
std::string hunt_text(const Hunted& hunted) {
  const auto puzzles = static_cast<double>(hunted.puzzles);
  std::string text = fmt::format("{} new puzzle{}", rounded(puzzles), hunted.puzzles == 1 ? "" : "s");
  if (hunted.solver_seconds > 0)
    text += fmt::format(" at {}/s (solver alone: {}/s)", rounded(puzzles / hunted.seconds),
                        rounded(puzzles / hunted.solver_seconds));
  return text;
}

Facts facts_of(const Passed& passed, const SolverResult& result) {
  if (result.tests_run == 0) return {};
  const std::string distinct = counted(passed.distinct, "distinct puzzle");
  const std::string slowest = passed.slowest_puzzles == 1
                                  ? fmt::format("{:.3f} s (limit {:g} s), on test {}", passed.slowest_seconds,
                                                result.limits.seconds, passed.slowest_test)
                                  : fmt::format("{:.3f} s for {} in one process", passed.slowest_seconds,
                                                counted(passed.slowest_puzzles, "test"));
  const std::string line =
      result.hunted
          ? fmt::format("{} and {}", counted(result.tests_run - result.hunted->puzzles, "test"),
                        hunt_text(*result.hunted))
          : fmt::format("{}; slowest {}", result.score ? score_text(*result.score) : distinct, slowest);
  return {{"passed", line, kLine, Fact::kText},
          {"passed", (result.hunted && passed.distinct >= kMostDistinctInHunt ? "at least " : "") + distinct,
           kLine, Fact::kPages},
          {"answers", spread_of(passed), kProse, Fact::kPages},
          {"slowest", slowest + (result.hunted ? ", before the hunt" : ""), kLine, Fact::kPage}};
}

// What is known of the cause, with the most telling first.
void add_causes(Facts& facts, const Failed& failed) {
  constexpr int kMostInText = 2;
  const std::size_t before = facts.size();
  const bool is_wrong = failed.verdict == Verdict::kWA;
  for (const Note& note : failed.notes) {
    if (note.about == Note::kBudget) continue;
    const bool is_no_crash = is_wrong && note.about == Note::kCrash;
    for (std::string_view rest = note.text, label = is_no_crash ? std::string_view("sanitizers") : note.about;
         !rest.empty(); label = "")
      facts.push_back({label, std::string(take_line(rest)), kProse});
  }
  if (failed.mistake)
    facts.push_back({"mistake", failed.mistake->name + ": " + failed.mistake->explanation, kProse});
  int count = failed.mistake ? 1 : 0;
  for (const StoredFinding& finding : failed.findings) {
    facts.push_back({"finding", fmt::format("{}: {}", name_of(finding.area), finding.text), kProse,
                     ++count <= kMostInText ? Fact::kEverywhere : Fact::kPages});
    if (!finding.fails_on.empty() && !finding.passes_on.empty() && !is_about_output(finding))
      facts.push_back({"", sketch_pair(finding), kVerbatim, Fact::kPages});
  }
  if (count > kMostInText)
    facts.push_back({"",
                     fmt::format("Add --html FILE to see {}.", counted(count - kMostInText, "more finding")),
                     kLine, Fact::kText});
  // The kind of a failure is only a guess until its experiments have ended.
  if (const auto hint = hint_for(failed.example); hint && !failed.cut_short)
    facts.push_back({"hint", hint->advice, kProse});
  if (is_wrong && facts.size() == before && !failed.cut_short)
    facts.push_back({"hint", "No cause was found. Trace the solver on the puzzle below.", kProse});
}

void add_counterexample(Facts& facts, const Failed& failed) {
  const Counterexample& example = failed.example;
  const bool is_history = example.kind == FailureKind::kHistory;
  if (is_history && example.preceded_by.size() == 1) {
    facts.push_back(
        {"earlier", fmt::format("its answer is {}", solve(example.preceded_by[0])), kLine, Fact::kText});
    facts.push_back({"", sketch(example.preceded_by[0]), kVerbatim, Fact::kText});
  }
  const bool is_number = parse_number<Answer>(example.got).has_value();
  facts.push_back({example.puzzle == example.original ? "puzzle" : "simplest",
                   fmt::format("expected {}{}", example.expected,
                               is_number             ? ", got " + example.got
                               : example.got.empty() ? ", got nothing"
                                                     : ""),
                   kLine});
  if (is_history || is_worth_drawing(failed))
    facts.push_back({"", sketch(example.puzzle), kVerbatim, Fact::kText});
  if (!is_number && !example.got.empty()) facts.push_back({"got", example.got, kVerbatim});
  if (!example.errors.empty()) facts.push_back({"stderr", example.errors, kVerbatim});
}

Facts facts_of(const Failed& failed, const SolverResult& result) {
  const Counterexample& example = failed.example;
  const bool is_from_hunt = result.hunted && example.test == result.tests_run;
  const bool is_wrong = failed.verdict == Verdict::kWA;
  Facts facts;
  if (failed.cut_short) facts.push_back({"problem", *failed.cut_short, kLine});
  std::string on_test = is_wrong ? "" : ": " + example.detail;
  // The rest is about the shrunk puzzle, which has an answer of its own.
  if (example.puzzle != example.original) {
    on_test += fmt::format("{}its answer is {}", on_test.empty() ? ": " : "; ", solve(example.original));
    if (is_wrong && example.original_got)
      on_test += fmt::format(", and the solver printed \"{}\"", printable(*example.original_got, 20));
  }
  // After any other verdict, that line has the cause.
  if (is_wrong) add_causes(facts, failed);
  facts.push_back({"failed",
                   fmt::format("test {}{}{}", example.test, is_from_hunt ? ", in the hunt" : "", on_test),
                   kProse});
  if (!is_wrong) add_causes(facts, failed);
  add_counterexample(facts, failed);
  if (!failed.cut_short && !(example.place && example.kind == FailureKind::kFlaky))
    facts.push_back({"shrinking", shrinking_of(example), kProse, Fact::kPages});
  if (failed.has_note(Note::kBudget) || example.shrinking.ran_out)
    facts.push_back({"budget",
                     "ran out; for a simpler puzzle or more findings, raise --explain-time, "
                     "--experiment-budget or --shrink-budget",
                     kProse});
  if (example.saved_as) facts.push_back({"saved", *example.saved_as, kLine, Fact::kNotForAuthor});
  facts.push_back({kReplayLabel, example.replay, kVerbatim, Fact::kNotForAuthor});
  return facts;
}

}  // namespace

bool is_worth_drawing(const Failed& failed) {
  return !failed.example.place && failed.example.puzzle.open_cells() > 0 && !failed.has_note(Note::kInput) &&
         (failed.findings.empty() || !std::ranges::all_of(failed.findings, is_about_output));
}

std::vector<Fact> score_facts(const Score& score) {
  Facts facts = {{"score", score_text(score), kLine}};
  if (!score.tests.empty()) facts.push_back({"by kind", score_by_kind(score), kProse});
  if (score.passed() < score.tests.size()) facts.push_back({"failures", failed_tests(score), kProse});
  return facts;
}

std::vector<Fact> facts_of(const SolverResult& result, Fact::Place place) {
  Facts facts;
  if (result.file && result.file != result.name) facts.push_back({"file", *result.file, kLine});
  if (!result.passed_over.empty())
    facts.push_back({"not used", fmt::format("{}", fmt::join(result.passed_over, ", ")), kProse});
  // The one line of a pass has its score and its hunt.
  const bool is_short = result.as<Passed>() != nullptr && place == Fact::kText;
  if (result.score && !is_short) std::ranges::move(score_facts(*result.score), std::back_inserter(facts));
  std::ranges::move(
      std::visit([&](const auto& outcome) { return facts_of(outcome, result); }, result.outcome),
      std::back_inserter(facts));
  if (result.hunted && !is_short) {
    const bool has_failed = result.as<Failed>() != nullptr;
    facts.push_back({"hunted", hunt_text(*result.hunted) + (has_failed ? "" : ", no failure"), kLine,
                     has_failed ? Fact::kPage : Fact::kNotForAuthor});
  }
  for (const Excused& stream : result.excused) {
    facts.push_back({"excused",
                     fmt::format("an input of {} was too long for it ({}), but it passed shorter ones",
                                 counted(stream.puzzles, "puzzle"), stream.detail),
                     kProse, Fact::kNotForAuthor});
  }
  std::erase_if(facts, [=](const Fact& fact) { return (fact.place & place) == 0; });
  return facts;
}

std::string indented_text(std::vector<Fact> facts) {
  constexpr std::size_t kTextWidth = 66;
  std::string text;
  for (Fact& fact : facts) {
    std::vector<std::string_view> lines;
    if (fact.style == kProse) {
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
