#include <fmt/format.h>

#include <algorithm>

#include "io/measure/scaling.h"
#include "io/render/plot.h"
#include "io/text/escaping.h"
#include "io/text/numbers.h"

namespace platemaze::internal {

std::string to_svg(const Scaling& scaling) {
  const double most = std::max(2, scaling.series.front().rows.back().threads);
  Plot plot("Speed-up over one thread",
            fmt::format("{}, {}, {} kernel", scaling.cpu, counted(scaling.usable_cores, "usable core"),
                        scaling.kernel),
            PlotAxis::linear("threads", 0, most, 1), PlotAxis::linear("speed-up", 0, most));
  if (most > scaling.usable_cores) plot.shade_from(scaling.usable_cores, "oversubscribed");
  plot.line(std::vector<PlotPoint>{{0, 0}, {most, most}}, kGrey, Stroke::kDashed);
  plot.legend("ideal", kGrey, Stroke::kDashed);
  for (std::size_t i = 0; i < scaling.series.size(); ++i) {
    const ScaleSeries& series = scaling.series[i];
    std::vector<PlotPoint> points(series.rows.size());
    std::ranges::transform(series.rows, points.begin(), [](const ScaleRow& row) {
      return PlotPoint{static_cast<double>(row.threads), row.speedup};
    });
    plot.line(points, colour_number(i));
    plot.legend(fmt::format("{} ({})", series.job, printable(series.workload, 16)), colour_number(i));
  }
  return plot.svg();
}

}  // namespace platemaze::internal
