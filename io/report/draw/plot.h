#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/core/range.h"
#include "io/report/draw/canvas.h"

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

  // How far along the axis a value lies, from 0 to 1.
  [[nodiscard]] double share_of(double value) const;
};

// A value, and the interval that is drawn around it.
struct PlotPoint {
  double x;
  double y;
  double low = y;
  double high = y;
  bool is_hollow = false;  // drawn in outline, to set it apart
};

// A chart with two axes. It has either a legend, or labels at the ends of its curves.
class Plot {
 public:
  Plot(std::string_view title, std::string_view subtitle, PlotAxis x, PlotAxis y);

  // It has a dot and an interval at each point, and is dotted next to a hollow one.
  void line(std::span<const PlotPoint> points, std::string_view colour);
  void bar(PlotPoint point, double width, std::string_view colour);
  void legend(std::string_view words, std::string_view colour);
  // A line under the last legend.
  void note(std::string_view words);

  // It has the colour and the markers of its number, and is labelled with its name over the note.
  void curve(std::span<const PlotPoint> points, std::size_t number, std::string name, std::string note);
  // A thin line to compare curves with. It is labelled if it has a name.
  void guide(std::span<const PlotPoint> points, std::string_view colour, Stroke stroke,
             std::string name = "");
  // Greys the plot from there to its right edge. Call this before drawing on it.
  void shade_from(double x, std::string_view words);

  [[nodiscard]] std::string svg() const;

 private:
  struct Label {
    PlotPoint end;
    std::string_view colour;
    std::optional<std::size_t> marker;
    std::string name;
    std::string note;
  };

  [[nodiscard]] double x_of(double value) const;
  [[nodiscard]] double y_of(double value) const;
  [[nodiscard]] std::string path_through(std::span<const PlotPoint> points) const;
  void interval(PlotPoint point, std::string_view colour);

  PlotAxis x_;
  PlotAxis y_;
  Canvas canvas_;
  int legends_ = 0;
  std::vector<Label> labels_;
};

// Named rows of horizontal bars, which start from zero on one linear axis.
struct BarChart {
  struct Segment {
    double length;
    std::string_view colour;
  };

  struct Row {
    std::string group;  // a heading over the neighbouring rows that share it, or empty
    std::string name;
    std::vector<Segment> segments;  // stacked from the left
    std::string label;              // after the bar
    Range<double> interval{};       // drawn unless it is empty
  };

  struct Key {
    std::string_view words;
    std::string_view colour;
  };

  std::string title;
  std::string subtitle;
  PlotAxis axis;
  std::vector<Row> rows;
  std::vector<Key> keys;

  [[nodiscard]] std::string svg() const;
};

}  // namespace platemaze::internal
