#include "io/report/draw/plot.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "io/base/text/escaping.h"

namespace platemaze::internal {
namespace {

constexpr double kLeft = 76;
constexpr double kRight = 560;
constexpr double kTop = 64;
constexpr double kBottom = 400;
constexpr double kWidth = 820;
constexpr double kLegendLeft = 580;
constexpr double kLegendStep = 19;
constexpr std::string_view kInk = "#1c2430";

std::string label(double x, double y, std::string_view anchor, std::string_view words,
                  std::string_view colour = kInk) {
  return fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" text-anchor=\"{}\" fill=\"{}\">{}</text>\n", x, y,
                     anchor, colour, as_markup(words));
}

std::string stroked(std::string_view path, std::string_view colour, double width,
                    Stroke stroke = Stroke::kSolid) {
  constexpr std::array kDashes = {"none", "7 4", "2 3"};
  return fmt::format(
      "<path d=\"{}\" fill=\"none\" stroke=\"{}\" stroke-width=\"{}\" stroke-dasharray=\"{}\"/>\n", path,
      colour, width, kDashes[static_cast<int>(stroke)]);
}

std::string rectangle(double left, double top, double right, double bottom, std::string_view colour,
                      double opacity) {
  return fmt::format(
      "<rect x=\"{:.1f}\" y=\"{:.1f}\" width=\"{:.1f}\" height=\"{:.1f}\" fill=\"{}\" opacity=\"{}\"/>\n",
      left, top, right - left, bottom - top, colour, opacity);
}

double share_of(const PlotAxis& axis, double value) {
  value = std::clamp(value, axis.low, axis.high);
  return axis.is_logarithmic ? std::log(value / axis.low) / std::log(axis.high / axis.low)
                             : (value - axis.low) / (axis.high - axis.low);
}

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

std::string_view colour_number(std::size_t number) {
  constexpr std::array<std::string_view, 10> kColours = {"#0b62b4", "#c8460a", "#00795a", "#8a3fb5",
                                                         "#a37b00", "#d1307e", "#1295b5", "#6b4423",
                                                         "#5a9216", "#30336b"};
  return kColours[number % kColours.size()];
}

Plot::Plot(std::string_view title, std::string_view subtitle, PlotAxis x, PlotAxis y)
    : x_(std::move(x)), y_(std::move(y)), width_(kWidth) {
  text_from(kLeft, 24, title, kInk);
  text_from(kLeft, 43, subtitle, kGrey);
  body_ += label((kLeft + kRight) / 2, kBottom + 40, "middle", x_.title) + "<g transform=\"rotate(-90)\">" +
           label(-(kTop + kBottom) / 2, 18, "middle", y_.title) + "</g>\n";
  for (const auto& [value, words] : y_.ticks) {
    body_ += stroked(fmt::format("M{} {:.1f}H{}", kLeft, y_of(value), kRight), "#dde1e7", 1) +
             label(kLeft - 8, y_of(value) + 4, "end", words);
  }
  for (const auto& [value, words] : x_.ticks) {
    body_ += stroked(fmt::format("M{:.1f} {}v5", x_of(value), kBottom), kGrey, 1) +
             label(x_of(value), kBottom + 20, "middle", words);
  }
  body_ += stroked(fmt::format("M{} {}H{}", kLeft, kBottom, kRight), kGrey, 1);
}

double Plot::x_of(double value) const { return kLeft + (kRight - kLeft) * share_of(x_, value); }
double Plot::y_of(double value) const { return kBottom - (kBottom - kTop) * share_of(y_, value); }

void Plot::interval(PlotPoint point, std::string_view colour) {
  if (point.low == point.high) return;
  body_ += stroked(fmt::format("M{:.1f} {:.1f}h8m-4 0V{:.1f}m-4 0h8", x_of(point.x) - 4, y_of(point.low),
                               y_of(point.high)),
                   colour, 1);
}

void Plot::line(std::span<const PlotPoint> points, std::string_view colour, Stroke stroke) {
  std::string path;
  std::string dotted;
  std::string dots;
  std::string last;
  for (const PlotPoint* before = nullptr; const PlotPoint& point : points) {
    const std::string here = fmt::format("{:.1f} {:.1f}", x_of(point.x), y_of(point.y));
    const bool is_dotted = before != nullptr && (before->is_hollow || point.is_hollow);
    path += (before == nullptr || is_dotted ? 'M' : 'L') + here;
    if (is_dotted) dotted += fmt::format("M{}L{}", last, here);
    before = &point;
    last = here;
    if (stroke != Stroke::kSolid) continue;
    interval(point, colour);
    dots += fmt::format("<circle cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"2.5\" fill=\"{}\" stroke=\"{}\"/>\n",
                        x_of(point.x), y_of(point.y), point.is_hollow ? "#fff" : colour, colour);
  }
  if (points.size() > 1) body_ += stroked(path, colour, 1.6, stroke);
  if (!dotted.empty()) body_ += stroked(dotted, colour, 1, Stroke::kDotted);
  body_ += dots;
}

void Plot::bar(PlotPoint point, double width, std::string_view colour) {
  const double left = x_of(point.x - width / 2);
  const double right = x_of(point.x + width / 2);
  body_ +=
      point.is_hollow
          ? stroked(fmt::format("M{:.1f} {}V{:.1f}H{:.1f}V{}", left, kBottom, y_of(point.y), right, kBottom),
                    colour, 1)
          : rectangle(left, y_of(point.y), right, kBottom, colour, 0.75);
  interval(point, kInk);
}

void Plot::shade_from(double x, std::string_view words) {
  body_ += rectangle(x_of(x), kTop, kRight, kBottom, kGrey, 0.12) +
           label(kRight - 6, kBottom - 8, "end", words, kGrey);
}

void Plot::legend(std::string_view words, std::string_view colour, Stroke stroke) {
  const double y = kTop + kLegendStep * legends_++;
  body_ += stroked(fmt::format("M{} {}h22", kLegendLeft, y), colour, 2.5, stroke);
  text_from(kLegendLeft + 30, y + 4, words, kInk);
}

void Plot::note(std::string_view words) {
  text_from(kLegendLeft + 30, kTop + kLegendStep * legends_++ + 1, words, kGrey);
}

void Plot::text_from(double x, double y, std::string_view words, std::string_view colour) {
  constexpr double kWidthOfAByte = 7.5;
  width_ = std::max(width_, std::ceil(x + kWidthOfAByte * static_cast<double>(words.size())));
  body_ += label(x, y, "start", words, colour);
}

std::string Plot::svg() const {
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {1}" width="{0}" height="{1}" font-family="system-ui,sans-serif" font-size="13">)"
      "\n{2}{3}</svg>\n",
      width_, std::max(kBottom + 54, kTop + kLegendStep * legends_),
      "<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n", body_);
}

}  // namespace platemaze::internal
