#pragma once

#include <functional>

#include "engine/parallel/thread_pool.h"
#include "io/check/testing/test_stream.h"
#include "io/runner/judging.h"

namespace platemaze::internal {

// The seconds a puzzle that are assumed of a solver whose pace is not yet known.
constexpr double kFastPace = 2e-6;

// A hang shows at once, so runs that only look for its place wait no longer than this.
constexpr double kBriefWait = 0.3;

struct StreamRun {
  // The limit of CPU time is `seconds`, or else some times what the solver's pace predicts and some to spare,
  // or else the limit for one puzzle for each. The limit on sleeping at a stretch also goes by the pace.
  std::optional<double> seconds;
  std::optional<double> pace;  // seconds a puzzle
  std::optional<double> spare_seconds;
  std::optional<double> spare_seconds_asleep;
  bool alone = false;
  bool to_the_end = false;   // and not just to the first wrong answer, so that any worse verdict is seen
  IsCancelled is_cancelled;  // the result means nothing if this came true
  std::function<void(std::span<const Puzzle>, std::span<const Answer>)> on_fed;
  ThreadPool* pool = nullptr;  // that prepares the puzzles
};

// Gives puzzles to a solver, in one process, and judges what it does. Any thread may call it. It throws as
// judge_with_retries does.
struct Judge {
  const Solver& solver;
  Batching batching;
  int repeat = 1;  // a run that passes is made so many times
  // If there is one, it judges how each run ended, and the answers do not matter.
  std::function<RunResult(const ProcessResult&, Limits)> sanitizer;

  // The result means nothing if `is_cancelled` came true. `seconds` replaces the usual limit.
  [[nodiscard]] RunResult run(std::span<const Puzzle> puzzles, const IsCancelled& is_cancelled = {},
                              std::optional<double> seconds = std::nullopt) const;

  // The puzzles are made and solved as they are fed.
  [[nodiscard]] RunResult run(const TestStream& stream, const StreamRun& how) const;
};

// Makes attempts until one hits. Some have the machine to themselves, and the others share it, since a race
// may need either.
void try_idle_and_busy(std::uint64_t count, int threads,
                       FunctionRef<bool(bool alone, const IsCancelled& is_cancelled)> attempt);

}  // namespace platemaze::internal
