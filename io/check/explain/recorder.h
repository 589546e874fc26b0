#pragma once

#include <functional>
#include <map>
#include <mutex>

#include "io/check/experiments/trial_runner.h"
#include "io/runner/judging.h"

namespace platemaze::internal {

// Adapts a solver to a TrialRunner, and keeps what that has no use for: each run's verdict, errors and
// detail.
class Recorder {
 public:
  using Run = std::function<RunResult(const Puzzle& puzzle, const IsCancelled& is_cancelled)>;

  // A TrialRunner knows one kind of crash, which is that of the first failure. A run that ends otherwise says
  // nothing.
  Recorder(Run run, RunResult first) : run_(std::move(run)), first_(std::move(first)) {}

  Reply keep(const Puzzle& puzzle, const RunResult& run);
  SolverFunction solver_function();

  // These must not be called while trials are running.
  [[nodiscard]] const RunResult& run_of(const Puzzle& puzzle) const { return runs_.at(puzzle); }
  [[nodiscard]] bool always_ignored_input() const;

 private:
  Run run_;
  RunResult first_;
  std::mutex mutex_;
  std::map<Puzzle, RunResult> runs_;
};

}  // namespace platemaze::internal
