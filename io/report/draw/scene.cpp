#include "io/report/draw/scene.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/search/solve.h"
#include "engine/search/witness.h"
#include "io/base/text/numbers.h"

namespace platemaze::internal {
namespace {

std::string explain_path(const Scene& scene) {
  int descents = 0;
  for (std::size_t step = 0; step < scene.path.size(); ++step)
    descents += scene.climb_after(step) < 0 ? 1 : 0;
  if (scene.answer == kShortestPath) return "Every move goes toward the exit, so no path could be shorter.";
  return fmt::format("No order or turn of the plates gives a shorter path. This one {}.",
                     descents == 0   ? "never steps down"
                     : descents == 1 ? "steps down once"
                                     : fmt::format("steps down {} times", descents));
}

std::string explain_no_path(const Scene& scene) {
  if (!scene.has_stack()) {
    const auto* const plate =
        std::ranges::find_if(scene.puzzle.plates, [](Plate p) { return (p & kCorners) != 0; });
    return "The entrance and the exit need an open corner on two different plates, and " +
           (plate == scene.puzzle.plates.end()
                ? "no plate has one."
                : fmt::format("only plate {} has one.", plate - scene.puzzle.plates.begin()));
  }
  const Cell end = scene.path.back();
  return fmt::format(
      "No order or turn of the plates joins the entrance to the exit. With both of them open, the nearest "
      "cell that can be reached is layer {}, row {}, column {}, which is {} from the exit.",
      end.layer, end.row, end.column, counted(end.moves_left(), "move"));
}

}  // namespace

std::string_view direction_between(Cell from, Cell to) {
  if (to.layer != from.layer) return to.layer > from.layer ? "up" : "down";
  if (to.row != from.row) return to.row > from.row ? "south" : "north";
  return to.column > from.column ? "east" : "west";
}

Scene::Scene(const Puzzle& shown, const std::string& name) : puzzle(shown), answer(solve(shown)) {
  const Witness route = answer == kNoPath ? find_nearest_miss(puzzle) : find_witness(puzzle, answer);
  arrangement = route.arrangement;
  layers = stack_of(Faces(puzzle), arrangement);
  for (const int index : route.path()) path.push_back(Cell::at(index));
  if (answer == kNoPath && has_stack()) reachable = flood(Cube(layers));
  headline =
      answer == kNoPath ? name + ": no path, so the answer is -1" : fmt::format("{}: {} moves", name, answer);
  explanation = answer == kNoPath ? explain_no_path(*this) : explain_path(*this);
}

std::string Scene::stack_title() const {
  return fmt::format("The {}, from bottom to top (turns are clockwise)",
                     answer == kNoPath ? "nearest miss" : "best stack");
}

int Scene::climb_after(std::size_t step) const {
  return step + 1 < path.size() ? path[step + 1].layer - path[step].layer : 0;
}

std::vector<std::string> Scene::directions() const {
  std::vector<std::string> lines;
  const auto direction_after = [&](std::size_t step) {
    return step + 1 < path.size() ? direction_between(path[step], path[step + 1]) : "";
  };
  for (std::size_t step = 0; step < path.size(); ++step) {
    const std::size_t first = step;
    std::string moves;
    while (step + 1 < path.size() && climb_after(step) == 0) {
      const std::size_t from = step;
      while (direction_after(step) == direction_after(from)) ++step;
      moves += fmt::format("{} {}, ", direction_after(from), step - from);
    }
    moves += step + 1 < path.size() ? direction_after(step) : answer == kNoPath ? "stuck" : "exit";
    const std::string steps =
        first == step ? fmt::format("step {}", step) : fmt::format("steps {}-{}", first, step);
    lines.push_back(fmt::format("{} on layer {}: {}", steps, path[step].layer, moves));
  }
  return lines;
}

}  // namespace platemaze::internal
