#pragma once

#include <string>
#include <variant>
#include <vector>

#include "io/measure/scaling.h"

namespace platemaze::internal {

struct Projection {
  int cores;
  double speedup;
};

// Speed-ups for twice and four times the most threads that had a core each, or else why there are none.
// The model is Amdahl's law plus the measured cost of handing out the work, which is taken to grow in step
// with the threads. It must first predict the series' own rows.
std::variant<std::vector<Projection>, std::string> project(const ScaleSeries& series);

}  // namespace platemaze::internal
