#include "io/check/experiments/diagnosis.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "engine/generate/suites.h"
#include "engine/search/solve.h"
#include "io/check/experiments/probes.h"
#include "io/check/experiments/shrink.h"
#include "io/check/experiments/snake_study.h"
#include "io/check/experiments/traits.h"

namespace platemaze::internal {
namespace {

// Fills in a mistake's parameter from what the solver did. Returns whether that shows one.
bool measure(const TrialRunner& runner, int SolverModel::*parameter, SolverModel& variant) {
  if (parameter == &SolverModel::no_path) {
    variant.no_path = runner.trial_of(Puzzle{}).reply.number.value_or(kNoPath);
    return variant.no_path != kNoPath;
  }
  variant.infinity = kUnreached;
  for (const Trial* trial : runner.trials()) {
    if (trial->is_wrong()) variant.infinity = std::min(variant.infinity, trial->answer);
  }
  // To miss everything from 14 on is to move only toward the exit.
  return variant.infinity > kShortestPath + kDetour;
}

bool agrees(const SolverModel& variant, const Trial& trial) {
  return trial.outcome == Outcome::kTimedOut || trial.reply.number == solve_with(variant, trial.puzzle);
}

std::optional<Suspect> sole_suspect(const TrialRunner& runner) {
  // Wrong solvers are quickest on sparse puzzles.
  std::vector<const Trial*> trials = runner.trials();
  std::ranges::stable_sort(trials, {}, [](const Trial* trial) { return trial->puzzle.open_cells(); });
  std::optional<Suspect> suspect;
  for (const Mistake& mistake : catalogue()) {
    for (SolverModel variant : mistake.variants) {
      if (mistake.parameter != nullptr && !measure(runner, mistake.parameter, variant)) continue;
      if (!std::ranges::all_of(trials, [&](const Trial* trial) { return agrees(variant, *trial); })) continue;
      if (suspect) return std::nullopt;
      suspect = {&mistake, variant};
      break;
    }
  }
  return suspect;
}

// The diagnostic suite separates it from the other mistakes. Then come puzzles that it should get wrong, and
// puzzles with a path that it should get right, the longest included: those separate it from a constant, and
// from bugs in other areas.
std::vector<Puzzle> challenges_to(const Suspect& suspect, int samples) {
  constexpr std::size_t kMostConsidered = 300;
  std::vector<Puzzle> challenges = puzzles_of(Suite::kDiagnostic);
  std::vector<Puzzle> candidates = puzzles_of(Suite::kQuick);
  candidates.erase(candidates.begin(), candidates.begin() + std::ssize(challenges));
  std::erase_if(candidates, [](const Puzzle& puzzle) { return 2 * puzzle.open_cells() > kCubeCells; });
  Random random(6);
  while (candidates.size() < kMostConsidered) {
    const Route& route = known_routes()[random.below(static_cast<int>(known_routes().size()))];
    candidates.push_back(
        (random.one_in(2) ? OrderAndTurns() : OrderAndTurns::at_random(random)).puzzle_for(route.cells));
  }
  random.shuffle(candidates);
  std::array<int, 2> wanted = {samples / 2, samples / 2};
  for (const Puzzle& puzzle : candidates) {
    if (wanted[0] <= 0 && wanted[1] <= 0) break;
    const Answer answer = solve(puzzle);
    const bool is_right = solve_with(suspect.variant, puzzle) == answer;
    if ((!is_right || answer != kNoPath) && wanted[is_right ? 1 : 0]-- > 0) challenges.push_back(puzzle);
  }
  const auto longest_right =
      std::find_if(known_routes().rbegin(), known_routes().rend(), [&](const Route& route) {
        return solve_with(suspect.variant, puzzle_of(route.cells)) == route.length;
      });
  if (longest_right != known_routes().rend()) challenges.push_back(puzzle_of(longest_right->cells));
  challenges.insert(challenges.end(), {Puzzle{}, kOpenPuzzle});
  return challenges;
}

bool has_answered(const TrialRunner& runner, std::span<const Puzzle> challenges) {
  std::set<std::string> outputs;
  for (const Puzzle& puzzle : challenges) {
    const Trial& trial = runner.trial_of(puzzle);
    // A plain solver may be too slow for the open cube alone.
    if (!trial.is_answered() && puzzle != kOpenPuzzle) return false;
    if (trial.is_answered()) outputs.insert(trial.reply.output);
  }
  return outputs.size() > 1;
}

// The one mistake that prints exactly what the solver printed in every trial, once puzzles chosen to refute
// it have been run too. If the budget ends before they have, it must be the `earlier` one, which has been
// through that. A refuted variant may leave another variant of the same mistake.
std::optional<Suspect> identify_mistake(TrialRunner& runner, int samples,
                                        const std::optional<Suspect>& earlier) {
  while (const auto suspect = sole_suspect(runner)) {
    const std::vector<Puzzle> challenges = challenges_to(*suspect, samples);
    if (runner.find(challenges, [&](const Trial& trial) { return !agrees(suspect->variant, trial); }))
      continue;
    return has_answered(runner, challenges) || (earlier && earlier->mistake == suspect->mistake)
               ? suspect
               : std::nullopt;
  }
  return std::nullopt;
}

// A first round asks each question briefly, so that even a slow solver gets through it. A second asks them
// all again at length, and has the last word.
constexpr int kBrief = 8;
constexpr int kThorough = 60;

// Puzzles that ask about every area, for a second bug or a simpler failure.
std::vector<Puzzle> broad_probes(int samples) {
  Random random(7);
  std::vector<Puzzle> puzzles;
  for (int i = 0; i < samples / 4; ++i) {
    const Cube twelve = routes_of_length(kShortestPath)[i].cells;
    puzzles.push_back(OrderAndTurns::at_random(random).puzzle_for(twelve));
    puzzles.push_back(puzzle_of(routes_of_length(kShortestPath + kDetour)[i].cells));
    puzzles.push_back(puzzle_of(twelve | Cube(random_puzzle(random, kFullDensity / 5).plates)));
  }
  std::ranges::copy(puzzles_of(Suite::kDiagnostic), std::back_inserter(puzzles));
  return puzzles;
}

void explain(const Trial& failure, Study& study, SnakeLog& log, SnakeStudy& snakes) {
  if (failure.outcome == Outcome::kMalformed && !study.has(Area::kOutput))
    study_malformed_output(study, failure);
  if (failure.is_too_short() && !study.has(Area::kIllegal)) study_too_short(study, failure);
  if (!failure.is_missed()) return;
  const Snake snake = Snake::within(failure.puzzle);
  const Trial& alone = log.run(snake);
  if (alone.is_missed()) return snakes.explain(snake);
  if (alone.is_right() && !study.has(Area::kMinimum)) study_lost_path(study, failure, alone.puzzle);
  if (alone.is_wrong()) explain(alone, study, log, snakes);
}

// A finding that only compares two arrangements or two routes may be a side effect of a confirmed bug.
void drop_side_effects(std::vector<Finding>& findings) {
  const auto is_confirmed = [](const Finding& each) {
    return each.area == Area::kMinimum ||
           (each.prediction && each.area != Area::kOutput && each.area != Area::kIllegal);
  };
  std::stable_partition(findings.begin(), findings.end(),
                        [](const Finding& each) { return each.area != Area::kIllegal; });
  if (std::ranges::none_of(findings, is_confirmed)) return;
  std::erase_if(findings, [&](const Finding& each) {
    return !is_confirmed(each) && each.area != Area::kIllegal && each.area != Area::kOutput;
  });
  std::stable_partition(findings.begin(), findings.end(), is_confirmed);
}

std::vector<Finding> experiment(TrialRunner& runner, SnakeLog& log, int samples) {
  Study study = {runner, samples};
  if (study_constant(study) || study_output_format(study)) return study.findings;
  SnakeStudy snakes(study, log);
  explain(*runner.trials()[0], study, log, snakes);
  const std::vector<Puzzle> puzzles = broad_probes(samples);
  runner.run_all(puzzles);
  for (const Puzzle& puzzle : puzzles) explain(runner.trial_of(puzzle), study, log, snakes);
  drop_side_effects(study.findings);
  return study.findings;
}

// What was said early may not have stood up to the runs that were made later, or for another purpose.
void drop_contradicted(Diagnosis& diagnosis, const Trial& trial) {
  std::erase_if(diagnosis.findings, [&](const Finding& each) {
    return each.prediction && each.prediction->is_contradicted_by &&
           each.prediction->is_contradicted_by(trial);
  });
  if (diagnosis.suspect && !agrees(diagnosis.suspect->variant, trial)) diagnosis.suspect.reset();
}

// That a puzzle fails in all its symmetric copies says nothing of why.
bool has_cause(const Diagnosis& diagnosis, bool doubts_limits = false) {
  return diagnosis.suspect || std::ranges::any_of(diagnosis.findings, [=](const Finding& each) {
           return each.prediction && each.area != Area::kIllegal &&
                  !(doubts_limits && (each.area == Area::kMoves || each.area == Area::kReach));
         });
}

std::string traits_of_failures(const TrialRunner& runner, TrialTest fails,
                               std::span<const Trial> tests = {}) {
  std::vector<Puzzle> failed;
  std::vector<Puzzle> passed;
  std::vector<Puzzle> failed_tests;
  for (const Trial* trial : runner.trials()) {
    if (fails(*trial)) failed.push_back(trial->puzzle);
    if (trial->is_right()) passed.push_back(trial->puzzle);
  }
  for (const Trial& test : tests) {
    if (fails(test)) failed_tests.push_back(test.puzzle);
  }
  const std::string traits = shared_traits(failed, passed, failed_tests);
  if (traits.empty()) return "";
  return fmt::format("In experiments, it {} {} {}.",
                     runner.trials()[0]->is_wrong() ? "was wrong on" : "failed like this on",
                     failed.size() == 1 ? "one puzzle, which has"
                                        : fmt::format("{} puzzles, each of which has", failed.size()),
                     traits);
}

// A solver that prints too little may have taken one blocked cell for open.
std::string cell_that_would_excuse(const Trial& failure) {
  for (int cell = 0; cell < kCubeCells && failure.is_too_short(); ++cell) {
    Puzzle opened = failure.puzzle;
    opened.toggle(cell);
    if (failure.puzzle.is_open(cell) || solve(opened) != failure.reply.number) continue;
    const Cell at = Cell::at(cell);
    return fmt::format(" Its simplest wrong answer would be right if plate {}, row {}, column {} were open.",
                       at.layer, at.row, at.column);
  }
  return "";
}

}  // namespace

Diagnosis diagnose(TrialRunner& runner, RunBudget budget, std::span<const Trial> tests) {
  const Trial& first = *runner.trials()[0];
  const auto fails = [&](const Trial& trial) {
    return first.is_wrong() ? trial.is_wrong() : trial.outcome == first.outcome;
  };
  const std::uint64_t shrink_budget = budget.shrinking;
  Diagnosis diagnosis = {.simplest = first.puzzle};
  SnakeLog log(runner);
  for (const int samples : {kBrief, kThorough}) {
    if (samples == kThorough && runner.is_out_of_time()) break;
    if (first.is_wrong()) {
      const bool is_whole =
          runner.spend(budget.experiments, [&] { diagnosis.findings = experiment(runner, log, samples); });
      diagnosis.ran_out = !is_whole && (samples == kBrief || diagnosis.ran_out);
    }
    // Failures that are unlike the first show which of its traits matter. A path with many returns to a layer
    // also has many groups there, and only these tell such limits apart.
    if (samples == kThorough && !has_cause(diagnosis, true) && !traits_of_failures(runner, fails).empty()) {
      const std::vector<Puzzle> suite = puzzles_of(Suite::kFull);
      runner.spend(budget.experiments, [&] { runner.run_all(std::span(suite).last(kExtremeCount)); });
    }
    const bool is_whole = runner.spend(budget.shrinking, [&] { simplify(runner, fails, samples); });
    const Puzzle simplest = shrink_budget > 0 ? simplest_failure(runner, fails).puzzle : first.puzzle;
    diagnosis.shrinking_ran_out =
        !is_whole && (samples == kBrief || diagnosis.shrinking_ran_out || simplest != diagnosis.simplest);
    diagnosis.simplest = simplest;
    if (first.is_wrong())
      runner.spend(budget.experiments,
                   [&] { diagnosis.suspect = identify_mistake(runner, samples, diagnosis.suspect); });
  }
  for (const Trial* trial : runner.trials()) drop_contradicted(diagnosis, *trial);
  for (const Trial& test : tests) drop_contradicted(diagnosis, runner.judged(test.puzzle, test.reply));
  if (!has_cause(diagnosis)) diagnosis.traits = traits_of_failures(runner, fails, tests);
  for (Finding& finding : diagnosis.findings) {
    if (finding.area == Area::kIllegal && !diagnosis.suspect)
      finding.text += cell_that_would_excuse(runner.trial_of(diagnosis.simplest));
  }
  diagnosis.is_minimal = is_minimal(runner, diagnosis.simplest, fails);
  diagnosis.shrink_runs = shrink_budget - budget.shrinking;
  return diagnosis;
}

}  // namespace platemaze::internal
