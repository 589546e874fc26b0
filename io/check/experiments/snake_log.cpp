#include "io/check/experiments/snake_log.h"

#include <algorithm>
#include <tuple>

namespace platemaze::internal {
namespace {

// Routes of the lengths that can be drawn anew come first, unless the hypothesis covers none.
Snake draw_covered(const Hypothesis& hypothesis, Random& random) {
  constexpr int kTriesWithNewRoutes = 40;
  constexpr int kArrangementsPerRoute = 50;
  const bool is_about_arrangement = hypothesis.area == Area::kOrdering || hypothesis.area == Area::kTurning;
  const std::vector<Route>& known = known_routes();
  for (int tries = hypothesis.area == Area::kReach ? kTriesWithNewRoutes : 0;; ++tries) {
    Snake snake = {tries < kTriesWithNewRoutes
                       ? random_route(kShortestPath + kDetour * random.below(2), random)
                       : known[random.below(static_cast<int>(known.size()))],
                   {}};
    for (int arrangements = is_about_arrangement ? kArrangementsPerRoute : 1; arrangements > 0;
         --arrangements) {
      snake.arrangement = OrderAndTurns::at_random(random);
      // A solver that turns plates badly has its best chance when few need it.
      const bool has_few_turns = random.one_in(2);
      for (int& turn : snake.arrangement.turns) turn = has_few_turns && !random.one_in(kTurns) ? 0 : turn;
      if (hypothesis.applies_to(snake)) return snake;
    }
  }
}

std::ptrdiff_t count_covered(const Hypothesis& hypothesis, std::span<const Snake> snakes) {
  return std::ranges::count_if(snakes, [&](const Snake& snake) { return hypothesis.applies_to(snake); });
}

// A snake that has several best routes is missed only if all are past a limit, so any one of them will do.
bool explains(const Hypothesis& hypothesis, const Snake& failure) {
  return hypothesis.is_limit ? hypothesis.covers(failure) : hypothesis.applies_to(failure);
}

// Candidates that the hypothesis covers. The first are those that the most rivals do not, for if the truth is
// one of the rivals, the solver gets those right.
std::vector<Snake> challenges_to(const Hypothesis& hypothesis, std::vector<const Hypothesis*> rivals,
                                 std::span<const Snake> candidates, std::size_t count) {
  std::vector<Snake> covered;
  std::ranges::copy_if(candidates, std::back_inserter(covered),
                       [&](const Snake& snake) { return hypothesis.applies_to(snake); });
  for (auto next = covered.begin(); next != covered.end() && !rivals.empty(); ++next) {
    std::vector<std::ptrdiff_t> rivals_excluded;
    std::transform(next, covered.end(), std::back_inserter(rivals_excluded), [&](const Snake& snake) {
      return std::ranges::count_if(rivals,
                                   [&](const Hypothesis* rival) { return !rival->applies_to(snake); });
    });
    const auto best = next + (std::ranges::max_element(rivals_excluded) - rivals_excluded.begin());
    std::rotate(next, best, best + 1);
    if (std::erase_if(rivals, [&](const Hypothesis* rival) { return !rival->applies_to(*next); }) == 0) break;
  }
  if (covered.size() > count)
    covered.erase(covered.begin() + static_cast<std::ptrdiff_t>(count), covered.end());
  return covered;
}

}  // namespace

Prediction prediction_of(const Hypothesis& hypothesis) {
  const auto contradicts = [&hypothesis](const Trial& trial) {
    if (trial.is_missed()) return hypothesis.is_limit && !hypothesis.covers(Snake::within(trial.puzzle));
    if (!trial.is_right() || trial.answer == kNoPath) return false;
    const Snake snake = Snake::within(trial.puzzle);
    // Other open cells may give it another path, but none that is shorter.
    return (snake.puzzle() == trial.puzzle || hypothesis.area == Area::kReach) &&
           hypothesis.applies_to(snake);
  };
  return {[&hypothesis](Random& random) { return draw_covered(hypothesis, random).puzzle(); },
          &Trial::is_wrong, contradicts};
}

std::optional<Snake> SnakeLog::find(std::span<const Snake> snakes, TrialTest test) {
  std::vector<Puzzle> puzzles(snakes.size());
  std::ranges::transform(snakes, puzzles.begin(), &Snake::puzzle);
  const auto found = runner_.find(puzzles, test);
  for (const Snake& snake : snakes) {
    const Trial& trial = trial_of(snake);
    if (trial.is_answered() && noted_.insert(trial.puzzle).second)
      (trial.is_right() ? right_ : wrong_).push_back(snake);
  }
  return found ? std::optional(snakes[*found]) : std::nullopt;
}

void SnakeLog::run_all(std::span<const Snake> snakes) {
  find(snakes, [](const Trial& /*trial*/) { return false; });
}

const Trial& SnakeLog::run(const Snake& snake) {
  run_all({&snake, 1});
  return trial_of(snake);
}

bool SnakeLog::is_refuted(const Hypothesis& hypothesis) const {
  const auto is_missed_within_limit = [&](const Snake& snake) {
    return !hypothesis.covers(snake) && trial_of(snake).is_missed();
  };
  return count_covered(hypothesis, right_) > 0 ||
         (hypothesis.is_limit && std::ranges::any_of(wrong_, is_missed_within_limit));
}

// Snakes in which everything varies cannot support a hypothesis, as they may fail for another reason. They
// can refute it.
bool SnakeLog::withstands(const Hypothesis& hypothesis, std::span<const Snake> challenges, int samples) {
  if (find(challenges, &Trial::is_right)) return false;
  Random random(3);
  std::vector<Snake> varied;
  // A slow solver may get no second round, so even the first must catch a rule that is only half true.
  const int count = std::max(samples, samples * samples / 20);
  while (std::ssize(varied) < count) varied.push_back(draw_covered(hypothesis, random));
  if (find(varied, &Trial::is_right)) return false;
  const auto first = challenges.first(std::min<std::size_t>(challenges.size(), Study::kLeastSupport));
  return !first.empty() && count_covered(hypothesis, wrong_) >= Study::kLeastSupport &&
         std::ranges::all_of(first, [&](const Snake& snake) { return trial_of(snake).is_wrong(); });
}

const Hypothesis* SnakeLog::generalise(Area area, const Snake& failure, std::span<const Snake> candidates,
                                       int samples) {
  std::vector<const Hypothesis*> unrefuted;
  std::map<const Hypothesis*, std::ptrdiff_t> widths;
  for (const Hypothesis& hypothesis : hypotheses_about(area)) {
    if (!explains(hypothesis, failure) || is_refuted(hypothesis)) continue;
    unrefuted.push_back(&hypothesis);
    widths[&hypothesis] = count_covered(hypothesis, candidates);
  }
  for (int round = 0; round < samples && !unrefuted.empty(); ++round) {
    std::vector<Snake> failures;
    std::ranges::copy_if(candidates, std::back_inserter(failures),
                         [&](const Snake& snake) { return trial_of(snake).is_wrong(); });
    const auto explained_by = [&](const Hypothesis* each) {
      return std::ranges::count_if(failures, [&](const Snake& snake) { return explains(*each, snake); });
    };
    // The best explains the most failures. Of equals the widest is the easiest to refute.
    const Hypothesis* const best = *std::ranges::max_element(
        unrefuted, {}, [&](const Hypothesis* each) { return std::tuple(explained_by(each), widths[each]); });
    if (2 * explained_by(best) < std::ssize(failures)) break;
    if (withstands(*best, challenges_to(*best, unrefuted, candidates, samples), samples)) {
      confirmed_.insert(best);
      return best;
    }
    if (std::erase_if(unrefuted, [&](const Hypothesis* each) { return is_refuted(*each); }) == 0) break;
  }
  // The budget may have run out since an earlier round.
  const auto earlier =
      std::ranges::find_if(unrefuted, [&](const Hypothesis* each) { return confirmed_.contains(each); });
  return earlier == unrefuted.end() ? nullptr : *earlier;
}

}  // namespace platemaze::internal
