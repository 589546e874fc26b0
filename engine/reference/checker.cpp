#include "engine/reference/checker.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "engine/reference/reference.h"

namespace platemaze::internal::reference {

std::optional<std::string> find_flaw(const Puzzle& puzzle, std::int64_t length,
                                     const StatedWitness& witness) {
  using Point = std::array<int, 3>;
  const auto& [order, turns, path] = witness;
  const auto all_below = [](const auto& numbers, int limit) {
    return std::ranges::all_of(numbers, [&](int number) { return number >= 0 && number < limit; });
  };
  if (!std::ranges::is_permutation(order, std::array{0, 1, 2, 3, 4}))
    return "the order does not use each plate once";
  if (turns.size() != kSide || !all_below(turns, kTurns)) return "the turns are not five numbers from 0 to 3";
  if (path.empty() || path.front() != Point{0, 0, 0}) return "the path does not start at the entrance";
  if (path.back() != Point{4, 4, 4}) return "the path does not end at the exit";
  if (std::cmp_not_equal(path.size() - 1, length))
    return "the path has " + std::to_string(path.size() - 1) + " moves";

  const TurnedGrids grids = turned_grids(puzzle);
  for (std::size_t step = 0; step < path.size(); ++step) {
    const auto flaw = [&](const char* what) {
      return "step " + std::to_string(step) + " of the path " + what;
    };
    if (!all_below(path[step], kSide)) return flaw("is outside the cube");
    const auto [z, y, x] = path[step];
    if (!grids[order[z]][turns[z]][y][x]) return flaw("is on a blocked cell");
    if (step == 0) continue;
    const auto [from_z, from_y, from_x] = path[step - 1];
    if (std::abs(z - from_z) + std::abs(y - from_y) + std::abs(x - from_x) != 1)
      return flaw("is not next to the one before");
  }
  return std::nullopt;
}

}  // namespace platemaze::internal::reference
