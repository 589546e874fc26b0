#include "io/diagnose/experiments/diagnosis.h"

#include <algorithm>

#include "engine/generate/suites.h"
#include "io/diagnose/experiments/shrink.h"
#include "io/diagnose/experiments/snake_study.h"

namespace platemaze::internal {
namespace {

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
    puzzles.push_back(Deal::at_random(random).puzzle_for(twelve));
    puzzles.push_back(Deal().puzzle_for(routes_of_length(kShortestPath + kDetour)[i].cells));
    puzzles.push_back(Deal().puzzle_for(twelve | Cube(random_puzzle(random, kFullDensity / 5).plates)));
  }
  std::ranges::copy(puzzles_of(Suite::kTelling), std::back_inserter(puzzles));
  return puzzles;
}

void explain(const Trial& failure, Study& study, SnakeLog& log, SnakeStudy& snakes) {
  if (failure.outcome == Outcome::kMisprinted && !study.has(Area::kOutput)) study_misprint(study, failure);
  if (failure.is_too_short() && !study.has(Area::kIllegal)) study_too_short(study, failure);
  if (!failure.is_missed()) return;
  const Snake snake = Snake::within(failure.puzzle);
  const Trial& alone = log.run(snake);
  if (alone.is_missed()) return snakes.explain(snake);
  if (alone.is_right() && !study.has(Area::kMinimum)) study_lost_path(study, failure, alone.puzzle);
  if (alone.is_wrong()) explain(alone, study, log, snakes);
}

// A finding that only compares two deals or two routes may be another face of a bug that is better known.
void drop_side_effects(std::vector<Finding>& findings) {
  const auto is_firm = [](const Finding& each) {
    return each.area == Area::kMinimum ||
           (each.prediction && each.area != Area::kOutput && each.area != Area::kIllegal);
  };
  std::stable_partition(findings.begin(), findings.end(),
                        [](const Finding& each) { return each.area != Area::kIllegal; });
  if (std::ranges::none_of(findings, is_firm)) return;
  std::erase_if(findings, [&](const Finding& each) {
    return !is_firm(each) && each.area != Area::kIllegal && each.area != Area::kOutput;
  });
  std::stable_partition(findings.begin(), findings.end(), is_firm);
}

std::vector<Finding> experiment(Lab& lab, SnakeLog& log, int samples) {
  Study study = {lab, samples};
  if (study_constant(study) || study_form(study)) return study.findings;
  SnakeStudy snakes(study, log);
  explain(*lab.trials()[0], study, log, snakes);
  const std::vector<Puzzle> puzzles = broad_probes(samples);
  lab.run_all(puzzles);
  for (const Puzzle& puzzle : puzzles) explain(lab.trial_of(puzzle), study, log, snakes);
  drop_side_effects(study.findings);
  return study.findings;
}

}  // namespace

Diagnosis diagnose(Lab& lab, RunBudget budget) {
  const Trial& first = *lab.trials()[0];
  const auto fails = [&](const Trial& trial) {
    return first.is_wrong() ? trial.is_wrong() : trial.outcome == first.outcome;
  };
  const std::uint64_t shrink_budget = budget.shrinking;
  Diagnosis diagnosis = {.simplest = first.puzzle};
  SnakeLog log(lab);
  for (const int samples : {kBrief, kThorough}) {
    if (samples == kThorough && lab.is_out_of_time()) break;
    if (first.is_wrong()) {
      const bool is_whole =
          lab.spend(budget.experiments, [&] { diagnosis.findings = experiment(lab, log, samples); });
      diagnosis.ran_out = !is_whole && (samples == kBrief || diagnosis.ran_out);
    }
    const bool is_whole = lab.spend(budget.shrinking, [&] { simplify(lab, fails, samples); });
    const Puzzle simplest = shrink_budget > 0 ? simplest_failure(lab, fails).puzzle : first.puzzle;
    diagnosis.shrinking_ran_out =
        !is_whole && (samples == kBrief || diagnosis.shrinking_ran_out || simplest != diagnosis.simplest);
    diagnosis.simplest = simplest;
    if (first.is_wrong())
      lab.spend(budget.experiments,
                [&] { diagnosis.suspect = name_mistake(lab, samples, diagnosis.suspect); });
  }
  diagnosis.is_minimal = is_minimal(lab, diagnosis.simplest, fails);
  diagnosis.shrink_runs = shrink_budget - budget.shrinking;
  return diagnosis;
}

}  // namespace platemaze::internal
