
#include <fmt/format.h>

#include <cmath>

#include "io/base/text/escaping.h"
#include "io/report/draw/scene.h"

namespace platemaze::internal {
namespace {

constexpr std::string_view kPageStyle =
#include "embedded/page.css.inc"
    ;
constexpr std::string_view kStepper =
#include "embedded/stepper.js.inc"
    ;

std::string controls(const Scene& scene) {
  return fmt::format(R"(<div id="controls"><button id="back">Back</button>
<input id="slider" type="range" min="0" max="{}" aria-label="Step of the path"><button id="next">Next</button>
<span>or &larr; &rarr; Home End</span><strong id="caption" aria-live="polite"></strong></div>
)",
                     scene.path.size() - 1);
}

std::string captions(const Scene& scene) {
  std::string script = R"(<script id="captions" type="application/json">[)";
  for (std::size_t step = 0; step < scene.path.size(); ++step) {
    const Cell cell = scene.path[step];
    const std::string_view ending = scene.answer == kNoPath ? ", and no nearer" : ", the exit";
    script += fmt::format(
        "\n\"Step {} of {}: {} {} layer {}, row {}, column {}{}\",", step, scene.path.size() - 1,
        step == 0 ? "enter" : direction_between(scene.path[step - 1], cell), step == 0 ? "at" : "to",
        cell.layer, cell.row, cell.column, step + 1 == scene.path.size() ? ending : "");
  }
  script.back() = ']';
  return script + "</script>\n";
}

std::string census_chart(const Census& census) {
  constexpr double kLongestBar = 600;
  constexpr double kLongestBarOfScreen = 40;
  std::string chart = R"(<h2>All 122,880 arrangements, by the length of their shortest path</h2>
<table id="census"><tr><th>length</th><th class="count">arrangements</th><th>log scale</th></tr>
)";
  census.for_each([&](Answer length, std::uint32_t count) {
    const double share = std::log(count) / std::log(kArrangementCount);
    chart += fmt::format(
        R"(<tr class="{}"><td>{}</td><td class="count">{}</td><td><div class="bar" style="width:{:.0f}px;max-width:{:.1f}vw"></div></td></tr>)"
        "\n",
        length == census.best() ? "best" : "", length == kNoPath ? "no path" : std::to_string(length), count,
        kLongestBar * share, kLongestBarOfScreen * share);
  });
  return chart + "</table>\n";
}

}  // namespace

std::string html_document(std::string_view title, std::string_view body) {
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{}</title><style>{}</style></head><body>
{}</body></html>
)",
                     as_markup(title), kPageStyle, body);
}

std::string draw_page(const Scene& scene, const Census& census) {
  const std::string still = "<div class=\"picture\">" + draw_svg(scene) + "</div>\n" + census_chart(census);
  return html_document(scene.headline, scene.has_stack()
                                           ? controls(scene) + still + captions(scene) +
                                                 fmt::format("<script>\n{}</script>\n", kStepper)
                                           : still);
}

}  // namespace platemaze::internal
