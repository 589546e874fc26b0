#include "engine/search/witness.h"

#include <stdexcept>

namespace platemaze::internal {

Witness trace_path(Arrangement arrangement, Cube open, Cube goal) {
  std::array<Cube, kCubeCells + 1> at_distance = {goal};
  Witness witness = {.answer = 0, .arrangement = arrangement};
  for (Cube frontier = goal; !(frontier & Cube::entrance());) {
    if (!frontier) throw std::logic_error("there is no path to trace");
    open = open - frontier;
    at_distance[++witness.answer] = frontier = frontier.neighbours() & open;
  }
  for (int step = 1; step <= witness.answer; ++step) {
    const Cube closer = Cube::only(witness.cells[step - 1]).neighbours() & at_distance[witness.answer - step];
    witness.cells[step] = static_cast<std::uint8_t>(closer.first());
  }
  return witness;
}

// The cells by how many moves they would be from the exit if nothing were blocked.
constexpr auto kByMovesLeft = [] {
  std::array<Cube, kShortestPath + 1> cells{};
  for (int index = 0; index < kCubeCells; ++index) {
    Cube& same = cells[Cell::at(index).moves_left()];
    same = same | Cube::only(index);
  }
  return cells;
}();

Witness find_witness(const Puzzle& puzzle, Answer answer, const Kernel& kernel) {
  if (answer == kNoPath) return {};
  // The tie rule is the order of a sweep with no executor, so the first arrival wins. It prefers the earlier
  // plate at the bottom, as does the choice between mirrors.
  const Sweep sweep({.kernel = &kernel}, puzzle, Mirrors::kOneOfEach);
  Bound bound(answer + 1, answer);
  Arrangement first{};
  const auto take_first = [&](Slab slab, std::uint64_t members, int length) {
    if (!bound.is_final()) first = slab[*Members(members)];
    bound.lower_to(length);
  };
  SearchStats uncounted;
  sweep.for_slabs(
      bound, [&](std::span<const Slab> slabs) { sweep.search(slabs, bound, take_first); }, uncounted);
  if (bound.best() != answer) throw std::logic_error("the sweep does not confirm the answer");
  return trace_path(first, Cube(sweep.stack(first)), Cube::exit());
}

Witness find_nearest_miss(const Puzzle& puzzle) {
  const Sweep sweep({}, puzzle, Mirrors::kBoth);
  Witness nearest;
  int fewest_left = kShortestPath + 1;
  const auto try_slabs = [&](std::span<const Slab> slabs) {
    for (const Slab slab : slabs) {
      for (int member = 0; member < Slab::kSize; ++member) {
        const Cube reached = flood(Cube(sweep.stack(slab[member])));
        for (int left = 0; left < fewest_left; ++left) {
          if (const Cube goals = reached & kByMovesLeft[left]) {
            fewest_left = left;
            nearest = trace_path(slab[member], reached, Cube::only(goals.first()));
          }
        }
      }
    }
  };
  SearchStats uncounted;
  sweep.for_slabs(Bound(), try_slabs, uncounted);
  return nearest;
}

}  // namespace platemaze::internal
