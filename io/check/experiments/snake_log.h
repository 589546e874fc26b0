#pragma once

#include <set>
#include <vector>

#include "io/check/experiments/hypotheses.h"
#include "io/check/experiments/study.h"

namespace platemaze::internal {

// The snakes that a solver has been given, and the hypotheses that have stood up to them.
class SnakeLog {
 public:
  explicit SnakeLog(TrialRunner& runner) : runner_(runner) {}

  // These run snakes as a TrialRunner runs puzzles.
  std::optional<Snake> find(std::span<const Snake> snakes, TrialTest test);
  void run_all(std::span<const Snake> snakes);
  const Trial& run(const Snake& snake);

  [[nodiscard]] const Trial& trial_of(const Snake& snake) const { return runner_.trial_of(snake.puzzle()); }
  [[nodiscard]] const std::vector<Snake>& right() const { return right_; }
  [[nodiscard]] const std::vector<Snake>& wrong() const { return wrong_; }

  // Looks for a hypothesis that covers a failure, and that puzzles chosen to refute it do not. The candidates
  // must differ from snakes that were right only in this area, so that another bug cannot make them fail.
  const Hypothesis* generalise(Area area, const Snake& failure, std::span<const Snake> candidates,
                               int samples);

 private:
  [[nodiscard]] bool is_refuted(const Hypothesis& hypothesis) const;
  bool withstands(const Hypothesis& hypothesis, std::span<const Snake> challenges, int samples);

  TrialRunner& runner_;
  std::vector<Snake> right_;
  std::vector<Snake> wrong_;
  std::set<Puzzle> noted_;
  std::set<const Hypothesis*> confirmed_;
};

// That the solver fails every snake that the hypothesis covers, in any arrangement.
Prediction prediction_of(const Hypothesis& hypothesis);

}  // namespace platemaze::internal
