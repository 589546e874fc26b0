#include <fmt/format.h>

#include "io/check/report/wording.h"
#include "io/render/page.h"
#include "io/render/svg.h"
#include "io/text/escaping.h"
#include "io/text/unicode.h"
#include "io/write/puzzle_text.h"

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

std::string section_for(const SolverResult& result, std::size_t index) {
  std::string section = fmt::format("<section id=\"s{}\"><h2>{} {}</h2>\n<table>\n", index,
                                    as_markup(result.name), verdict_markup(result));
  for (const Fact& fact : facts_of(result)) {
    section +=
        fmt::format("<tr><th>{}</th><td>{}</td></tr>\n", fact.label,
                    fact.style == Fact::Style::kVerbatim ? preformatted(fact.text) : as_markup(fact.text));
  }
  section += "</table>\n";
  if (const auto* const failed = result.as<Failed>()) {
    section += "<details><summary>The input, as text</summary>" +
               preformatted(judge_text(failed->example.puzzle)) + "</details>\n";
    section += draw_svg(Scene(failed->example.puzzle, "The right answer"));
  }
  return section + "</section>\n";
}

}  // namespace

std::string to_html(const Report& report) {
  std::string table =
      R"(<table><tr><th>solver</th><th>language</th><th>verdict</th><th class="count">tests run</th><th>note</th></tr>)";
  std::string sections;
  for (std::size_t i = 0; i < report.solvers.size(); ++i) {
    const SolverResult& result = report.solvers[i];
    table += fmt::format(
        "\n<tr><td><a href=\"#s{}\">{}</a></td><td>{}</td><td>{}</td><td "
        "class=\"count\">{}</td><td>{}</td></tr>",
        i, as_markup(result.name), as_markup(result.language.value_or("")), verdict_markup(result),
        result.tests_run, as_markup(printable(summary_of(result), 100)));
    sections += section_for(result, i);
  }
  return html_document("platemaze check",
                       fmt::format("<h1>{}</h1>\n<p>Each solver ran until its first failure. AC: accepted. "
                                   "WA: wrong answer. TLE, MLE, OLE: too much time, "
                                   "memory or output. RE: crashed. CE: did not compile.</p>\n{}</table>\n{}",
                                   as_markup(tally_of(report)), table, sections));
}

}  // namespace platemaze::internal
