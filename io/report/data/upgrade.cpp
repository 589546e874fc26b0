#include "io/report/data/stored_report.h"

#include <array>

#include "io/base/text/strings.h"

namespace platemaze::internal {
namespace {

void add_missing(Json& object, const Json& defaults) {
  for (const auto& field : defaults.items()) object.emplace(field.key(), Json(field.value()));
}

std::string_view first_error_line(std::string_view message) {
  constexpr std::array kSigns = {"error", "Error", "undefined reference", "multiple definition"};
  for (std::string_view rest = message; !rest.empty();) {
    if (const std::string_view line = take_line(rest); contains_any(line, kSigns)) return line;
  }
  return take_line(message);
}

void upgrade_counterexample(Json& example) {
  const std::string kind = example.at("flaky").get<bool>()     ? "flaky"
                           : example.at("preceded_by").empty() ? "puzzle"
                                                               : "history";
  add_missing(example, {{"original_got", nullptr},
                        {"budget_ran_out", kind == "puzzle" && !example.at("minimal").get<bool>()},
                        {"kind", kind},
                        {"stream", nullptr}});
}

void upgrade_solver(Json& solver) {
  add_missing(solver, {{"person", solver.at("name")},
                       {"file", nullptr},
                       {"passed_over", Json::array()},
                       {"hunted", nullptr},
                       {"excused", Json::array()},
                       {"confined", false}});
  if (solver.at("hunted").is_object()) add_missing(solver.at("hunted"), {{"solver_seconds", 0}});
  const Json verdict = solver.at("verdict");
  if (verdict.is_null()) {
    add_missing(solver, {{"not_judged", "machine"}});
  } else if (verdict == "AC" && solver.at("tests_run") == 0) {
    // Release 1.0.0 called a shard with no tests accepted.
    solver.update({{"verdict", nullptr}, {"message", "this shard has no tests"}, {"not_judged", "no tests"}});
  } else if (verdict == "AC") {
    add_missing(solver.at("passed"), {{"slowest_puzzles", 1}});
  } else if (verdict == "CE") {
    const std::string message = solver.at("message");
    add_missing(solver, {{"advice", nullptr}, {"summary", first_error_line(message)}});
  } else if (solver.at("counterexample").is_object()) {
    add_missing(solver, {{"findings", Json::array()}, {"notes", Json::array()}});
    upgrade_counterexample(solver.at("counterexample"));
  }
}

void upgrade_check(Json& report) {
  add_missing(report, {{"batch_size", nullptr},
                       {"all_tests", false},
                       {"sanitize", false},
                       {"hunt_count", nullptr},
                       {"hunt_only", nullptr},
                       {"repeat", 1}});
  for (Json& solver : report.at("solvers")) upgrade_solver(solver);
}

// Release 1.0.0 measured no intervals, ceilings or lost time.
void upgrade_scale(Json& report) {
  for (Json& row : report.at("rows")) {
    add_missing(row, {{"speedup_interval", {row.at("speedup"), row.at("speedup")}},
                      {"ceiling", 0},
                      {"warning", nullptr},
                      {"lost", nullptr}});
    if (Json& lost = row.at("lost"); lost.is_object())
      add_missing(lost, {{"idle", lost.at("serial").get<double>() + lost.at("waiting").get<double>()}});
  }
}

void upgrade_bench(Json& report) {
  // Before there were several workloads, --weak did not grow the set that `samples` are of.
  report["samples_are_weak"] = report.value("weak", false) && report.contains("workloads");
  add_missing(report, {{"workloads", Json::array()}});
  for (Json& solver : report.at("solvers")) add_missing(solver, {{"copies", 1}});
}

void upgrade_survey(Json& report) {
  add_missing(report, {{"up_to", nullptr}});
  for (Json& row : report.at("rows")) add_missing(row, {{"runs", Json::array()}});
}

}  // namespace

void upgrade(Json& report) {
  if (report.contains("amdahl_projections")) add_missing(report, {{"kind", "scale"}});
  if (report.at("schema") != kSchema) return;
  const std::optional<std::string> kind = kind_of_report(report);
  if (kind == "check") upgrade_check(report);
  if (kind == "scale") upgrade_scale(report);
  if (kind == "bench") upgrade_bench(report);
  if (kind == "survey") upgrade_survey(report);
  if (kind == "scale" || kind == "bench")
    add_missing(report, {{"weak", false}, {"pin", nullptr}, {"date", nullptr}});
  if (kind == "scale" || kind == "survey") add_missing(report, {{"interrupted", false}});
}

}  // namespace platemaze::internal
