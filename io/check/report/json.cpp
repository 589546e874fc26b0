// Schema 1 of the report. Users keep these files, so every later release must read them. A new field is
// therefore read with `Fields::added`, and no field is ever removed or renamed.

#include <algorithm>
#include <nlohmann/json.hpp>

#include "engine/search/solve.h"
#include "io/check/report/wording.h"
#include "io/formats/chunk.h"
#include "io/formats/puzzle_text.h"
#include "io/report/stored_report.h"
#include "io/text/escaping.h"
#include "io/text/numbers.h"

namespace platemaze::internal {
namespace {

constexpr std::array<std::string_view, 3> kCauseNames = {"machine", "unusable", "no tests"};

Json null_if_empty(const std::string& text) { return text.empty() ? Json() : Json(text); }

Json encode(const std::vector<Puzzle>& puzzles) {
  Json list = Json::array();
  for (const Puzzle& puzzle : puzzles) list.push_back(digits_of(puzzle));
  return list;
}

Json encode(const Counterexample& example) {
  const auto* const repeatable = std::get_if<Repeatable>(&example.kind);
  const Repeatable shrunk = repeatable != nullptr ? *repeatable : Repeatable{};
  const auto hint = hint_for(example);
  return {{"cells", digits_of(example.puzzle)},
          {"expected", example.expected},
          {"got", example.got},
          {"minimal", shrunk.minimal},
          {"test", example.test},
          {"original_cells", digits_of(example.original)},
          {"preceded_by", encode(example.preceded_by())},
          {"stderr", null_if_empty(example.errors)},
          {"detail", null_if_empty(example.detail)},
          {"hint", hint ? Json(hint->advice) : Json()},
          {"flaky", std::holds_alternative<Flaky>(example.kind)},
          {"shrink_runs", shrunk.shrink_runs},
          {"replay", example.replay},
          {"saved_as", or_null(example.saved_as)},
          {"original_expected", solve(example.original)},
          {"original_got", or_null(example.original_got)},
          {"budget_ran_out", shrunk.ran_out}};
}

void encode_into(Json& solver, const Score& score) {
  Json& tests = solver["tests"] = Json::array();
  Json kinds = Json::object();
  for (const TestResult& test : score.tests) {
    const std::string kind(kTestKindNames[static_cast<int>(test.kind)]);
    tests.push_back({{"test", test.test},
                     {"verdict", name_of(test.verdict)},
                     {"expected", test.expected},
                     {"got", test.got},
                     {"seconds", test.seconds},
                     {"kind", kind}});
    Json& counts = *kinds.emplace(kind, Json{{"passed", 0}, {"total", 0}}).first;
    counts = {{"passed", counts["passed"].get<int>() + (test.verdict == Verdict::kAC ? 1 : 0)},
              {"total", counts["total"].get<int>() + 1}};
  }
  solver["score"] = {{"passed", score.passed()}, {"total", score.total}};
  solver["score_by_kind"] = kinds;
}

void encode_into(Json& solver, const NotJudged& not_judged) {
  solver["message"] = not_judged.reason;
  solver["not_judged"] = kCauseNames[not_judged.cause];
}

void encode_into(Json& solver, const NotCompiled& not_compiled) {
  solver["message"] = not_compiled.message;
  solver["advice"] = or_null(not_compiled.advice);
}

void encode_into(Json& solver, const Failed& failed) {
  if (failed.mistake) solver["explanation"] = failed.mistake->explanation;
  solver["counterexample"] = encode(failed.example);
  solver["message"] = or_null(failed.cut_short);
  Json& findings = solver["findings"] = Json::array();
  for (const StatedFinding& finding : failed.findings) {
    findings.push_back({{"area", finding.area},
                        {"text", finding.text},
                        {"fails_on", encode(finding.fails_on)},
                        {"passes_on", encode(finding.passes_on)},
                        {"got", finding.got}});
  }
  Json& notes = solver["notes"] = Json::array();
  for (const Note& note : failed.notes) notes.push_back({{"about", note.about}, {"text", note.text}});
}

void encode_into(Json& solver, const Passed& passed) {
  Json answers = Json::object();
  for (const auto& [answer, count] : passed.answers) answers[std::to_string(answer)] = count;
  solver["passed"] = {{"distinct", passed.distinct},
                      {"answers", answers},
                      {"slowest_test", passed.slowest_test},
                      {"slowest_seconds", passed.slowest_seconds}};
}

Json encode(const SolverResult& result) {
  Json solver = {{"name", result.name},
                 {"verdict", result.verdict() ? Json(result.verdict_name()) : Json()},
                 {"tests_run", result.tests_run},
                 {"likely_mistake", or_null(likely_mistake_of(result))},
                 {"explanation", nullptr},
                 {"counterexample", nullptr},
                 {"passed", nullptr},
                 {"message", nullptr},
                 {"language", or_null(result.language)},
                 {"hash", or_null(result.hash)},
                 {"limits", {{"seconds", result.limits.seconds}, {"megabytes", result.limits.megabytes}}},
                 {"seconds", result.seconds},
                 {"person", result.person},
                 {"file", or_null(result.file)},
                 {"passed_over", result.passed_over}};
  std::visit([&](const auto& outcome) { encode_into(solver, outcome); }, result.outcome);
  if (const auto* const not_compiled = result.as<NotCompiled>()) solver["summary"] = not_compiled->summary;
  if (result.score) encode_into(solver, *result.score);
  return solver;
}

template <class Value>
Value required(std::optional<Value> value) {
  if (!value) throw BadInput("a field has an impossible value");
  return *value;
}

// The file may have been edited, so its texts are made printable again.
std::string reprinted(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    shown += printable(take_line(text));
    if (!text.empty()) shown += '\n';
  }
  return shown;
}

template <class Value>
Value decode(const Json& json) {
  if constexpr (std::is_same_v<Value, std::string>) {
    return reprinted(json.get<std::string>());
  } else if constexpr (std::is_same_v<Value, Puzzle>) {
    return required(puzzle_from_digits(json.get<std::string>()));
  } else if constexpr (std::is_same_v<Value, bool> || std::is_floating_point_v<Value>) {
    return json.get<Value>();
  } else {
    // The library would round a fraction, and wrap a number that is out of range.
    return required(json.is_number_integer() ? parse_number<Value>(json.dump()) : std::nullopt);
  }
}

// The fields of one object. Any that we do not know, from a later release, are passed over.
class Fields {
 public:
  explicit Fields(const Json& object) : object_(object) {}

