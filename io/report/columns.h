#pragma once

#include <span>
#include <string>
#include <string_view>

#include "io/report/stored_report.h"

namespace platemaze::internal {

// A column of a CSV report. It shows a field of the JSON report, and is empty where that is null or missing.
struct Column {
  std::string_view name;
  // As fmt has it. With none, the value may be anyone's text, and is quoted unless it is a whole number.
  std::string_view format;
  // A JSON pointer, unless the field has the column's name.
  std::string_view field;
};

// The header, and a line for each object in the array. That of an interrupted run has a last column to say
// so.
std::string csv_of(std::span<const Column> columns, const Json& rows, bool interrupted = false);

}  // namespace platemaze::internal
