#pragma once

#include "io/measure/bench/bench_report.h"
#include "io/measure/bench/plan.h"

namespace platemaze::internal {

// Compiles and times the solvers, and fills in the report, which has each workload's setting but for the
// puzzles. Ctrl-C keeps the rounds that are finished. Throws BadInput if a stored baseline had other puzzles.
void run_bench(const std::vector<Submission>& submissions, const BenchPlan& plan, BenchReport& report);

}  // namespace platemaze::internal
