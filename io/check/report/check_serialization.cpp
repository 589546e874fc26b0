#include <fmt/format.h>

#include "engine/search/solve.h"
#include "io/check/report/facts.h"
#include "io/puzzles/formats/format.h"
#include "io/report/data/csv.h"
#include "io/report/data/junit_xml.h"
#include "io/report/data/stored_report.h"

// The report of `check` for programs: JSON, which is also read back, CSV and JUnit.
namespace platemaze::internal {

constexpr auto names_of(TestKind /*any*/) { return kTestKindNames; }
constexpr auto names_of(NotJudged::Cause /*any*/) {
  return std::to_array<std::string_view>({"machine", "unusable", "no tests"});
}

PLATEMAZE_JSON_FIELDS(Limits, seconds, megabytes)
PLATEMAZE_JSON_FIELDS(Hunted, puzzles, seconds, solver_seconds)
PLATEMAZE_JSON_FIELDS(Excused, puzzles, detail)
PLATEMAZE_JSON_FIELDS(StreamPosition, puzzles, position, delivery, runs, failures)
PLATEMAZE_JSON_FIELDS(StoredFinding, area, text, fails_on, passes_on, got)
PLATEMAZE_JSON_FIELDS(Note, about, text)
PLATEMAZE_JSON_FIELDS(NotCompiled, message, advice, summary)
PLATEMAZE_JSON_FIELDS(Passed, distinct, answers, slowest_test, slowest_seconds, slowest_puzzles)
PLATEMAZE_JSON_FIELDS(TestResult, test, verdict, expected, got, seconds, kind)

static void to_json(Json& json, const Counterexample& example) {
  json = {{"cells", example.puzzle},
          {"expected", example.expected},
          {"got", example.got},
          {"minimal", example.shrinking.minimal},
          {"test", example.test},
          {"original_cells", example.original},
          {"preceded_by", example.preceded_by},
          {"stderr", null_if_empty(example.errors)},
          {"detail", null_if_empty(example.detail)},
          {"hint", null_if_empty(hint_for(example).value_or(Hint()).advice)},
          {"flaky", example.kind == FailureKind::kFlaky},
          {"shrink_runs", example.shrinking.runs},
          {"replay", example.replay},
          {"saved_as", example.saved_as},
          {"original_expected", solve(example.original)},
          {"original_got", example.original_got},
          {"budget_ran_out", example.shrinking.ran_out},
          {"kind", example.kind},
          {"stream", example.place}};
}

static void from_json(const Json& json, Counterexample& example) {
  json.at("cells").get_to(example.puzzle);
  json.at("expected").get_to(example.expected);
  json.at("got").get_to(example.got);
  json.at("minimal").get_to(example.shrinking.minimal);
  json.at("test").get_to(example.test);
  json.at("original_cells").get_to(example.original);
  json.at("preceded_by").get_to(example.preceded_by);
  example.errors = empty_if_null(json.at("stderr"));
  example.detail = empty_if_null(json.at("detail"));
  json.at("shrink_runs").get_to(example.shrinking.runs);
  json.at("replay").get_to(example.replay);
  json.at("saved_as").get_to(example.saved_as);
  json.at("original_got").get_to(example.original_got);
  json.at("budget_ran_out").get_to(example.shrinking.ran_out);
  json.at("kind").get_to(example.kind);
  json.at("stream").get_to(example.place);
  example.answer_buried = example.kind == FailureKind::kPuzzle && !json.at("hint").is_null();
}

// The fields of a failure stand among the solver's own.
static void to_json(Json& json, const Failed& failed) {
  json = {{"counterexample", failed.example},
          {"message", failed.cut_short},
          {"findings", failed.findings},
          {"notes", failed.notes}};
  if (failed.mistake) json["explanation"] = failed.mistake->explanation;
}

static void from_json(const Json& json, Failed& failed) {
  json.at("verdict").get_to(failed.verdict);
  json.at("counterexample").get_to(failed.example);
  json.at("message").get_to(failed.cut_short);
  json.at("findings").get_to(failed.findings);
  json.at("notes").get_to(failed.notes);
  if (!json.at("explanation").is_null())
    failed.mistake = {json.at("likely_mistake").get<std::string>(),
                      json.at("explanation").get<std::string>()};
}

static void to_json(Json& json, const Score& score) {
  json = {{"passed", score.passed()}, {"total", score.total}};
}

static void to_json(Json& json, const SolverResult& result) {
  json = {{"name", result.name},
          {"verdict", result.verdict()},
          {"tests_run", result.tests_run},
          {"likely_mistake", likely_mistake_of(result)},
          {"explanation", nullptr},
          {"counterexample", nullptr},
          {"passed", nullptr},
          {"message", nullptr},
          {"language", result.language},
          {"hash", result.hash},
          {"limits", result.limits},
          {"seconds", result.seconds},
          {"person", result.person},
          {"file", result.file},
          {"passed_over", result.passed_over},
          {"hunted", result.hunted},
          {"excused", result.excused},
          {"confined", result.confined}};
  if (const auto* const passed = result.as<Passed>()) json["passed"] = *passed;
  if (const auto* const failed = result.as<Failed>()) json.update(*failed);
  if (const auto* const not_compiled = result.as<NotCompiled>()) json.update(*not_compiled);
  if (const auto* const not_judged = result.as<NotJudged>())
    json.update({{"message", not_judged->reason}, {"not_judged", not_judged->cause}});
  if (!result.score) return;
  Json by_kind = Json::object();
  for (const TestResult& test : result.score->tests) {
    const std::string kind = Json(test.kind);
    if (!by_kind.contains(kind)) by_kind[kind] = result.score->of_kind(test.kind);
  }
  json.update({{"tests", result.score->tests}, {"score", *result.score}, {"score_by_kind", by_kind}});
}

static decltype(SolverResult::outcome) outcome_in(const Json& json) {
  const auto verdict = json.at("verdict").get<std::optional<Verdict>>();
  if (!verdict)
    return NotJudged{json.at("message").get<std::string>(), json.at("not_judged").get<NotJudged::Cause>()};
  if (verdict == Verdict::kAC) return json.at("passed").get<Passed>();
  if (verdict == Verdict::kCE) return json.get<NotCompiled>();
  return json.get<Failed>();
}

static void from_json(const Json& json, SolverResult& result) {
  json.at("name").get_to(result.name);
  json.at("tests_run").get_to(result.tests_run);
  json.at("language").get_to(result.language);
  json.at("hash").get_to(result.hash);
  json.at("limits").get_to(result.limits);
  json.at("seconds").get_to(result.seconds);
  json.at("person").get_to(result.person);
  json.at("file").get_to(result.file);
  json.at("passed_over").get_to(result.passed_over);
  json.at("hunted").get_to(result.hunted);
  json.at("excused").get_to(result.excused);
  json.at("confined").get_to(result.confined);
  result.outcome = outcome_in(json);
  if (json.contains("score"))
    result.score = {json.at("score").at("total").get<std::uint64_t>(),
                    json.at("tests").get<std::vector<TestResult>>()};
}

PLATEMAZE_JSON_FIELDS(Report, version, seed, shard, tests_hash, test_count, hunt_seconds, batch,
                      shrink_budget, time_limit, memory_limit, batch_size, all_tests, sanitize, hunt_count,
                      hunt_only, repeat, interrupted, solvers)

std::string to_json(const Report& report) {
  Json json = {{"schema", kSchema}};
  to_json(json, report);
  return report_text(json);
}

Report report_from_json(std::string_view text) {
  Report report = read_stored_report(text, "check", [](const Json& json) { return json.get<Report>(); });
  if (report.solvers.empty()) throw BadInput("it has no solvers");
  return report;
}

static std::vector<Column> check_columns(bool has_scores) {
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

// A solver's fields, and two more for the CSV alone.
static Json csv_row_for(const SolverResult& result) {
  Json row = result;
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

std::string to_csv(const Report& report) {
  Json rows = Json::array();
  for (const SolverResult& result : report.solvers) rows.push_back(csv_row_for(result));
  return csv_of(check_columns(report.all_tests), rows, report.interrupted);
}

static JunitCase case_for(const SolverResult& result) {
  JunitCase test = {result.name, result.seconds, result.file};
  if (result.verdict() == Verdict::kAC) return test;
  const auto* const failed = result.as<Failed>();
  const std::string input = failed != nullptr ? "Input\n" + judge_text(failed->example.puzzle) : "";
  test.problem = {result.verdict()        ? "failure"
                  : result.had_no_tests() ? "skipped"
                                          : "error",
                  std::string(result.verdict() ? result.verdict_name() : "none"), summary_of(result),
                  indented_text(facts_of(result, Fact::kPage)) + input};
  return test;
}

static JunitSuite suite_of_tests(const SolverResult& result) {
  JunitSuite suite = {result.name};
  for (const TestResult& each : result.score->tests) {
    suite.cases.push_back(
        {fmt::format("{}: test {} ({})", result.name, each.test, kTestKindNames[static_cast<int>(each.kind)]),
         each.seconds});
    if (each.verdict != Verdict::kAC)
      suite.cases.back().problem = {"failure", std::string(name_of(each.verdict)),
                                    fmt::format("expected {}, got \"{}\"", each.expected, each.got)};
  }
  return suite;
}

// One suite has a case for each solver. With a score, each solver also has a suite of its tests.
std::string to_junit(const Report& report) {
  std::vector<JunitSuite> suites = {{"platemaze check"}};
  for (const SolverResult& result : report.solvers) {
    suites.front().cases.push_back(case_for(result));
    if (result.score && !result.score->tests.empty()) suites.push_back(suite_of_tests(result));
  }
  return junit_xml(suites);
}

}  // namespace platemaze::internal
