#pragma once

#include <span>
#include <string>
#include <vector>

#include "io/measure/scaling.h"
#include "io/measure/study.h"

// Stored reports of `scale` and `bench`, put side by side.
namespace platemaze::internal {

// One job's or solver's scaling, and how it was measured. The texts are printable.
struct Curve {
  ScaleSeries series;
  std::string report;  // the file's name
  std::string cpu;
  int usable_cores = 1;
  std::string date;
  std::string version;
  std::string kernel;  // empty for `bench`
  std::string pinning;
  bool is_weak = false;
  bool is_batch = true;
};

// Throws BadInput, also if the report has none. `left_out` gets a message for each solver without one.
std::vector<Curve> curves_from_json(std::string_view text, const std::string& report,
                                    std::vector<std::string>& left_out);

SpeedStudy study_of(std::span<const Curve> curves);
std::string to_csv(std::span<const Curve> curves);

}  // namespace platemaze::internal
