#pragma once

#include <functional>

#include "io/measure/bench/bench_report.h"

namespace platemaze::internal {

struct BenchPlan {
  // The first so many puzzles of the set, or all if it has fewer.
  std::function<std::vector<Puzzle>(std::size_t count)> puzzles;
  std::optional<std::size_t> count;  // chosen to suit the slowest solver unless given
  std::size_t runs = 8;
  std::vector<int> thread_counts;  // to measure scaling on, if any
  RunOptions run;
};

// Compiles and times the solvers, and fills in the report, which has its setting but for the puzzles. Ctrl-C
// keeps the rounds that are finished. Throws BadInput if a stored baseline had other puzzles.
void run_bench_rounds(const std::vector<Submission>& submissions, const BenchPlan& plan, BenchReport& report);

}  // namespace platemaze::internal
