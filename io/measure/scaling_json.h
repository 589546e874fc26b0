#pragma once

#include "io/measure/scaling.h"
#include "io/report/data/stored_report.h"

// The JSON that the reports of `scale` and `bench` share.
namespace platemaze::internal {

void to_json(Json& json, Interval interval);

// The fields that every report of a measurement starts with.
Json report_head(std::string_view kind, const Machine& machine);

// A stored report of `bench` has the same fields for each of its workloads. With only one, they are the
// report's own.
std::vector<const Json*> workloads_in(const Json& report);

// A series is a list of its rows.
void to_json(Json& json, const ScaleSeries& series);

// A stored row gives only what is needed to compare and plot it. Throws BadInput.
void from_json(const Json& json, ScaleRow& row);

}  // namespace platemaze::internal
