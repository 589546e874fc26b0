#include <fmt/format.h>

#include "engine/search/solve.h"
#include "io/base/text/escaping.h"
#include "io/base/text/numbers.h"
#include "io/check/report/facts.h"

// The few words that sum up a result.
namespace platemaze::internal {
namespace {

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

std::optional<Hint> hint_for(const Counterexample& example) {
  if (example.kind == FailureKind::kFlaky) {
    return Hint{
        "flaky",
        example.place
            ? "its results vary from run to run: look for data that threads share, state that a thread keeps "
              "between puzzles, answers printed in the order that they finish, or uninitialised memory"
            : "its results vary from run to run: look for an index outside an array, "
              "uninitialised memory, randomness, or a time near the limit"};
  }
  if (example.kind == FailureKind::kPosition) {
    const StreamPosition place = example.place.value_or(StreamPosition());
    return Hint{place.puzzles == 1 ? "fails only through a pipe"
                                   : fmt::format("fails as puzzle {} of a batch", place.position),
                "look for a counter that wraps, a table that fills, the end of a buffer, or a last chunk "
                "that is only partly full"};
  }
  if (example.kind == FailureKind::kHistory && example.place && example.place->position == 2 &&
      example.got.empty() && example.detail.empty()) {
    return Hint{"answers only the first puzzle",
                "it answered only the first puzzle: leave out --batch, or make it read until its input ends"};
  }
  if (example.kind == FailureKind::kHistory) {
    return Hint{
        "fails only in a batch",
        example.place
            ? "fails only in a batch: look for a cache that gives two puzzles the same key, or state that is "
              "not reset"
            : fmt::format(
                  "fails only in a batch; it passes alone, but not after {}, so something is not reset",
                  counted(example.preceded_by.size(), "other puzzle"))};
  }
  if (!example.answer_buried) return std::nullopt;
  return Hint{"right answer buried in other output",
              "right answer buried in other output; print nothing else, or print it to standard error"};
}

}  // namespace platemaze::internal
