#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/core/function_ref.h"
#include "engine/core/puzzle.h"
#include "engine/parallel/find_first.h"

namespace platemaze::internal {

enum class Outcome {
  kNotRun,
  kRight,
  kMissed,     // it gave no path, or a longer one than the best
  kTooShort,   // it gave less than the answer, or a path where there is none
  kMalformed,  // no path could have the length that it gave
  kCrashed,
  kTimedOut,
  kFailedOtherwise,  // than the crash that is being studied
};

// What a solver did with one puzzle.
struct Reply {
  std::optional<Outcome> unfinished;  // kCrashed, kTimedOut or kFailedOtherwise, unless it finished
  std::string output;                 // fit to be shown
  std::optional<Answer> number;       // if the output is just that
  double seconds = 0;

  static Reply of(Answer number) { return {.output = std::to_string(number), .number = number}; }
};

// The solver under study. Several threads may call it at once.
using SolverFunction = std::function<Reply(const Puzzle& puzzle, const IsCancelled& is_cancelled)>;

struct Trial {
  Puzzle puzzle;
  Answer answer = kNoPath;
  Reply reply;
  Outcome outcome = Outcome::kNotRun;

  [[nodiscard]] bool is_right() const { return outcome == Outcome::kRight; }
  [[nodiscard]] bool is_missed() const { return outcome == Outcome::kMissed; }
  [[nodiscard]] bool is_too_short() const { return outcome == Outcome::kTooShort; }
  [[nodiscard]] bool is_wrong() const { return is_answered() && !is_right(); }
  [[nodiscard]] bool is_answered() const { return outcome != Outcome::kNotRun && !reply.unfinished; }
};

using TrialTest = FunctionRef<bool(const Trial&)>;

// The CPU time that a solver may use. A slow one may go on to `most_seconds`, until it has had `fewest_runs`.
struct TimeBudget {
  double seconds = 8;
  std::uint64_t fewest_runs = 100;
  double most_seconds = 90;
};

// Runs puzzles on a solver within a budget, and never the same one twice. What it learns does not depend on
// the number of threads, unless time runs out.
class TrialRunner {
 public:
  TrialRunner(SolverFunction solver_function, int threads, TimeBudget time)
      : solver_function_(std::move(solver_function)), threads_(threads), time_(time) {}

  [[nodiscard]] Trial judged(const Puzzle& puzzle, Reply reply) const;
  void record(const Puzzle& puzzle, Reply reply);

  // From now on this output counts as a claim that there is no path.
  void read_as_no_path(const std::string& output);

  // Runs puzzles up to the first whose trial passes the test, and gives its index. The budget may end it
  // early.
  std::optional<std::size_t> find(std::span<const Puzzle> puzzles, TrialTest test);
  void run_all(std::span<const Puzzle> puzzles);
  const Trial& run(const Puzzle& puzzle);

  // Its outcome is kNotRun if there was none.
  [[nodiscard]] const Trial& trial_of(const Puzzle& puzzle) const;
  // The trials are in the order in which they were run.
  [[nodiscard]] const std::vector<const Trial*>& trials() const { return in_order_; }

  // Does some work with a budget of runs, and takes those that it uses from the budget. Returns whether every
  // run that it asked for was made.
  bool spend(std::uint64_t& runs, FunctionRef<void()> work);

  [[nodiscard]] bool is_out_of_time() const { return !has_time(seconds_, runs_); }

 private:
  [[nodiscard]] bool has_time(double seconds, std::uint64_t runs) const;
  [[nodiscard]] bool would_time_out(const Puzzle& puzzle) const;

  SolverFunction solver_function_;
  int threads_;
  TimeBudget time_;
  std::map<Puzzle, Trial> trials_;
  std::vector<const Trial*> in_order_;
  std::optional<std::string> no_path_output_;
  std::vector<int> timeouts_;  // the open cells of each, fewest first
  double seconds_ = 0;
  std::uint64_t runs_ = 0;
  std::uint64_t runs_left_ = 0;
  bool skipped_a_run_ = false;
};

}  // namespace platemaze::internal
