// The fields of schema 1 of the report, and the columns of its CSV.

#include "io/report/fields.h"

#include <fmt/format.h>

#include "engine/search/solve.h"
#include "io/check/report/wording.h"
#include "io/report/columns.h"

namespace platemaze::internal {

static constexpr auto names_of(TestKind /*any*/) { return kTestKindNames; }
static constexpr auto names_of(NotJudged::Cause /*any*/) {
  return std::to_array<std::string_view>({"machine", "unusable", "no tests"});
}

template <>
Fields<PlaceInStream> fields_of() {
  return {stored("puzzles", &PlaceInStream::puzzles), stored("position", &PlaceInStream::position),
          stored("delivery", &PlaceInStream::delivery), stored("runs", &PlaceInStream::runs),
          stored("failures", &PlaceInStream::failures)};
}

template <>
Fields<Hunted> fields_of() {
  return {stored("puzzles", &Hunted::puzzles), stored("seconds", &Hunted::seconds)};
}

template <>
Fields<Excused> fields_of() {
  return {stored("puzzles", &Excused::puzzles), stored("detail", &Excused::detail)};
}

// `read_derived` takes what else it needs from the derived fields.
template <>
Fields<Counterexample> fields_of() {
  using Example = Counterexample;
  const auto advice = [](const Example& example) { return hint_for(example).value_or(Hint{}).advice; };
  return {
      stored("cells", &Example::puzzle),
      stored("expected", &Example::expected),
      stored("got", &Example::got),
      derived<Example>("minimal", [](const Example& each) { return each.shrinking.minimal; }),
      stored("test", &Example::test),
      stored("original_cells", &Example::original),
      stored("preceded_by", &Example::preceded_by),
      null_if_empty(stored("stderr", &Example::errors)),
      null_if_empty(stored("detail", &Example::detail)),
      null_if_empty(derived<Example>("hint", advice)),
      derived<Example>("flaky", [](const Example& each) { return each.kind == FailureKind::kFlaky; }),
      derived<Example>("shrink_runs", [](const Example& each) { return each.shrinking.runs; }),
      stored("replay", &Example::replay),
      stored("saved_as", &Example::saved_as),
      derived<Example>("original_expected", [](const Example& each) { return solve(each.original); }),
      stored("original_got", &Example::original_got),
      derived<Example>("budget_ran_out", [](const Example& each) { return each.shrinking.ran_out; }),
      stored("kind", &Example::kind),
      stored("stream", &Example::place),
  };
}

static void read_derived(const Json& object, Counterexample& example) {
  example.shrinking = {decoded<bool>(object.at("minimal")), decoded<std::uint64_t>(object.at("shrink_runs")),
                       decoded<bool>(object.at("budget_ran_out"))};
  example.answer_buried = example.kind == FailureKind::kPuzzle && has(object, "hint");
}

template <>
Fields<StatedFinding> fields_of() {
  return {stored("area", &StatedFinding::area), stored("text", &StatedFinding::text),
          stored("fails_on", &StatedFinding::fails_on), stored("passes_on", &StatedFinding::passes_on),
          stored("got", &StatedFinding::got)};
}

template <>
Fields<Note> fields_of() {
  return {stored("about", &Note::about), stored("text", &Note::text)};
}

// The fields of these three outcomes stand among the solver's own.
template <>
Fields<Failed> fields_of() {
  const auto explanation = [](const Failed& failed) {
    return failed.mistake ? Json(failed.mistake->explanation) : Json();
  };
  return {derived<Failed>("explanation", explanation), stored("counterexample", &Failed::example),
          stored("message", &Failed::cut_short), stored("findings", &Failed::findings),
          stored("notes", &Failed::notes)};
}

template <>
Fields<NotCompiled> fields_of() {
  return {stored("message", &NotCompiled::message), stored("advice", &NotCompiled::advice),
          stored("summary", &NotCompiled::summary)};
}

template <>
Fields<NotJudged> fields_of() {
  return {stored("message", &NotJudged::reason), stored("not_judged", &NotJudged::cause)};
}

template <>
Fields<Passed> fields_of() {
  return {stored("distinct", &Passed::distinct), stored("answers", &Passed::answers),
          stored("slowest_test", &Passed::slowest_test), stored("slowest_seconds", &Passed::slowest_seconds),
          stored("slowest_puzzles", &Passed::slowest_puzzles)};
}

template <>
Fields<TestResult> fields_of() {
  return {stored("test", &TestResult::test),         stored("verdict", &TestResult::verdict),
          stored("expected", &TestResult::expected), stored("got", &TestResult::got),
          stored("seconds", &TestResult::seconds),   stored("kind", &TestResult::kind)};
}

template <>
Fields<Limits> fields_of() {
  return {stored("seconds", &Limits::seconds), stored("megabytes", &Limits::megabytes)};
}

// The outcome fills in those that are null here.
template <>
Fields<SolverResult> fields_of() {
  const auto null = [](const SolverResult& /*result*/) { return Json(); };
  return {
      stored("name", &SolverResult::name),
      derived<SolverResult>("verdict", &SolverResult::verdict),
      stored("tests_run", &SolverResult::tests_run),
      derived<SolverResult>("likely_mistake", likely_mistake_of),
      derived<SolverResult>("explanation", null),
      derived<SolverResult>("counterexample", null),
      derived<SolverResult>("passed", null),
      derived<SolverResult>("message", null),
      stored("language", &SolverResult::language),
      stored("hash", &SolverResult::hash),
      stored("limits", &SolverResult::limits),
      stored("seconds", &SolverResult::seconds),
      stored("person", &SolverResult::person),
      stored("file", &SolverResult::file),
      stored("passed_over", &SolverResult::passed_over),
      stored("hunted", &SolverResult::hunted),
      stored("excused", &SolverResult::excused),
      stored("confined", &SolverResult::confined),
  };
}

template <>
Fields<Report> fields_of() {
  return {
      derived<Report>("schema", [](const Report& /*report*/) { return kSchema; }),
      stored("version", &Report::version),
      stored("seed", &Report::seed),
      stored("shard", &Report::shard),
      stored("tests_hash", &Report::tests_hash),
      stored("test_count", &Report::test_count),
      option(stored("hunt_seconds", &Report::hunt_seconds)),
      option(stored("batch", &Report::batch)),
      option(stored("shrink_budget", &Report::shrink_budget)),
      stored("time_limit", &Report::time_limit),
      stored("memory_limit", &Report::memory_limit),
      option(stored("batch_size", &Report::batch_size)),
      option(stored("all_tests", &Report::all_tests)),
      option(stored("sanitize", &Report::sanitize)),
      option(stored("hunt_count", &Report::hunt_count)),
      option(stored("hunt_only", &Report::hunt_only)),
      option(stored("repeat", &Report::repeat)),
      stored("interrupted", &Report::interrupted),
  };
}

namespace {

std::vector<Column> check_columns(bool has_scores) {
  std::vector<Column> columns = {{"name"},
                                 {"verdict", "", Column::kKeyword},
                                 {"tests_run"},
                                 {"likely_mistake"},
                                 {"expected", "/counterexample/expected"},
                                 {"got", "/counterexample/got"},
                                 {"minimal", "/counterexample/minimal"},
                                 {"cells"},
                                 {"language"},
                                 {"note"},
                                 {"file"}};
  if (has_scores) columns.insert(columns.end(), {{"passed", "/score/passed"}, {"total", "/score/total"}});
  return columns;
}

Json json_of(const Score& score) { return {{"passed", score.passed()}, {"total", score.total}}; }

Json json_of(const SolverResult& result) {
  Json solver = encoded(result);
  if (const auto* const passed = result.as<Passed>()) solver["passed"] = encoded(*passed);
  if (const auto* const failed = result.as<Failed>()) write_fields(*failed, solver);
  if (const auto* const not_compiled = result.as<NotCompiled>()) write_fields(*not_compiled, solver);
  if (const auto* const not_judged = result.as<NotJudged>()) write_fields(*not_judged, solver);
  if (!result.score) return solver;
  solver["tests"] = encoded(result.score->tests);
  solver["score"] = json_of(*result.score);
  Json& kinds = solver["score_by_kind"] = Json::object();
  for (const TestResult& test : result.score->tests) {
    const std::string kind = encoded(test.kind);
    if (!kinds.contains(kind)) kinds[kind] = json_of(result.score->of_kind(test.kind));
  }
  return solver;
}

decltype(SolverResult::outcome) outcome_from(const Json& solver) {
  const auto verdict = decoded<std::optional<Verdict>>(solver.at("verdict"));
  if (!verdict) return decoded<NotJudged>(solver);
  if (verdict == Verdict::kAC) return decoded<Passed>(solver.at("passed"));
  if (verdict == Verdict::kCE) return decoded<NotCompiled>(solver);
  auto failed = decoded<Failed>(solver);
  failed.verdict = *verdict;
  read_derived(solver.at("counterexample"), failed.example);
  if (has(solver, "explanation"))
    failed.mistake = {text_in(solver.at("likely_mistake")), text_in(solver.at("explanation"))};
  return failed;
}

SolverResult solver_from(const Json& solver) {
  auto result = decoded<SolverResult>(solver);
  result.outcome = outcome_from(solver);
  if (has(solver, "score")) {
    result.score = {decoded<std::uint64_t>(solver.at("score").at("total")),
                    decoded<std::vector<TestResult>>(solver.at("tests"))};
  }
  return result;
}

// A solver's fields, and two more for the CSV alone.
Json csv_row_for(const SolverResult& result) {
  Json row = json_of(result);
  std::string note = summary_of(result);
  if (const auto* const failed = result.as<Failed>()) {
    std::string cells = digits_of(failed->example.puzzle);
    // With a space between plates, a spreadsheet does not round them off as one huge number.
    for (int plate = kSide - 1; plate > 0; --plate) cells.insert(plate * kPlateCells, " ");
    row["cells"] = cells;
    for (const Fact& fact : result.score ? score_facts(*result.score) : std::vector<Fact>())
      note += fmt::format(". {}: {}", fact.label, fact.text);
  }
  row["note"] = note;
  return row;
}

}  // namespace

std::string to_json(const Report& report) {
  Json whole = encoded(report);
  for (const SolverResult& result : report.solvers) whole["solvers"].push_back(json_of(result));
  return report_text(whole);
}

std::string to_csv(const Report& report) {
  Json rows = Json::array();
  for (const SolverResult& result : report.solvers) rows.push_back(csv_row_for(result));
  return csv_of(check_columns(report.all_tests), rows, report.interrupted);
}

Report report_from_json(std::string_view text) {
  return read_stored_report(text, "check", [](const Json& json) {
    const auto shard = decoded<Shard>(json.at("shard"));
    if (shard.number < 1 || shard.number > shard.count || shard.count > UINT32_MAX)
      throw BadInput("its shard is impossible");
    auto report = decoded<Report>(json);
    for (const Json& solver : json.at("solvers")) report.solvers.push_back(solver_from(solver));
    if (report.solvers.empty()) throw BadInput("it has no solvers");
    return report;
  });
}

bool have_the_same_options(const Report& a, const Report& b) { return have_the_same_options<Report>(a, b); }

}  // namespace platemaze::internal