  template <class Value>
  Value get(const char* key) const {
    return decode<Value>(object_.at(key));
  }
  template <class Value>
  std::optional<Value> nullable(const char* key) const {
    return object_.at(key).is_null() ? std::nullopt : std::optional(get<Value>(key));
  }
  // For a field that the first reports of this schema lack.
  template <class Value>
  std::optional<Value> added(const char* key) const {
    return has(key) ? std::optional(get<Value>(key)) : std::nullopt;
  }

  // Empty if the field is missing.
  template <class Value>
  std::vector<Value> list(const char* key, Value (*from)(const Json&) = decode<Value>) const {
    std::vector<Value> values;
    if (has(key)) std::ranges::transform(object_.at(key), std::back_inserter(values), from);
    return values;
  }

  bool has(const char* key) const { return object_.contains(key) && !object_.at(key).is_null(); }
  std::string text(const char* key) const { return nullable<std::string>(key).value_or(""); }
  Fields inside(const char* key) const { return Fields(object_.at(key)); }
  const Json& operator[](const char* key) const { return object_.at(key); }

  template <class Enum>
  Enum one_of(const char* key, std::span<const std::string_view> names) const {
    const auto name = std::ranges::find(names, text(key));
    return required(name == names.end() ? std::nullopt
                                        : std::optional(static_cast<Enum>(name - names.begin())));
  }

