#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <mutex>

#include "engine/search/solve.h"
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

  Reply keep(const Puzzle& puzzle, const RunResult& run) {
    Reply reply = run.verdict == Verdict::kAC ? Reply::of(solve(puzzle))
                                              : Reply{.output = run.output, .number = run.printed};
    if (run.verdict == Verdict::kTLE || (first_.verdict == Verdict::kWA && !finished_normally(run.verdict))) {
      reply.unfinished = Outcome::kTimedOut;
    } else if (!finished_normally(run.verdict)) {
      reply.unfinished = run.fails_like(first_) ? Outcome::kCrashed : Outcome::kFailedOtherwise;
    }
    reply.seconds = run.seconds;
    const std::scoped_lock lock(mutex_);
    runs_[puzzle] = run;
    return reply;
  }

  SolverFunction solver_function() {
    return [this](const Puzzle& puzzle, const IsCancelled& is_cancelled) {
      const RunResult run = run_(puzzle, is_cancelled);
      return is_cancelled() ? Reply{.seconds = run.seconds} : keep(puzzle, run);
    };
  }

  // These must not be called while trials are running.
  [[nodiscard]] const RunResult& run_of(const Puzzle& puzzle) const { return runs_.at(puzzle); }
  [[nodiscard]] bool always_ignored_input() const {
    return std::ranges::all_of(runs_, [](const auto& each) { return each.second.ignored_input; });
  }

 private:
  Run run_;
  RunResult first_;
  std::mutex mutex_;
  std::map<Puzzle, RunResult> runs_;
};

}  // namespace platemaze::internal
