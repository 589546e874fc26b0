#pragma once

#include <filesystem>

#include "io/check/report/check_report.h"

namespace platemaze::internal {

// Writes a page for each person. Those of an interrupted run replace no earlier ones.
void write_feedback(const Report& report, const std::filesystem::path& folder);

}  // namespace platemaze::internal
