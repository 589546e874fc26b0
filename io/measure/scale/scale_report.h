#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "engine/parallel/timeline.h"
#include "io/measure/scaling.h"
#include "io/measure/study.h"

namespace platemaze::internal {

struct Projection {
  int cores;
  double speedup;
};

// Speed-ups for twice and four times the most threads that had a core each, or else why there are none.
// The model is Amdahl's law plus the measured cost of handing out the work, which is taken to grow in step
// with the threads. It must first predict the series' own rows.
std::variant<std::vector<Projection>, std::string> project(const ScaleSeries& series);

// What is wanted from an earlier report. Its rows have only their threads, puzzles, median and speed-up.
struct ScaleBaseline {
  std::string cpu;  // these two are printable
  std::string kernel;
  bool is_weak = false;
  std::vector<ScaleSeries> series;
};

struct ScaleReport {
  Machine machine;
  std::string command;  // printable
  std::string_view kernel;
  int runs = 0;
  bool is_weak = false;
  bool interrupted = false;
  std::vector<ScaleSeries> series;
  std::vector<std::vector<Timeline>> timelines;  // for each series and row, if a trace is wanted
  std::optional<ScaleBaseline> baseline;
};

SpeedStudy study_of(const ScaleReport& report);
std::string to_json(const ScaleReport& report);
std::string to_csv(const ScaleReport& report);
// The trace is in Chrome's Trace Event format.
std::string to_trace(const ScaleReport& report);

// Throws BadInput.
ScaleBaseline scale_baseline_from_json(std::string_view text);

}  // namespace platemaze::internal
