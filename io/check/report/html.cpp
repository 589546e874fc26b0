#include <fmt/format.h>

#include <set>

#include "io/base/os/files/input_file.h"
#include "io/base/text/escaping.h"
#include "io/base/text/strings.h"
#include "io/check/report/facts.h"
#include "io/puzzles/formats/format.h"
#include "io/puzzles/stream/output.h"
#include "io/report/draw/scene.h"

namespace platemaze::internal {
namespace {

std::string verdict_markup(const SolverResult& result) {
  return fmt::format(R"(<span class="{}">{}</span>)", result.verdict() == Verdict::kAC ? "pass" : "fail",
                     result.verdict_name());
}

std::string preformatted(std::string_view text) {
  std::string markup = "<pre>";
  while (!text.empty()) markup += as_markup(take_line(text)) + '\n';
  return markup + "</pre>";
}

std::string tests_table(const Score& score) {
  std::string table =
      "<details><summary>Each test</summary><table "
      "class=\"tests\">\n<tr><th>test</th><th>kind</th><th>verdict</th><th>expected</th><th>got</th></tr>\n";
  for (const TestResult& test : score.tests) {
    table += fmt::format("<tr><td>{}</td><td>{}</td><td class=\"{}\">{}</td><td>{}</td><td>{}</td></tr>\n",
                         test.test, kTestKindNames[static_cast<int>(test.kind)],
                         test.verdict == Verdict::kAC ? "pass" : "fail", name_of(test.verdict), test.expected,
                         as_markup(printable(test.got, 40)));
  }
  return table + "</table></details>\n";
}

std::string section_for(const SolverResult& result, std::size_t index, Fact::Place place) {
  std::string section = fmt::format("<section id=\"s{}\"><h2>{} {}</h2>\n<table class=\"facts\">\n", index,
                                    as_markup(result.name), verdict_markup(result));
  for (const Fact& fact : facts_of(result, place)) {
    section +=
        fmt::format("<tr><th>{}</th><td>{}</td></tr>\n", fact.label,
                    fact.style == Fact::Style::kVerbatim ? preformatted(fact.text) : as_markup(fact.text));
  }
  section += "</table>\n";
  if (result.score && !result.score->tests.empty()) section += tests_table(*result.score);
  if (const auto* const failed = result.as<Failed>()) {
    const std::string input = judge_text(failed->example.preceded_by) + judge_text(failed->example.puzzle);
    section += "<details><summary>The input, as text</summary>" + preformatted(input) + "</details>\n";
    if (is_worth_drawing(*failed))
      section += "<div class=\"picture\">" + draw_svg(Scene(failed->example.puzzle, "The right answer")) +
                 "</div>\n";
  }
  return section + "</section>\n";
}

std::string key_for(const Report& report) {
  std::string verdicts;
  for (const VerdictFacts& verdict : kVerdicts)
    verdicts += fmt::format(" {}: {}.", verdict.name, verdict.meaning);
  return fmt::format(
      "<p>{}{}</p>\n{}",
      report.all_tests ? "Testing goes on after a failure." : "Testing stops at the first failure.", verdicts,
      report.all_tests ? "<p>The kinds of test are: 12 and -1, which have those answers; detours, which need "
                         "a move away from the exit; descents, "
                         "which need a step down a layer; and slow, which are mostly open and yet have no "
                         "path of 12.</p>\n"
                       : "");
}

// The page has nothing about anyone else, and nothing that changes from run to run.
std::string page_for_author(const Report& report, const std::string& person) {
  std::string body = fmt::format("<h1>Feedback for {}</h1>\n{}", as_markup(person), key_for(report));
  std::size_t index = 0;
  for (const SolverResult& result : report.solvers) {
    if (result.person == person) body += section_for(result, index++, Fact::kAuthorsPage);
  }
  return html_document(person, body);
}

// Safe in any folder and on any system, and unlike the names before it in any letter case.
std::string file_name_for(std::string_view person, std::set<std::string>& taken) {
  constexpr std::size_t kLongest = 200;
  std::string stem;
  for (std::size_t size = 0; !person.empty() && stem.size() < kLongest; person.remove_prefix(size)) {
    size = first_code_point(person).size;
    const bool is_unsafe =
        person.substr(0, 1).find_first_of(stem.empty() ? R"(/\:*?"<>|.-)" : R"(/\:*?"<>|)") == 0;
    stem += is_unsafe ? "_" : person.substr(0, size);
  }
  std::string name = stem + ".html";
  for (int copy = 2; !taken.insert(lower_cased(name)).second; ++copy)
    name = fmt::format("{} ({}).html", stem, copy);
  return name;
}

}  // namespace

std::string to_html(const Report& report) {
  std::string table = fmt::format(
      R"(<table class="solvers"><tr><th>solver</th><th>verdict</th><th class="count">{}</th><th>file</th><th>note</th></tr>)",
      report.all_tests ? "score" : "tests run");
  std::string sections;
  for (std::size_t i = 0; i < report.solvers.size(); ++i) {
    const SolverResult& result = report.solvers[i];
    const std::string count = !report.all_tests ? std::to_string(result.tests_run)
                              : result.score    ? score_text(*result.score)
                                                : "";
    table += fmt::format(
        "\n<tr><td><a href=\"#s{}\">{}</a></td><td>{}</td><td "
        "class=\"count\">{}</td><td>{}</td><td>{}</td></tr>",
        i, as_markup(result.name), verdict_markup(result), count, as_markup(result.file.value_or("")),
        as_markup(printable(summary_of(result), 100)));
    sections += section_for(result, i, Fact::kPage);
  }
  return html_document("platemaze check",
                       fmt::format("<h1>{}</h1>\n{}{}</table>\n{}", as_markup(tally_of(report)),
                                   key_for(report), table, sections));
}

void write_feedback(const Report& report, const std::filesystem::path& folder) {
  std::set<std::string> people;
  for (const SolverResult& result : report.solvers) people.insert(result.person);
  std::set<std::string> taken;
  for (const std::string& person : people) {
    const std::filesystem::path page = folder / file_name_for(person, taken);
    if (!report.interrupted || !stamp_of(page)) write_file(page, page_for_author(report, person));
  }
}

}  // namespace platemaze::internal
