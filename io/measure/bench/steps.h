#pragma once

#include <memory>

#include "io/measure/bench/rounds.h"

// The steps of `run_bench` before and after its rounds.
namespace platemaze::internal {

// A solver on one workload.
struct SolverEntry {
  const Solver* solver;  // null only if it has failed
  BenchResult* result;
  std::shared_ptr<const BenchInput> input;
};

// The time of one process on the easiest input, if it takes any of those.
std::optional<double> time_startup(const Solver& solver, Batching batching, const Placement& placement);

// Gives each entry its input for one of the report's workloads, and notes the puzzles in that one's setting.
// This is also the warm-up. Throws BadInput if a stored baseline had other puzzles.
void choose_inputs(std::span<SolverEntry> entries, const BenchPlan& plan, const Placement& placement,
                   BenchReport& report, std::size_t workload);

// Adds the puzzles of the report's workloads on which the last entry is slowest, or slowest beside the first.
// It adds none if either fails in any way but by running out of time.
void find_slowest(std::span<const SolverEntry> entries, const BenchPlan& plan, const Placement& placement,
                  BenchReport& report);

}  // namespace platemaze::internal
