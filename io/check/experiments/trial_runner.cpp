#include "io/check/experiments/trial_runner.h"

#include <algorithm>
#include <mutex>
#include <set>

#include "engine/search/solve.h"

namespace platemaze::internal {

Trial TrialRunner::judged(const Puzzle& puzzle, Reply reply) const {
  const Answer answer = solve(puzzle);
  const auto outcome = [&] {
    if (reply.unfinished) return *reply.unfinished;
    if (reply.number == answer) return Outcome::kRight;
    if (reply.number == kNoPath || reply.output == no_path_output_)
      return answer == kNoPath ? Outcome::kMalformed : Outcome::kMissed;
    if (!reply.number || *reply.number < 0 || *reply.number > kLongestPath) return Outcome::kMalformed;
    if (answer == kNoPath || *reply.number < answer) return Outcome::kTooShort;
    return *reply.number < puzzle.open_cells() ? Outcome::kMissed : Outcome::kMalformed;
  }();
  return {puzzle, answer, std::move(reply), outcome};
}

void TrialRunner::record(const Puzzle& puzzle, Reply reply) {
  const auto [place, is_new] = trials_.emplace(puzzle, judged(puzzle, std::move(reply)));
  if (!is_new) return;
  in_order_.push_back(&place->second);
  if (place->second.outcome == Outcome::kTimedOut)
    timeouts_.insert(std::ranges::upper_bound(timeouts_, puzzle.open_cells()), puzzle.open_cells());
}

void TrialRunner::read_as_no_path(const std::string& output) {
  no_path_output_ = output;
  for (auto& [puzzle, trial] : trials_) trial = judged(puzzle, trial.reply);
}

bool TrialRunner::has_time(double seconds, std::uint64_t runs) const {
  return seconds < (runs < time_.fewest_runs ? time_.most_seconds : time_.seconds);
}

// A timeout is the most costly run and says least. After two, puzzles that are as open as both are left
// alone.
bool TrialRunner::would_time_out(const Puzzle& puzzle) const {
  return timeouts_.size() >= 2 && puzzle.open_cells() >= timeouts_[1];
}

std::optional<std::size_t> TrialRunner::find(std::span<const Puzzle> puzzles, TrialTest test) {
  // The new puzzles before the first that is already known to pass the test.
  std::vector<std::size_t> fresh;
  std::set<Puzzle> seen;
  std::optional<std::size_t> found;
  for (std::size_t i = 0; i < puzzles.size() && !found; ++i) {
    if (const Trial& known = trial_of(puzzles[i]); known.outcome != Outcome::kNotRun) {
      if (test(known)) found = i;
    } else if (seen.insert(puzzles[i]).second) {
      fresh.push_back(i);
    }
  }
  std::vector<std::optional<Reply>> replies(fresh.size());
  std::mutex mutex;
  std::size_t timeouts = 0;
  const auto attempt = [&](std::uint64_t i, const IsCancelled& is_cancelled) {
    const Puzzle& puzzle = puzzles[fresh[i]];
    if (const std::scoped_lock lock(mutex);
        !has_time(seconds_, runs_ + i) || would_time_out(puzzle) || timeouts >= 2)
      return false;
    const Reply& reply = replies[i].emplace(solver_function_(puzzle, is_cancelled));
    const std::scoped_lock lock(mutex);
    seconds_ += reply.seconds;
    if (is_cancelled()) return false;
    timeouts += reply.unfinished == Outcome::kTimedOut ? 1 : 0;
    return test(judged(puzzle, reply));
  };
  const auto hit = find_first(std::min<std::uint64_t>(fresh.size(), runs_left_), threads_, attempt);
  for (std::size_t i = 0; i < (hit ? *hit + 1 : fresh.size()); ++i) {
    skipped_a_run_ = skipped_a_run_ || !replies[i];
    if (!replies[i]) continue;
    record(puzzles[fresh[i]], std::move(*replies[i]));
    ++runs_;
    --runs_left_;
  }
  return hit ? fresh[*hit] : found;
}

void TrialRunner::run_all(std::span<const Puzzle> puzzles) {
  find(puzzles, [](const Trial& /*trial*/) { return false; });
}

const Trial& TrialRunner::run(const Puzzle& puzzle) {
  run_all({&puzzle, 1});
  return trial_of(puzzle);
}

const Trial& TrialRunner::trial_of(const Puzzle& puzzle) const {
  static const Trial none;
  const auto found = trials_.find(puzzle);
  return found == trials_.end() ? none : found->second;
}

bool TrialRunner::spend(std::uint64_t& runs, FunctionRef<void()> work) {
  runs_left_ = runs;
  skipped_a_run_ = false;
  work();
  runs = std::exchange(runs_left_, 0);
  return !skipped_a_run_;
}

}  // namespace platemaze::internal
