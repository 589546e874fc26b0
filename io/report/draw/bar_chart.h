#pragma once

#include "engine/core/range.h"
#include "io/report/draw/plot.h"

namespace platemaze::internal {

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
