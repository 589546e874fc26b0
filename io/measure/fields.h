#pragma once

#include <nlohmann/json.hpp>

#include "io/measure/scaling.h"
#include "io/report/statistics.h"
#include "io/report/stored_report.h"
#include "io/text/escaping.h"
#include "io/text/numbers.h"

namespace platemaze::internal {

inline Json json_of(Interval interval) { return {interval.low, interval.high}; }

// The fields that every report of a measurement starts with.
Json report_head(std::string_view kind, const Machine& machine);

Json json_of(const ScaleSeries& series, const ScaleRow& row);
// It has its summary, and no samples.  Throws BadInput.
ScaleRow row_from(const Json& json);
// The head gives the columns that all rows share.
std::string csv_of_rows(Json rows, const Json& head);

}  // namespace platemaze::internal
