#include "io/render/page.h"

#include <fmt/core.h>

#include <cmath>

#include "io/render/svg.h"
#include "io/text/escaping.h"

namespace platemaze::internal {
namespace {

constexpr std::string_view kPageStyle = R"(
body{font:15px/1.45 system-ui,sans-serif;color:#1c2430;background:#f7f8fa;max-width:1260px;margin:0 auto;padding:0 0 2em}
body>:not(svg){margin-left:24px;margin-right:24px}
svg{max-width:100%;height:auto}
table{border-collapse:collapse}
th,td{padding:3px 14px 3px 0;text-align:left;vertical-align:top}
.count{text-align:right;font-variant-numeric:tabular-nums}
.bar{height:16px;margin-top:3px;background:#8794a6}
.best .bar{background:#0b62b4}
.best{font-weight:600}
#controls{position:sticky;top:0;z-index:1;display:flex;flex-wrap:wrap;gap:10px;align-items:center;padding:10px 0;background:#f7f8fa;border-bottom:1px solid #ccd2db}
#slider{width:280px}
button{font:inherit}
.ahead{opacity:.16}
g.current>:first-child{stroke:#ffb000;stroke-width:7;paint-order:stroke}
section{border-top:1px solid #ccd2db;margin-top:2em}
pre{background:#fff;border:1px solid #ccd2db;padding:8px;white-space:pre-wrap;overflow-wrap:anywhere}
.pass{color:#00795a;font-weight:600}
.fail{color:#c8460a;font-weight:600}
)";

constexpr std::string_view kStepper = R"(<script>
const slider = document.getElementById("slider");
function show(wanted) {
  const step = Math.max(0, Math.min(captions.length - 1, wanted));
  slider.value = step;
  document.getElementById("caption").textContent = captions[step];
  for (const part of document.querySelectorAll("[data-step]")) {
    part.classList.toggle("ahead", Number(part.dataset.step) > step);
    part.classList.toggle("current", Number(part.dataset.step) === step);
  }
}
const move = (by) => show(Number(slider.value) + by);
slider.addEventListener("input", () => move(0));
document.getElementById("back").addEventListener("click", () => move(-1));
document.getElementById("next").addEventListener("click", () => move(1));
document.addEventListener("keydown", (event) => {
  const by = {ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity}[event.key];
  if (by === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  // The page opens on the whole path, so going on from its end starts it over.
  if (by === 1 && slider.value === slider.max && !event.repeat) show(0); else move(by);
});
show(captions.length - 1);
</script>
)";

std::string controls(const Scene& scene) {
  return fmt::format(R"(<div id="controls"><button id="back">Back</button>
<input id="slider" type="range" min="0" max="{}" aria-label="Step of the path"><button id="next">Next</button>
<span>or &larr; &rarr; Home End</span><strong id="caption" aria-live="polite"></strong></div>
)",
                     scene.path.size() - 1);
}

std::string captions(const Scene& scene) {
  std::string script = "<script>const captions = [\n";
  for (std::size_t step = 0; step < scene.path.size(); ++step) {
    const Cell cell = scene.path[step];
    const std::string_view ending = scene.answer == kNoPath ? ", and no nearer" : ", the exit";
    script += fmt::format(
        "\"Step {} of {}: {} {} layer {}, row {}, column {}{}\",\n", step, scene.path.size() - 1,
        step == 0 ? "enter" : direction_between(scene.path[step - 1], cell), step == 0 ? "at" : "to",
        cell.layer, cell.row, cell.column, step + 1 == scene.path.size() ? ending : "");
  }
  return script + "];</script>\n";
}

std::string census_chart(const Census& census) {
  constexpr double kLongestBar = 600;
  std::string chart = R"(<h2>All 122,880 arrangements, by the length of their shortest path</h2>
<table id="census"><tr><th>length</th><th class="count">arrangements</th><th>on a logarithmic scale</th></tr>
)";
  census.for_each([&](Answer length, std::uint32_t count) {
    chart += fmt::format(
        R"(<tr class="{}"><td>{}</td><td class="count">{}</td><td><div class="bar" style="width:{:.0f}px"></div></td></tr>)"
        "\n",
        length == census.best() ? "best" : "", length == kNoPath ? "no path" : std::to_string(length), count,
        kLongestBar * std::log(count) / std::log(kArrangementCount));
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
  const std::string still = draw_svg(scene) + census_chart(census);
  return html_document(scene.headline, scene.has_stack()
                                           ? controls(scene) + still + captions(scene) + std::string(kStepper)
                                           : still);
}

}  // namespace platemaze::internal
