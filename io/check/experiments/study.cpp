#include "io/check/experiments/study.h"

#include <algorithm>

#include "engine/core/cube.h"

namespace platemaze::internal {

bool Study::has(Area area) const { return std::ranges::count(findings, area, &Finding::area) > 0; }

std::optional<std::vector<const Trial*>> Study::test(const Prediction& prediction) {
  // Every round draws the same first puzzles, so a later one gets the earlier one's runs for nothing.
  Random random(1);
  std::vector<Puzzle> puzzles(samples);
  for (Puzzle& puzzle : puzzles) puzzle = prediction.draw(random);
  if (runner.find(puzzles,
                  [&](const Trial& trial) { return trial.is_answered() && !prediction.holds(trial); }))
    return std::nullopt;
  std::vector<const Trial*> support;
  for (const Puzzle& puzzle : puzzles) {
    const Trial* const trial = &runner.trial_of(puzzle);
    if (trial->is_answered() && std::ranges::count(support, trial) == 0) support.push_back(trial);
  }
  return support.size() >= kLeastSupport ? std::optional(support) : std::nullopt;
}

void Study::add(Area area, std::string text, const Trial& failure, std::optional<Prediction> prediction) {
  std::optional<Puzzle> nearest;
  int least = INT32_MAX;
  for (const Trial* trial : runner.trials()) {
    const int cells = cells_apart(Cube(failure.puzzle.plates), Cube(trial->puzzle.plates));
    if (!trial->is_right() || cells >= least) continue;
    nearest = trial->puzzle;
    least = cells;
  }
  findings.push_back(
      {area, std::move(text), failure.puzzle, failure.reply.output, nearest, std::move(prediction)});
}

std::string printed_in(const Trial& trial) {
  constexpr std::size_t kLongestQuoted = 40;
  const std::string& output = trial.reply.output;
  if (output.empty()) return "nothing";
  if (trial.reply.number) return output;
  if (output.find('\n') != std::string::npos) return "several lines";
  return output.size() > kLongestQuoted ? "a long line" : '"' + output + '"';
}

}  // namespace platemaze::internal
