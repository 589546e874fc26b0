#pragma once

#include <nlohmann/json.hpp>

#include "io/check/report/stored_report.h"
#include "io/measure/scaling.h"
#include "io/measure/statistics.h"
#include "io/text/escaping.h"
#include "io/text/numbers.h"

namespace platemaze::internal {

inline Json json_of(Interval interval) { return {interval.low, interval.high}; }

// The fields that every report of a measurement starts with.
Json report_head(std::string_view kind, const Machine& machine);

Json json_of(const ScaleSeries& series, const ScaleRow& row);

// The library would quietly convert a negative number or a fraction.
inline std::uint64_t count_in(const Json& object, const char* key) {
  if (!object.at(key).is_number_unsigned())
    throw BadInput(std::string(key) + " is not a whole number from 0 up");
  return object.at(key).get<std::uint64_t>();
}

}  // namespace platemaze::internal
