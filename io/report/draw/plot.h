#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace platemaze::internal {

struct PlotAxis {
  struct Tick {
    double value;
    std::string label;
  };

  std::string title;
  double low = 0;
  double high = 1;
  std::vector<Tick> ticks;
  bool is_logarithmic = false;

  // The ticks are at round numbers, no closer than `finest`.
  static PlotAxis linear(std::string title, double low, double high, double finest = 0);
  // The axis is widened to powers of ten.
  static PlotAxis logarithmic(std::string title, double low, double high);
};

// A value, and the interval that is drawn around it.
struct PlotPoint {
  double x;
  double y;
  double low = y;
  double high = y;
  bool is_hollow = false;  // drawn in outline, to set it apart
};

enum class Stroke { kSolid, kDashed, kDotted };

constexpr std::string_view kGrey = "#6b788a";
// Colours that are easy to tell apart, which repeat after ten.
std::string_view colour_number(std::size_t number);

// A chart as a stand-alone SVG picture. All text is escaped.
class Plot {
 public:
  Plot(std::string_view title, std::string_view subtitle, PlotAxis x, PlotAxis y);

  // Only a solid line has a dot and an interval at each point. It is dotted next to a hollow one.
  void line(std::span<const PlotPoint> points, std::string_view colour, Stroke stroke = Stroke::kSolid);
  void bar(PlotPoint point, double width, std::string_view colour);
  // Greys the plot from there to its right edge. Call this before drawing on it.
  void shade_from(double x, std::string_view words);
  void legend(std::string_view words, std::string_view colour, Stroke stroke = Stroke::kSolid);
  // A line under the last legend.
  void note(std::string_view words);

  [[nodiscard]] std::string svg() const;

 private:
  [[nodiscard]] double x_of(double value) const;
  [[nodiscard]] double y_of(double value) const;
  void interval(PlotPoint point, std::string_view colour);
  // The picture grows to fit it.
  void text_from(double x, double y, std::string_view words, std::string_view colour);

  PlotAxis x_;
  PlotAxis y_;
  std::string body_;
  int legends_ = 0;
  double width_;
};

}  // namespace platemaze::internal
