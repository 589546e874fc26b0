#include <fmt/format.h>

#include <algorithm>

#include "engine/search/solve.h"
#include "io/check/experiments/probes.h"
#include "io/check/experiments/shrink.h"
#include "io/check/experiments/study.h"

// Experiments on what a solver prints, whatever its search does.
namespace platemaze::internal {
namespace {

Puzzle first_snake(int length) { return puzzle_of(routes_of_length(length)[0].cells); }

Puzzle draw_snake(Random& random) {
  const Route route = random_route(kShortestPath + kDetour * random.below(3), random);
  return OrderAndTurns::at_random(random).puzzle_for(route.cells);
}

Puzzle draw_anything(Random& random) {
  return random.one_in(3) ? draw_snake(random) : random_puzzle(random, random.below(kFullDensity));
}

Puzzle draw_unsolvable(Random& random) {
  for (;;) {
    const Puzzle puzzle = broken_snake(random.below(kKindsOfBrokenSnake), random);
    if (solve(puzzle) == kNoPath) return shuffled(puzzle, random);
  }
}

bool mentions_answer(const Trial& trial) {
  const std::string padded = ' ' + trial.reply.output + ' ';
  const std::string answer = std::to_string(trial.answer);
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  for (std::size_t at = 0; (at = padded.find(answer, at + 1)) != std::string::npos;) {
    if (!is_digit(padded[at - 1]) && !is_digit(padded[at + answer.size()])) return true;
  }
  return false;
}

bool study_label(Study& study, const Trial& twelve) {
  const Prediction prediction = {
      draw_snake, [](const Trial& trial) { return !trial.reply.number && mentions_answer(trial); }};
  const auto support = prediction.holds(twelve) ? study.test(prediction) : std::nullopt;
  if (!support) return false;
  study.add(Area::kOutput,
            fmt::format("On {} paths it printed the right length, but with other text. Print the "
                        "whole number alone, and send anything else to standard error.",
                        support->size()),
            twelve, prediction);
  return true;
}

// The output is slope * answer + offset.
bool study_arithmetic(Study& study, const Trial& twelve, const Trial& fourteen) {
  if (!twelve.reply.number || !fourteen.reply.number || twelve.is_right()) return false;
  const std::int64_t slope = (std::int64_t{*fourteen.reply.number} - *twelve.reply.number) / kDetour;
  const std::int64_t offset = *twelve.reply.number - slope * kShortestPath;
  const auto fits = [=](const Trial& trial) { return trial.reply.number == slope * trial.answer + offset; };
  const auto is_lost = [](const Trial* trial) {
    return trial->answer != kNoPath && trial->reply.number == kNoPath;
  };
  // A second bug may lose some of the paths.
  const Prediction prediction = {draw_snake,
                                 [=](const Trial& trial) { return fits(trial) || is_lost(&trial); }};
  const auto support = slope != 0 && fits(fourteen) && !is_lost(&twelve) && !is_lost(&fourteen)
                           ? study.test(prediction)
                           : std::nullopt;
  if (!support) return false;
  const auto& trials = study.runner.trials();
  const auto found = std::ranges::count_if(
      trials, [&](const Trial* trial) { return trial->answer != kNoPath && fits(*trial); });
  const auto lost = std::ranges::count_if(trials, is_lost);
  const std::string times = slope == 1 ? "the answer" : fmt::format("{} times the answer", slope);
  const std::string plus =
      offset == 0 ? "" : fmt::format(" {} {}", offset > 0 ? "plus" : "minus", std::abs(offset));
  study.add(
      Area::kOutput,
      fmt::format(
          "On {} paths it printed {}{}{}. The answer is the number of moves. Look at the distance given to "
          "the entrance, at what each move adds, and at what is printed.",
          found, times, plus,
          lost == 0
              ? ""
              : fmt::format(", and it missed {} others, which is a second bug to look for afterwards", lost)),
      twelve, prediction);
  return true;
}

void study_sentinel(Study& study, const Trial& solid) {
  // A solver that walks through walls prints this too.
  if (!solid.is_wrong() || solid.reply.number == kShortestPath) return;
  const Prediction prediction = {
      draw_unsolvable,
      [sentinel = solid.reply.output](const Trial& trial) { return trial.reply.output == sentinel; },
      [](const Trial& trial) { return trial.answer == kNoPath && trial.is_right(); }};
  const auto support = study.test(prediction);
  if (!support) return;
  study.runner.read_as_no_path(solid.reply.output);
  study.add(Area::kOutput,
            fmt::format("It printed {} for {} puzzles that have no path, and never printed -1. Look at where "
                        "the starting value of the best length should become -1.",
                        printed_in(solid), support->size()),
            solid, prediction);
}

}  // namespace

bool study_constant(Study& study) {
  TrialRunner& runner = study.runner;
  const Trial& first = *runner.trials()[0];
  const auto differs = [output = first.reply.output](const Trial& trial) {
    return trial.is_answered() && trial.reply.output != output;
  };
  const Prediction prediction = {draw_anything, std::not_fn(differs), differs};
  const std::array unlike = {first_snake(kShortestPath), Puzzle{}, first_snake(kShortestPath + kDetour),
                             kOpenPuzzle};
  if (runner.find(unlike, differs) ||
      !std::ranges::all_of(unlike, [&](const Puzzle& each) { return runner.trial_of(each).is_answered(); }))
    return false;
  if (!study.test(prediction) ||
      std::ranges::any_of(runner.trials(), [&](const Trial* trial) { return differs(*trial); }))
    return false;
  const char* advice = first.reply.number == kNoPath
                           ? "It never finds a path. Look at how it reads the input, starts a search, "
                             "recognises the exit and keeps a result."
                           : "Look at how it reads the input, and at where the printed value comes from.";
  study.add(
      Area::kConstant,
      fmt::format("It printed {} for all {} puzzles tried, even with every cell open and with every cell "
                  "blocked. {}",
                  printed_in(first), std::ranges::count_if(runner.trials(), &Trial::is_answered), advice),
      runner.trial_of(unlike[runner.trial_of(unlike[1]).is_wrong() ? 1 : 0]), prediction);
  return true;
}

bool study_output_format(Study& study) {
  TrialRunner& runner = study.runner;
  const std::array puzzles = {first_snake(kShortestPath), first_snake(kShortestPath + kDetour), Puzzle{}};
  runner.run_all(puzzles);
  const Trial& twelve = runner.trial_of(puzzles[0]);
  if (study_label(study, twelve) || study_arithmetic(study, twelve, runner.trial_of(puzzles[1]))) return true;
  study_sentinel(study, runner.trial_of(Puzzle{}));
  return false;
}

void study_malformed_output(Study& study, const Trial& first) {
  const Trial& failure = study.runner.trial_of(shrink(study.runner, first.puzzle, [&](const Trial& trial) {
    return trial.outcome == Outcome::kMalformed && trial.answer == first.answer;
  }));
  const std::string seen =
      fmt::format("It printed {} where the answer is {}", printed_in(failure), failure.answer);
  study.add(Area::kOutput,
            failure.reply.number
                ? fmt::format("{}, and no path through the open cells could be that long. Look at how moves "
                              "are counted, and at what a search gives when it finds no path.",
                              seen)
                : seen + ". The output must be one whole number, and nothing else.",
            failure);
}

}  // namespace platemaze::internal
