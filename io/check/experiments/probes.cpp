#include "io/check/experiments/probes.h"

#include <algorithm>
#include <optional>

#include "engine/generate/suites.h"
#include "engine/search/census.h"
#include "engine/search/solve.h"
#include "engine/search/witness.h"

namespace platemaze::internal {
namespace {

constexpr std::array<int, kDirections> kStrides = {kUp, kSouth, kEast, -kUp, -kSouth, -kEast};
constexpr int kAxes = kDirections / 2;

// The moves in a random order, if they stay inside the cube and their path touches itself nowhere.
std::optional<Route> try_route(int length, Random& random) {
  std::vector<int> moves;
  moves.reserve(length);
  for (int i = 0; i < kShortestPath; ++i) moves.push_back(i % kAxes);
  while (std::ssize(moves) < length) {
    const int axis = random.below(kAxes);
    moves.insert(moves.end(), {axis, axis + kAxes});
  }
  random.shuffle(moves);
  std::array<int, kAxes> place{};
  std::vector<std::uint8_t> path = {0};
  path.reserve(length + 1);
  for (const int move : moves) {
    int& along = place[move % kAxes];
    along += move < kAxes ? 1 : -1;
    if (along < 0 || along >= kSide) return std::nullopt;
    path.push_back(path.back() + kStrides[move]);
  }
  const Cube cells = Cube::of(path);
  if (shortest_path(cells) != length || solve(puzzle_of(cells)) != length) return std::nullopt;
  return Route(path);
}

std::vector<Route> gather_routes() {
  constexpr int kDrawn = 240;
  constexpr int kLongestUnique = 28;
  Random random(0);
  std::vector<Route> routes;
  routes.reserve(kDrawn);
  for (int i = 0; i < kDrawn; ++i) routes.push_back(random_route(kShortestPath + kDetour * (i % 2), random));
  for (const Puzzle& puzzle : puzzles_of(Suite::kFull)) {
    if (solve(puzzle) <= kShortestPath + kDetour) continue;
    const Route route = Snake::within(puzzle).route;
    if (route.is_unique || route.length > kLongestUnique) routes.push_back(route);
  }
  std::ranges::stable_sort(routes, {}, &Route::length);
  return routes;
}

}  // namespace

Route::Route(std::span<const std::uint8_t> in_order)
    : path(in_order.begin(), in_order.end()),
      cells(Cube::of(path)),
      length(static_cast<int>(path.size()) - 1),
      is_unique(take_census(puzzle_of(cells))[length] == 2) {
  for (int step = 0; step < length; ++step) {
    const auto direction = std::ranges::find(kStrides, path[step + 1] - path[step]) - kStrides.begin();
    left[direction] = left[direction] | Cube::only(path[step]);
    entered[direction] = entered[direction] | Cube::only(path[step + 1]);
  }
}

OrderAndTurns OrderAndTurns::of(Arrangement packed) {
  OrderAndTurns arrangement;
  for (int z = 0; z < kSide; ++z) {
    arrangement.order[z] = plate_of(packed[z]);
    arrangement.turns[z] = turn_of(packed[z]);
  }
  return arrangement;
}

OrderAndTurns OrderAndTurns::at_random(Random& random) {
  OrderAndTurns arrangement;
  random.shuffle(arrangement.order);
  for (int& turn : arrangement.turns) turn = random.below(kTurns);
  return arrangement;
}

OrderAndTurns OrderAndTurns::mirror() const {
  OrderAndTurns arrangement = *this;
  std::ranges::reverse(arrangement.order);
  std::ranges::reverse(arrangement.turns);
  for (int& turn : arrangement.turns) turn = half_turned(turn);
  return arrangement;
}

int OrderAndTurns::disorder() const {
  int count = 0;
  for (int z = 0; z < kSide; ++z) count += (order[z] != z ? 1 : 0) + (turns[z] != 0 ? 1 : 0);
  return count;
}

Puzzle OrderAndTurns::puzzle_for(Cube stack) const {
  Puzzle puzzle;
  for (int z = 0; z < kSide; ++z)
    puzzle.plates[order[z]] = turned(stack.layer(z), (kTurns - turns[z]) % kTurns);
  return puzzle;
}

Snake Snake::within(const Puzzle& puzzle) {
  Witness witness = find_witness(puzzle, solve(puzzle));
  const Arrangement mirror = witness.arrangement.mirror();
  if (OrderAndTurns::of(mirror).disorder() < OrderAndTurns::of(witness.arrangement).disorder())
    witness = trace_path(mirror, Cube(stack_of(Faces(puzzle), mirror)), Cube::exit());
  return {Route(witness.path()), OrderAndTurns::of(witness.arrangement)};
}

const std::vector<Route>& known_routes() {
  static const std::vector<Route> routes = gather_routes();
  return routes;
}

std::span<const Route> routes_of_length(int length) {
  return {std::ranges::lower_bound(known_routes(), length, {}, &Route::length),
          std::ranges::upper_bound(known_routes(), length, {}, &Route::length)};
}

Route random_route(int length, Random& random) {
  for (;;) {
    if (const auto route = try_route(length, random); route && route->is_unique) return *route;
  }
}

Puzzle broken_snake(int kind, Random& random) {
  enum { kCornerClosed, kCellClosed, kPlateFlipped, kPlateShared, kExitMoved, kPartTurned, kNoise };
  kind %= kKindsOfBrokenSnake;
  const auto routes = routes_of_length(kind == kPartTurned ? kShortestPath + kDetour : kShortestPath);
  Puzzle puzzle = puzzle_of(routes[random.below(static_cast<int>(routes.size()))].cells);
  Plate& plate = puzzle.plates[random.below(kSide)];
  switch (kind) {
    case kCornerClosed:
      puzzle.toggle(random.one_in(2) ? 0 : kCubeCells - 1);
      break;
    case kCellClosed:
      plate &= plate - 1;
      break;
    case kPlateFlipped:
      plate = flipped(plate);
      break;
    case kPlateShared:
      puzzle.plates[0] |= std::exchange(puzzle.plates[1 + random.below(kTopLayer)], 0);
      break;
    case kExitMoved:
      puzzle.plates[kTopLayer] = (puzzle.plates[kTopLayer] | kFirstRow | kFirstColumn << 1) & ~kExit;
      break;
    case kPartTurned:
      plate = (plate & ~first_group_of(plate)) | turned(first_group_of(plate));
      break;
    default:
      return random_puzzle(random, kFullDensity / 4);
  }
  return puzzle;
}

}  // namespace platemaze::internal
