#pragma once

#include <span>
#include <string>

#include "io/report/data/json.h"

namespace platemaze::internal {

// A column of a CSV report. It shows a field of the JSON report, and is empty where that is null or missing.
struct Column {
  // Text is quoted, as it may be anyone's. A keyword is one of our own, such as a verdict, and is not.
  enum Kind { kAny, kKeyword };

  std::string name;
  std::string field;  // a JSON pointer, unless the field has the column's name
  Kind kind = kAny;
};

// The header, and a line for each object in the array. That of an interrupted run has a last column to say
// so.
std::string csv_of(std::span<const Column> columns, const Json& rows, bool interrupted = false);

}  // namespace platemaze::internal
