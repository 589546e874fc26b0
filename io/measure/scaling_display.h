#pragma once

#include "io/measure/scaling.h"
#include "io/measure/study.h"

namespace platemaze::internal {

// A series as people see it. The texts are printable.
struct ShownSeries {
  const ScaleSeries* series;
  std::string name;
  std::vector<std::string> notes;        // what sets it apart from the others
  const ScaleSeries* earlier = nullptr;  // to compare it with

  // They follow a space, or are empty.
  [[nodiscard]] std::string notes_in_brackets() const;
};

struct ScalingView {
  std::vector<ShownSeries> curves;
  std::string subtitle;
  std::optional<int> cores;  // if all had the same number
  bool is_weak = false;
};

// A study with only the machine and the command in it.
SpeedStudy study_on(const Machine& machine, std::string title, const std::string& command, bool interrupted);
// The machine in a few words, for a figure.
std::string subtitle_for(const Machine& machine, bool interrupted);

// Adds a table for each curve, the findings, each warning once, and the figures.
void add_scaling(SpeedStudy& study, const ScalingView& view);

std::string percent_text(double share, int decimals = 0);
// Outside the tables, a loss below zero counts as none.
std::string loss_text(double share);

}  // namespace platemaze::internal
