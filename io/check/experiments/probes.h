#pragma once

#include <array>
#include <vector>

#include "engine/generate/random.h"
#include "io/check/experiments/wrong_solver.h"

// Puzzles that each ask one thing of a solver.
namespace platemaze::internal {

// The first three go toward the exit, and the others are their opposites.
enum Direction { kUpward, kSouthward, kEastward, kDownward, kNorthward, kWestward };
constexpr int kDirections = 6;

// A path from entrance to exit that touches itself nowhere, and that no rearrangement of its layers shortens.
struct Route {
  explicit Route(std::span<const std::uint8_t> in_order);

  std::vector<std::uint8_t> path;
  Cube cells;
  int length;
  bool is_unique;                         // no other arrangement of its layers has a path, but for the mirror
  std::array<Cube, kDirections> entered;  // the cells that it moves into, in each direction
  std::array<Cube, kDirections> left;     // and those that it moves out of
};

// The arrangement that a puzzle is made to need. The default is ready stacked: in order, with no turns.
struct OrderAndTurns {
  PerLayer order = {0, 1, 2, 3, 4};
  PerLayer turns{};

  static OrderAndTurns of(Arrangement packed);
  static OrderAndTurns at_random(Random& random);

  [[nodiscard]] OrderAndTurns mirror() const;
  // How many plates are out of place, plus how many are turned.
  [[nodiscard]] int disorder() const;
  // The puzzle that this arrangement makes into that stack.
  [[nodiscard]] Puzzle puzzle_for(Cube stack) const;

  friend bool operator==(const OrderAndTurns&, const OrderAndTurns&) = default;
};

// A puzzle whose only open cells are one route. Its route, order and turns can be changed one at a time.
struct Snake {
  Route route;
  OrderAndTurns arrangement;

  // Of a puzzle that has a path: the cells of its best one, where they lie.
  static Snake within(const Puzzle& puzzle);

  [[nodiscard]] Puzzle puzzle() const { return arrangement.puzzle_for(route.cells); }
};

// Some hundreds of routes, shortest first, and of every length up to the longest known.
const std::vector<Route>& known_routes();
std::span<const Route> routes_of_length(int length);

// A new route that is unique. Each of that length is as likely as any other, so this is slow beyond 16 moves.
Route random_route(int length, Random& random);

// Gives a snake with a defect that only a solver which breaks a rule gets past. `kind` wraps round.
constexpr int kKindsOfBrokenSnake = 7;
Puzzle broken_snake(int kind, Random& random);

}  // namespace platemaze::internal
