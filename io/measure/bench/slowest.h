#pragma once

#include "io/measure/bench/sizing.h"

namespace platemaze::internal {

// Adds the puzzles of the report's workloads on which the last entry is slowest, or slowest beside the first.
// It adds none if either fails in any way but by running out of time.
void find_slowest(std::span<const SolverEntry> entries, const BenchPlan& plan, const Placement& placement,
                  BenchReport& report);

}  // namespace platemaze::internal
