#include <fmt/format.h>

#include "engine/search/census.h"
#include "io/check/experiments/probes.h"
#include "io/check/experiments/shrink.h"
#include "io/check/experiments/study.h"

// Experiments on how the cells that are off the best path change a solver's answer. They never should.
namespace platemaze::internal {
namespace {

// Every cell is open but four. They wall in the entrance of a few arrangements, and most have a path of 12.
Puzzle draw_rarely_blocked(Random& random) {
  Puzzle puzzle = kOpenPuzzle;
  puzzle.plates[0] &= ~(cell_at(0, 1) | cell_at(1, 0));
  puzzle.plates[1] &= ~kEntrance;
  const int column = 1 + random.below(3);
  puzzle.plates[2] &= ~cell_at(1 + random.below(3), column);
  return shuffled(puzzle, random);
}

bool study_overwriting(Study& study) {
  const auto is_right_despite_some = [](const Trial& trial) {
    const std::uint32_t with_none = trial.is_right() ? take_census(trial.puzzle)[kNoPath] : 0;
    return with_none > 0 && with_none < kArrangementCount / 2;
  };
  const Prediction prediction = {draw_rarely_blocked,
                                 [](const Trial& trial) { return trial.reply.number == kNoPath; },
                                 is_right_despite_some};
  const auto support = study.test(prediction);
  if (!support) return false;
  // With that cell open again every arrangement has a path.
  Puzzle unblocked = support->front()->puzzle;
  for (Plate& plate : unblocked.plates) plate |= kCorners;
  if (!study.runner.run(unblocked).is_right()) return false;
  study.add(Area::kMinimum,
            fmt::format("It printed -1 for all {} puzzles tried in which most arrangements have a path and a "
                        "few have none. It was right when all have one. Look at how a search that finds no "
                        "path affects the best length.",
                        support->size()),
            *support->front(), prediction);
  return true;
}

// Opens the cells that `wrong` lacks, half at a time, until a wrong and a right puzzle are one cell apart.
std::pair<Puzzle, Puzzle> bisect(TrialRunner& runner, Puzzle wrong, Puzzle right) {
  while (right.open_cells() - wrong.open_cells() > 1) {
    Puzzle middle = wrong;
    for (int cell = 0; middle.open_cells() < (wrong.open_cells() + right.open_cells()) / 2; ++cell) {
      if (right.is_open(cell) && !middle.is_open(cell)) middle.toggle(cell);
    }
    const Trial& trial = runner.run(middle);
    if (!trial.is_answered()) break;
    (trial.is_right() ? right : wrong) = middle;
  }
  return {wrong, right};
}

}  // namespace

void study_lost_path(Study& study, const Trial& failure, const Puzzle& alone) {
  TrialRunner& runner = study.runner;
  const Trial& least = runner.trial_of(shrink(runner, failure.puzzle, &Trial::is_missed, alone));
  const auto printed = least.reply.number;
  const bool is_length = printed > kShortestPath && printed <= kLongestPath;
  const char* advice = !is_length ? "Look for a short cut or pruning rule that those cells trigger, and at "
                                    "anything that one search leaves for the next."
                       : *printed % 2 == 0 && take_census(least.puzzle)[*printed] > 0
                           ? "That is the shortest path of another arrangement. Look at how the best length "
                             "is kept, and at any early stop or pruning rule."
                           : "No arrangement has a shortest path of that length. Check that the search takes "
                             "cells first in, first out, and how it counts moves.";
  const int extra = least.puzzle.open_cells() - alone.open_cells();
  study.findings.push_back(
      {Area::kMinimum,
       fmt::format(
           "It finds a path of {} moves when only that path is open, but printed {} with {} more {} open. {}",
           least.answer, printed_in(least), extra, extra == 1 ? "cell" : "cells", advice),
       least.puzzle, least.reply.output, alone});
}

void study_lone_paths(Study& study) {
  TrialRunner& runner = study.runner;
  if (runner.run(kOpenPuzzle).is_right() && !study.has(Area::kMinimum) && study_overwriting(study)) return;
  const Prediction none_found = {
      [](Random& random) {
        const Cube route = random_route(kShortestPath, random).cells;
        return (random.one_in(2) ? OrderAndTurns() : OrderAndTurns::at_random(random)).puzzle_for(route);
      },
      &Trial::is_wrong,
      [](const Trial& trial) {
        return trial.is_right() && trial.answer == kShortestPath &&
               trial.puzzle.open_cells() == kShortestPath + 1 && Snake::within(trial.puzzle).route.is_unique;
      }};
  const auto support = study.test(none_found);
  const Puzzle snake = puzzle_of(routes_of_length(kShortestPath)[0].cells);
  if (!support || !runner.run(snake).is_wrong()) return;
  // A route that starts straight up has several best arrangements, so no snake so far has been like this one.
  const Puzzle upright = {{kEntrance, kEntrance, kFirstRow | kFirstColumn << (kSide - 1), kExit, kExit}};
  const std::array others = {upright, snake | Puzzle{{kCorners, 0, 0, 0, kCorners}}, kOpenPuzzle};
  constexpr std::array kAdvice = {
      "It found a path that makes no sideways move in the bottom or top layer. Look at the bounds check on "
      "layers, and at which cells are tested before a search.",
      "It was right once the other corners of the end plates were open. Look at which corners are tested, "
      "and where the search starts and ends.",
      "It was right with many more cells open, so it may be searching a different maze from the one given. "
      "Look at reading, turning and stacking, the directions, and what is reset between searches."};
  const auto right = runner.find(others, &Trial::is_right);
  if (!right) return;
  const auto [fails_on, passes_on] =
      *right == 0 ? std::pair(snake, upright) : bisect(runner, snake, others[*right]);
  study.findings.push_back(
      {Area::kMoves,
       fmt::format("It failed all {} puzzles tried whose only open cells are one path of 12 moves, even when "
                   "the plates needed no reordering or turning. {}",
                   support->size(), kAdvice[*right]),
       fails_on, runner.trial_of(fails_on).reply.output, passes_on, none_found});
}

}  // namespace platemaze::internal