 private:
  const Json& object_;
};

Counterexample counterexample_from(const Fields& fields) {
  Counterexample example = {.test = fields.get<std::uint64_t>("test"),
                            .original = fields.get<Puzzle>("original_cells"),
                            .original_got = fields.added<std::string>("original_got"),
                            .puzzle = fields.get<Puzzle>("cells"),
                            .expected = fields.get<Answer>("expected"),
                            .got = fields.text("got"),
                            .errors = fields.text("stderr"),
                            .detail = fields.text("detail"),
                            .replay = fields.text("replay"),
                            .saved_as = fields.nullable<std::string>("saved_as")};
  const std::vector<Puzzle> preceded_by = fields.list<Puzzle>("preceded_by");
  if (fields.get<bool>("flaky")) {
    example.kind = Flaky{preceded_by};
  } else if (!preceded_by.empty()) {
    example.kind = OnlyInBatch{preceded_by};
  } else {
    const bool minimal = fields.get<bool>("minimal");
    example.kind = Repeatable{minimal, fields.get<std::uint64_t>("shrink_runs"),
                              fields.added<bool>("budget_ran_out").value_or(!minimal)};
    example.answer_buried = !fields["hint"].is_null();
  }
  return example;
}

StatedFinding finding_from(const Json& json) {
  const Fields fields(json);
  return {fields.text("area"), fields.text("text"), fields.list<Puzzle>("fails_on"), fields.text("got"),
          fields.list<Puzzle>("passes_on")};
}

Note note_from(const Json& json) { return {Fields(json).text("about"), Fields(json).text("text")}; }

Passed passed_from(const Fields& fields) {
  Passed passed = {.distinct = fields.get<std::uint64_t>("distinct"),
                   .slowest_test = fields.get<std::uint64_t>("slowest_test"),
                   .slowest_seconds = fields.get<double>("slowest_seconds")};
  for (const auto& item : fields["answers"].items())
    passed.answers[required(parse_number<Answer>(item.key()))] = decode<std::uint64_t>(item.value());
  return passed;
}

decltype(SolverResult::outcome) outcome_from(const Fields& solver) {
  if (solver["verdict"].is_null())
    return NotJudged{solver.text("message"), solver.has("not_judged")
                                                 ? solver.one_of<NotJudged::Cause>("not_judged", kCauseNames)
                                                 : NotJudged::kMachine};
  const auto verdict = solver.one_of<Verdict>("verdict", names_of(Verdict{}));
  // Release 1.0.0 called a shard with no tests accepted.
  if (verdict == Verdict::kAC && solver.get<std::uint64_t>("tests_run") == 0)
    return NotJudged{"this shard has no tests", NotJudged::kNoTests};
  if (verdict == Verdict::kAC) return passed_from(solver.inside("passed"));
  if (verdict == Verdict::kCE) {
    const auto summary = solver.added<std::string>("summary");
    return summary ? NotCompiled{*summary, solver.text("message"), solver.added<std::string>("advice")}
                   : NotCompiled::from_message(solver.text("message"));
  }
  Failed failed = {.verdict = verdict,
                   .example = counterexample_from(solver.inside("counterexample")),
                   .findings = solver.list("findings", finding_from),
                   .notes = solver.list("notes", note_from),
                   .cut_short = solver.nullable<std::string>("message")};
  if (const auto explanation = solver.nullable<std::string>("explanation"); explanation)
    failed.mistake = {solver.text("likely_mistake"), *explanation};
  return failed;
}

Score score_from(const Fields& solver) {
  Score score = {solver.inside("score").get<std::uint64_t>("total"), {}};
  for (const Json& each : solver["tests"]) {
    const Fields test(each);
    score.tests.push_back({test.get<std::uint64_t>("test"),
                           test.one_of<Verdict>("verdict", names_of(Verdict{})), test.get<Answer>("expected"),
                           test.text("got"), test.get<double>("seconds"),
                           test.one_of<TestKind>("kind", kTestKindNames)});
  }
  return score;
}

SolverResult solver_from(const Fields& solver) {
  const Fields limits = solver.inside("limits");
  return {.name = solver.text("name"),
          .hash = solver.nullable<std::string>("hash"),
          .language = solver.nullable<std::string>("language"),
          .person = solver.added<std::string>("person").value_or(solver.text("name")),
          .file = solver.added<std::string>("file"),
          .passed_over = solver.list<std::string>("passed_over"),
          .limits = {limits.get<double>("seconds"), limits.get<std::int64_t>("megabytes")},
          .tests_run = solver.get<std::uint64_t>("tests_run"),
          .seconds = solver.get<double>("seconds"),
          .outcome = outcome_from(solver),
          .score = solver.has("score") ? std::optional(score_from(solver)) : std::nullopt};
}

Report report_from(const Fields& fields) {
  const Fields shard = fields.inside("shard");
  Report report = {.version = fields.text("version"),
                   .seed = fields.nullable<std::uint64_t>("seed"),
                   .shard = {shard.get<std::uint32_t>("number"), shard.get<std::uint32_t>("count")},
                   .tests_hash = fields.text("tests_hash"),
                   .test_count = fields.get<std::uint64_t>("test_count"),
                   .hunt_seconds = fields.get<double>("hunt_seconds"),
                   .batch = fields.one_of<Batching>("batch", kBatchingNames),
                   .shrink_budget = fields.get<std::uint64_t>("shrink_budget"),
                   .time_limit = fields.nullable<double>("time_limit"),
                   .memory_limit = fields.nullable<std::int64_t>("memory_limit"),
                   .batch_size = fields.added<std::uint64_t>("batch_size"),
                   .all_tests = fields.added<bool>("all_tests").value_or(false),
                   .sanitize = fields.added<bool>("sanitize").value_or(false),
                   .interrupted = fields.get<bool>("interrupted")};
  if (report.shard.number < 1 || report.shard.number > report.shard.count)
    throw BadInput("its shard is impossible");
  for (const Json& solver : fields["solvers"]) report.solvers.push_back(solver_from(Fields(solver)));
  if (report.solvers.empty()) throw BadInput("it has no solvers");
  return report;
}

}  // namespace

std::string to_json(const Report& report) {
  Json solvers = Json::array();
  for (const SolverResult& result : report.solvers) solvers.push_back(encode(result));
  const Json whole = {{"schema", kSchema},
                      {"version", report.version},
                      {"seed", or_null(report.seed)},
                      {"shard", json_of(report.shard)},
                      {"tests_hash", report.tests_hash},
                      {"test_count", report.test_count},
                      {"hunt_seconds", report.hunt_seconds},
                      {"batch", kBatchingNames[static_cast<int>(report.batch)]},
                      {"shrink_budget", report.shrink_budget},
                      {"time_limit", or_null(report.time_limit)},
                      {"memory_limit", or_null(report.memory_limit)},
                      {"batch_size", or_null(report.batch_size)},
                      {"all_tests", report.all_tests},
                      {"sanitize", report.sanitize},
                      {"interrupted", report.interrupted},
                      {"solvers", solvers}};
  return report_text(whole);
}

Report report_from_json(std::string_view text) {
  return read_stored_report(text, "check", [](const Json& json) { return report_from(Fields(json)); });
}

}  // namespace platemaze::internal
