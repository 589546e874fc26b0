#include "io/diagnose/experiments/naming.h"

#include <algorithm>
#include <set>

#include "engine/generate/suites.h"
#include "engine/search/solve.h"
#include "io/diagnose/experiments/probes.h"

namespace platemaze::internal {
namespace {

// Fills in a mistake's parameter from what the solver did. Returns whether that shows one.
bool measure(const Lab& lab, int Habits::*parameter, Habits& form) {
  if (parameter == &Habits::no_path) {
    form.no_path = lab.trial_of(Puzzle{}).reply.number.value_or(kNoPath);
    return form.no_path != kNoPath;
  }
  form.infinity = kUnreached;
  for (const Trial* trial : lab.trials()) {
    if (trial->is_wrong()) form.infinity = std::min(form.infinity, trial->answer);
  }
  // To miss everything from 14 on is to move only toward the exit.
  return form.infinity > kShortestPath + kDetour;
}

bool agrees(const Habits& form, const Trial& trial) {
  return trial.outcome == Outcome::kTimedOut || trial.reply.number == solve_with(form, trial.puzzle);
}

std::optional<Suspect> sole_suspect(const Lab& lab) {
  // Wrong solvers are quickest on sparse puzzles.
  std::vector<const Trial*> trials = lab.trials();
  std::ranges::stable_sort(trials, {}, [](const Trial* trial) { return trial->puzzle.open_cells(); });
  std::optional<Suspect> suspect;
  for (const Mistake& mistake : catalogue()) {
    for (Habits form : mistake.forms) {
      if (mistake.parameter != nullptr && !measure(lab, mistake.parameter, form)) continue;
      if (!std::ranges::all_of(trials, [&](const Trial* trial) { return agrees(form, *trial); })) continue;
      if (suspect) return std::nullopt;
      suspect = {&mistake, form};
      break;
    }
  }
  return suspect;
}

// The telling puzzles part it from the other mistakes. Then come puzzles that it should get wrong, and
// puzzles with a path that it should get right, the longest included: those part it from a constant, and from
// bugs in other areas.
std::vector<Puzzle> challenges_to(const Suspect& suspect, int samples) {
  constexpr std::size_t kMostConsidered = 300;
  std::vector<Puzzle> challenges = puzzles_of(Suite::kTelling);
  std::vector<Puzzle> candidates = puzzles_of(Suite::kQuick);
  candidates.erase(candidates.begin(), candidates.begin() + std::ssize(challenges));
  std::erase_if(candidates, [](const Puzzle& puzzle) { return 2 * puzzle.open_cells() > kCubeCells; });
  Random random(6);
  while (candidates.size() < kMostConsidered) {
    const Route& route = known_routes()[random.below(static_cast<int>(known_routes().size()))];
    candidates.push_back((random.one_in(2) ? Deal() : Deal::at_random(random)).puzzle_for(route.cells));
  }
  random.shuffle(candidates);
  std::array<int, 2> wanted = {samples / 2, samples / 2};
  for (const Puzzle& puzzle : candidates) {
    if (wanted[0] <= 0 && wanted[1] <= 0) break;
    const Answer answer = solve(puzzle);
    const bool is_right = solve_with(suspect.form, puzzle) == answer;
    if ((!is_right || answer != kNoPath) && wanted[is_right ? 1 : 0]-- > 0) challenges.push_back(puzzle);
  }
  const auto longest_right =
      std::find_if(known_routes().rbegin(), known_routes().rend(), [&](const Route& route) {
        return solve_with(suspect.form, Deal().puzzle_for(route.cells)) == route.length;
      });
  if (longest_right != known_routes().rend()) challenges.push_back(Deal().puzzle_for(longest_right->cells));
  challenges.insert(challenges.end(), {Puzzle{}, kOpenPuzzle});
  return challenges;
}

bool has_answered(const Lab& lab, std::span<const Puzzle> challenges) {
  std::set<std::string> outputs;
  for (const Puzzle& puzzle : challenges) {
    const Trial& trial = lab.trial_of(puzzle);
    // A plain solver may be too slow for the open cube alone.
    if (!trial.is_answered() && puzzle != kOpenPuzzle) return false;
    if (trial.is_answered()) outputs.insert(trial.reply.output);
  }
  return outputs.size() > 1;
}

}  // namespace

// A refuted form may leave another form of the same mistake.
std::optional<Suspect> name_mistake(Lab& lab, int samples, const std::optional<Suspect>& earlier) {
  while (const auto suspect = sole_suspect(lab)) {
    const std::vector<Puzzle> challenges = challenges_to(*suspect, samples);
    if (lab.find(challenges, [&](const Trial& trial) { return !agrees(suspect->form, trial); })) continue;
    return has_answered(lab, challenges) || (earlier && earlier->mistake == suspect->mistake) ? suspect
                                                                                              : std::nullopt;
  }
  return std::nullopt;
}

}  // namespace platemaze::internal
