#include "io/report/draw/bar_chart.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace platemaze::internal {

std::string BarChart::svg() const {
  constexpr double kLength = 480;
  constexpr double kStep = 28;
  constexpr double kHalfBar = 10;
  double left = 60;
  for (const Row& row : rows) left = std::max(left, 40 + Canvas::width_of(row.name));
  const auto x_of = [&](double value) { return left + kLength * axis.share_of(value); };

  Canvas canvas(title, subtitle);
  double y = 50;
  if (!keys.empty()) y += kStep;
  for (double x = left; const auto& [words, colour] : keys) {
    canvas.rectangle(x, y - 11, x + 12, y + 1, colour);
    canvas.text(x + 17, y, words);
    x += 30 + Canvas::width_of(words);
  }
  for (std::string_view group; const Row& row : rows) {
    if (std::exchange(group, row.group) != row.group) canvas.bold_text(20, (y += kStep + 4) + 6, group);
    y += kStep;
    canvas.text(left - 8, y + 4, row.name, Canvas::kEnd);
    double end = 0;
    for (const auto& [length, colour] : row.segments) {
      if (length <= 0) continue;
      // The shortest bar still shows.
      canvas.rectangle(x_of(end), y - kHalfBar, std::max(x_of(end + length), left + 1), y + kHalfBar, colour);
      end += length;
    }
    if (const auto [low, high] = row.interval; x_of(high) > x_of(low) + 1) {
      canvas.stroke(fmt::format("M{:.1f} {}v8m0-4H{:.1f}m0-4v8", x_of(low), y - 4, x_of(high)), kInk, 1.2);
      end = std::max(end, high);
    }
    canvas.text(x_of(end) + 8, y + 4, row.label);
  }
  y += kStep - 6;
  canvas.stroke(fmt::format("M{} {}h{}", left, y, kLength), kGrey, 1);
  for (const auto& [value, words] : axis.ticks) {
    canvas.stroke(fmt::format("M{:.1f} {}v5", x_of(value), y), kGrey, 1);
    canvas.text(x_of(value), y + 20, words, Canvas::kMiddle);
  }
  canvas.text(left + kLength / 2, y + 40, axis.title, Canvas::kMiddle);
  return canvas.svg();
}

}  // namespace platemaze::internal
