#include "io/check/explain/recorder.h"

#include <algorithm>

#include "engine/search/solve.h"

namespace platemaze::internal {

Reply Recorder::keep(const Puzzle& puzzle, const RunResult& run) {
  Reply reply = run.verdict == Verdict::kAC ? Reply::of(solve(puzzle))
                                            : Reply{.output = run.output, .number = run.printed};
  if (run.verdict == Verdict::kTLE || (first_.verdict == Verdict::kWA && !finished_normally(run.verdict))) {
    reply.ending = Reply::kTimedOut;
  } else if (!finished_normally(run.verdict)) {
    reply.ending = run.fails_like(first_) ? Reply::kCrashed : Reply::kFailedOtherwise;
  }
  reply.seconds = run.seconds;
  const std::scoped_lock lock(mutex_);
  runs_[puzzle] = run;
  return reply;
}

SolverFunction Recorder::solver_function() {
  return [this](const Puzzle& puzzle, const IsCancelled& is_cancelled) {
    const RunResult run = run_(puzzle, is_cancelled);
    return is_cancelled() ? Reply{.seconds = run.seconds} : keep(puzzle, run);
  };
}

bool Recorder::always_ignored_input() const {
  return std::ranges::all_of(runs_, [](const auto& each) { return each.second.ignored_input; });
}

}  // namespace platemaze::internal
