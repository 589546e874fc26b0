#include "io/report/draw/plot.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace platemaze::internal {
namespace {

constexpr double kLeft = 88;
constexpr double kRight = 560;
constexpr double kTop = 64;
constexpr double kBottom = 400;
constexpr double kLegendLeft = 580;
constexpr double kLegendStep = 19;

}  // namespace

PlotAxis PlotAxis::linear(std::string title, double low, double high, double finest) {
  constexpr double kMostTicks = 10;
  const double least = std::max((high - low) / kMostTicks, finest);
  const double power = std::pow(10, std::floor(std::log10(least)));
  const double step = power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
  PlotAxis axis = {std::move(title), low, high};
  for (auto i = static_cast<std::int64_t>(std::ceil(low / step - 1e-9)); i * step <= high + step * 1e-9; ++i)
    axis.ticks.push_back({i * step, fmt::format("{:g}", i * step)});
  return axis;
}

PlotAxis PlotAxis::logarithmic(std::string title, double low, double high) {
  const int last = static_cast<int>(std::ceil(std::log10(high)));
  const int first = std::min(static_cast<int>(std::floor(std::log10(low))), last - 1);
  PlotAxis axis = {std::move(title), std::pow(10, first), std::pow(10, last), {}, true};
  constexpr int kMostTicks = 14;
  const int step = (last - first) / kMostTicks + 1;
  for (int power = first + (last - first) % step; power <= last; power += step)
    axis.ticks.push_back({std::pow(10, power), fmt::format("{:g}", std::pow(10, power))});
  return axis;
}

double PlotAxis::share_of(double value) const {
  value = std::clamp(value, low, high);
  return is_logarithmic ? std::log(value / low) / std::log(high / low) : (value - low) / (high - low);
}

Plot::Plot(std::string_view title, std::string_view subtitle, PlotAxis x, PlotAxis y)
    : x_(std::move(x)), y_(std::move(y)), canvas_(title, subtitle) {
  canvas_.text((kLeft + kRight) / 2, kBottom + 40, x_.title, Canvas::kMiddle);
  canvas_.turned_text(18, (kTop + kBottom) / 2, y_.title);
  for (const auto& [value, words] : y_.ticks) {
    canvas_.stroke(fmt::format("M{} {:.1f}H{}", kLeft, y_of(value), kRight), kPaleGrey, 1);
    canvas_.text(kLeft - 8, y_of(value) + 4, words, Canvas::kEnd);
  }
  for (const auto& [value, words] : x_.ticks) {
    canvas_.stroke(fmt::format("M{:.1f} {}v5", x_of(value), kBottom), kGrey, 1);
    canvas_.text(x_of(value), kBottom + 20, words, Canvas::kMiddle);
  }
  canvas_.stroke(fmt::format("M{} {}H{}", kLeft, kBottom, kRight), kGrey, 1);
}

double Plot::x_of(double value) const { return kLeft + (kRight - kLeft) * x_.share_of(value); }
double Plot::y_of(double value) const { return kBottom - (kBottom - kTop) * y_.share_of(value); }

std::string Plot::path_through(std::span<const PlotPoint> points) const {
  std::string path;
  for (const PlotPoint& point : points)
    path += fmt::format("{}{:.1f} {:.1f}", path.empty() ? 'M' : 'L', x_of(point.x), y_of(point.y));
  return path;
}

void Plot::interval(PlotPoint point, std::string_view colour) {
  if (point.low == point.high) return;
  canvas_.stroke(fmt::format("M{:.1f} {:.1f}h8m-4 0V{:.1f}m-4 0h8", x_of(point.x) - 4, y_of(point.low),
                             y_of(point.high)),
                 colour, 1);
}

void Plot::line(std::span<const PlotPoint> points, std::string_view colour) {
  std::string solid;
  std::string dotted;
  for (std::size_t i = 1; i < points.size(); ++i)
    (points[i - 1].is_hollow || points[i].is_hollow ? dotted : solid) +=
        path_through(points.subspan(i - 1, 2));
  if (!solid.empty()) canvas_.stroke(solid, colour, 1.6);
  if (!dotted.empty()) canvas_.stroke(dotted, colour, 1, Stroke::kDotted);
  for (const PlotPoint& point : points) {
    interval(point, colour);
    canvas_.dot(x_of(point.x), y_of(point.y), colour, point.is_hollow);
  }
}

void Plot::bar(PlotPoint point, double width, std::string_view colour) {
  const double left = x_of(point.x - width / 2);
  const double right = x_of(point.x + width / 2);
  if (point.is_hollow) {
    canvas_.stroke(fmt::format("M{:.1f} {}V{:.1f}H{:.1f}V{}", left, kBottom, y_of(point.y), right, kBottom),
                   colour, 1);
  } else {
    canvas_.rectangle(left, y_of(point.y), right, kBottom, colour, 0.75);
  }
  interval(point, kInk);
}

void Plot::legend(std::string_view words, std::string_view colour) {
  const double y = kTop + kLegendStep * legends_++;
  canvas_.stroke(fmt::format("M{} {}h22", kLegendLeft, y), colour, 2.5);
  canvas_.text(kLegendLeft + 30, y + 4, words);
}

void Plot::note(std::string_view words) {
  canvas_.text(kLegendLeft + 30, kTop + kLegendStep * legends_++ + 1, words, Canvas::kStart, kGrey);
}

void Plot::curve(std::span<const PlotPoint> points, std::size_t number, std::string name, std::string note) {
  canvas_.stroke(path_through(points), colour_number(number), 1.8);
  for (const PlotPoint& point : points) {
    interval(point, colour_number(number));
    canvas_.marker(x_of(point.x), y_of(point.y), number);
  }
  labels_.push_back({points.back(), colour_number(number), number, std::move(name), std::move(note)});
}

void Plot::guide(std::span<const PlotPoint> points, std::string_view colour, Stroke stroke,
                 std::string name) {
  canvas_.stroke(path_through(points), colour, 1.2, stroke);
  if (!name.empty()) labels_.push_back({points.back(), colour, std::nullopt, std::move(name)});
}

void Plot::shade_from(double x, std::string_view words) {
  canvas_.rectangle(x_of(x), kTop, kRight, kBottom, kGrey, 0.12);
  canvas_.text(kRight, kBottom + 40, words, Canvas::kEnd, kGrey);
}

// Each label is level with the end of its curve, or as near as the others leave room for.
std::string Plot::svg() const {
  std::vector<Label> labels = labels_;
  std::ranges::stable_sort(labels, std::greater(), [](const Label& label) { return label.end.y; });
  const auto height_of = [](const Label& label) { return label.note.empty() ? 20 : 38; };
  std::vector<double> lowest(labels.size());
  double room = kBottom + kLegendStep;
  for (std::size_t i = labels.size(); i-- > 0;) lowest[i] = room -= height_of(labels[i]);

  Canvas canvas = canvas_;
  double free = kTop;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    const auto& [end, colour, marker, name, note] = labels[i];
    const double y = std::max(free, std::min(y_of(end.y), lowest[i]));
    canvas.stroke(
        fmt::format("M{:.1f} {:.1f}H{}L{} {:.1f}", x_of(end.x) + 8, y_of(end.y), kRight, kRight + 30, y),
        "#b4bcc8", 0.7);
    if (marker) canvas.marker(kRight + 40, y, *marker);
    canvas.text(kRight + 50, y + 4, name, Canvas::kStart, colour);
    if (!note.empty()) canvas.text(kRight + 50, y + 22, note, Canvas::kStart, kGrey);
    free = y + height_of(labels[i]);
  }
  return canvas.svg();
}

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
