#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/measure/scaling.h"
#include "io/text/escaping.h"
#include "io/text/numbers.h"

namespace platemaze::internal {
namespace {

constexpr double kLeft = 64;
constexpr double kRight = 480;
constexpr double kTop = 60;
constexpr double kBottom = 380;
constexpr double kLegendLeft = 500;
constexpr std::string_view kGrey = "#8794a6";
constexpr std::array<std::string_view, 3> kColours = {"#0b62b4", "#c8460a", "#00795a"};

std::string label(double x, double y, std::string_view anchor, std::string_view words,
                  std::string_view colour = "#1c2430") {
  return fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" text-anchor=\"{}\" fill=\"{}\">{}</text>\n", x, y,
                     anchor, colour, as_markup(words));
}

std::string segment(double x1, double y1, double x2, double y2, std::string_view colour,
                    std::string_view style) {
  return fmt::format("<path d=\"M{:.1f} {:.1f}L{:.1f} {:.1f}\" stroke=\"{}\" {}/>\n", x1, y1, x2, y2, colour,
                     style);
}

}  // namespace

std::string to_svg(const Scaling& scaling) {
  const double most = std::max(2, scaling.series.front().rows.back().threads);
  const auto x_of = [&](double threads) { return kLeft + (kRight - kLeft) * threads / most; };
  const auto y_of = [&](double speedup) { return kBottom - (kBottom - kTop) * speedup / most; };

  std::string body = label(kLeft, 24, "start", "Speed-up over one thread") +
                     label(kLeft, 42, "start",
                           fmt::format("{}, {}, {} kernel", scaling.cpu,
                                       counted(scaling.usable_cores, "usable core"), scaling.kernel),
                           kGrey) +
                     label((kLeft + kRight) / 2, kBottom + 38, "middle", "threads");
  if (most > scaling.usable_cores) {
    const double edge = x_of(scaling.usable_cores);
    body += fmt::format("<rect x=\"{:.1f}\" y=\"{}\" width=\"{:.1f}\" height=\"{}\" fill=\"#eef0f3\"/>\n",
                        edge, kTop, kRight - edge, kBottom - kTop);
    body += label(kRight - 6, kBottom - 8, "end", "oversubscribed", kGrey);
  }
  for (int tick = 0; tick <= most; tick += static_cast<int>(std::ceil(most / 8))) {
    body += segment(kLeft, y_of(tick), kRight, y_of(tick), "#dde1e7", "") +
            label(kLeft - 8, y_of(tick) + 4, "end", std::to_string(tick)) +
            label(x_of(tick), kBottom + 18, "middle", std::to_string(tick));
  }
  body += segment(x_of(0), y_of(0), x_of(most), y_of(most), kGrey, R"(stroke-dasharray="5 5")") +
          label(kLegendLeft, kTop + 4, "start", "ideal", kGrey);

  for (std::size_t i = 0; i < scaling.series.size(); ++i) {
    const ScaleSeries& series = scaling.series[i];
    const std::string_view colour = kColours.at(i);
    const ScaleRow* previous = &series.rows.front();
    for (const ScaleRow& row : series.rows) {
      body += segment(x_of(previous->threads), y_of(previous->speedup), x_of(row.threads), y_of(row.speedup),
                      colour, R"(stroke-width="2")");
      body += fmt::format("<circle cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"4\" fill=\"{}\"/>\n", x_of(row.threads),
                          y_of(row.speedup), colour);
      previous = &row;
    }
    body += label(kLegendLeft, kTop + 28 + 24.0 * static_cast<double>(i), "start",
                  fmt::format("{} ({})", series.job, printable(series.workload, 16)), colour);
  }
  return R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 740 430" width="740" height="430" font-family="system-ui,sans-serif" font-size="13">)"
         "\n<rect width=\"740\" height=\"430\" fill=\"#fff\"/>\n" +
         body + "</svg>\n";
}

}  // namespace platemaze::internal
