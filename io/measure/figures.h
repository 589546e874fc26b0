#pragma once

#include <span>

#include "io/measure/scaling_display.h"

namespace platemaze::internal {

struct TimeBar {
  std::string group;  // a workload, or empty
  std::string name;
  std::size_t colour;               // its number
  std::optional<Estimate> seconds;  // for one puzzle, if it was timed
  std::string note;
};

// It is cut short if it would crowd out the figure.
std::string figure_name(std::string_view name);

Figure times_figure(std::span<const TimeBar> bars, const std::string& subtitle);
Figure speedup_figure(const ScalingView& view);
// There is none unless some row knows where its time was lost.
std::optional<Figure> lost_time_figure(const ScalingView& view);

}  // namespace platemaze::internal
