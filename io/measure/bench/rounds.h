#pragma once

#include <functional>

#include "io/measure/bench/bench_report.h"

namespace platemaze::internal {

struct PuzzleSource {
  // The first so many puzzles of the set, or all if it has fewer.
  std::function<std::vector<Puzzle>(std::size_t count)> puzzles;
  std::optional<std::size_t> count;  // chosen to suit the slowest solver unless given
};

// Which solvers may get symmetric copies of the puzzles, so as not to be timed on their start-up.
enum class Copying {
  kNone,      // the number of puzzles to a process is fixed
  kFastOnes,  // those that are much faster than the slowest
  kAny,
};

struct BenchPlan {
  std::vector<PuzzleSource> sources;  // one for each workload
  Copying copying = Copying::kNone;
  std::size_t runs = 8;
  std::vector<int> thread_counts;  // to measure scaling on, if any
  std::size_t slowest = 0;         // how many such puzzles to find
  RunOptions run;
};

// Compiles and times the solvers, and fills in the report, which has each workload's setting but for the
// puzzles. Ctrl-C keeps the rounds that are finished. Throws BadInput if a stored baseline had other puzzles.
void run_bench(const std::vector<Submission>& submissions, const BenchPlan& plan, BenchReport& report);

}  // namespace platemaze::internal
