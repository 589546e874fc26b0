#include <fmt/format.h>

#include <algorithm>

#include "engine/search/solve.h"
#include "io/check/experiments/catalogue.h"
#include "io/check/experiments/probes.h"
#include "io/check/experiments/shrink.h"
#include "io/check/experiments/study.h"

// Experiments on a solver that prints less than the answer, and so breaks some rule.
namespace platemaze::internal {
namespace {

// A rule that is broken by the wrong solvers of one catalogued mistake.
struct BrokenRule {
  std::string_view mistake;
  std::string_view condition;
  std::string_view where;
};

constexpr std::array<BrokenRule, 9> kBrokenRules = {{
    {"blocked-corner-accepted", "the entrance or the exit could be a blocked cell",
     "the test of those two cells"},
    {"flips-allowed", "a plate could be flipped over", "the code that turns a plate"},
    {"plates-reused", "one plate could fill several layers", "how the plates in use are marked"},
    {"exit-not-opposite", "the path could end elsewhere in the top layer", "which cell ends the search"},
    {"revisit-changes-turn", "a layer could turn between two visits", "when each layer's turn is chosen"},
    {"diagonal-moves", "the path could move diagonally", "the table of directions"},
    {"rows-wrap", "the path could leave one edge of a plate and come in at another", "the bounds check"},
    {"assumes-twelve", "every path were 12 moves long", "how moves are counted"},
    {"open-and-blocked-swapped", "0 meant open and 1 blocked", "the test of a cell"},
}};

// A puzzle whose path is shorter if the rule is broken.
Puzzle draw_helped_by(const SolverModel& model, Random& random) {
  for (;;) {
    const Puzzle puzzle = broken_snake(random.below(kKindsOfBrokenSnake), random);
    const Answer relaxed = solve_with(model, puzzle);
    const Answer answer = solve(puzzle);
    if (relaxed != kNoPath && (answer == kNoPath || relaxed < answer)) return puzzle;
  }
}

// Breaking the rule must explain each short answer so far exactly, and change none of the right ones.
bool study_broken_rule(Study& study, const BrokenRule& rule, const SolverModel& model, const Trial& failure) {
  const Prediction prediction = {
      [&model](Random& random) { return draw_helped_by(model, random); },
      [&model](const Trial& trial) { return trial.reply.number == solve_with(model, trial.puzzle); }};
  const auto fits = [&](const Trial* trial) {
    return !(trial->is_right() || trial->is_too_short()) || prediction.holds(*trial);
  };
  if (!prediction.holds(failure) || !std::ranges::all_of(study.runner.trials(), fits)) return false;
  const auto support = study.test(prediction);
  if (!support) return false;
  study.add(Area::kIllegal,
            fmt::format("On all {} puzzles made to test it, it answered as if {}. Look at {}.",
                        support->size(), rule.condition, rule.where),
            failure, prediction);
  return true;
}

// A bug in the search sees the same stacks however the plates are given, and a bug in making the stacks does
// not.
void study_symmetric_copies(Study& study, const Trial& failure) {
  const auto is_passing_copy = [least = least_rearrangement(failure.puzzle)](const Trial& trial) {
    return least_rearrangement(trial.puzzle) == least && trial.is_right();
  };
  const Prediction always = {[puzzle = failure.puzzle](Random& random) { return shuffled(puzzle, random); },
                             &Trial::is_too_short, is_passing_copy};
  const auto support = study.test(always);
  const std::string seen =
      fmt::format("It printed {} for a puzzle {}", printed_in(failure),
                  failure.answer == kNoPath ? "that has no path"
                                            : fmt::format("whose best path has {} moves", failure.answer));
  const auto& trials = study.runner.trials();
  const auto passing_copy =
      std::ranges::find_if(trials, [&](const Trial* trial) { return is_passing_copy(*trial); });
  if (passing_copy != trials.end()) {
    study.findings.push_back(
        {Area::kIllegal,
         seen + ", but was right when the same plates were given reordered and turned. Check whether "
                "reading, turning or stacking changes a plate. Also look for an index outside an array, and "
                "for anything left over from an earlier search.",
         failure.puzzle, failure.reply.output, (*passing_copy)->puzzle});
    return;
  }
  const std::string advice =
      support ? fmt::format(
                    "It did the same in all {} orders and turns tried. Look at any short cut that guesses "
                    "the answer, the directions, the bounds check, where the search starts and ends, and how "
                    "it counts moves.",
                    support->size())
              : "Look at the directions, the bounds check, and whether reading, turning or stacking changes "
                "a plate.";
  study.add(
      Area::kIllegal,
      fmt::format("{}{}. {}", seen,
                  failure.reply.number < kShortestPath ? " (no path has fewer than 12 moves)" : "", advice),
      failure, support ? std::optional(always) : std::nullopt);
}

}  // namespace

void study_too_short(Study& study, const Trial& failure) {
  TrialRunner& runner = study.runner;
  Random random(2);
  std::vector<Puzzle> probes;
  while (std::ssize(probes) < kKindsOfBrokenSnake)
    probes.push_back(broken_snake(static_cast<int>(probes.size()), random));
  runner.run_all(probes);
  probes.push_back(failure.puzzle);
  std::erase_if(probes, [&](const Puzzle& probe) { return !runner.trial_of(probe).is_too_short(); });
  const Trial& least = runner.trial_of(
      shrink(runner, *std::ranges::min_element(probes, {}, &Puzzle::open_cells), &Trial::is_too_short));

  for (const BrokenRule& rule : kBrokenRules) {
    for (const SolverModel& model : mistake_named(rule.mistake).variants) {
      if (study_broken_rule(study, rule, model, least)) return;
    }
  }
  study_symmetric_copies(study, least);
}

}  // namespace platemaze::internal
