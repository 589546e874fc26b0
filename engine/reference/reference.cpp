#include "engine/reference/reference.h"

#include <algorithm>

namespace platemaze::internal::reference {
namespace {

struct Point {
  int z;
  int y;
  int x;
};

// The step down comes last, so that leaving it out shortens the list.
constexpr std::array<Point, 6> kSteps = {
    {{0, 0, 1}, {0, 0, -1}, {0, 1, 0}, {0, -1, 0}, {1, 0, 0}, {-1, 0, 0}}};

bool is_open(const Stack& stack, Point at) {
  const auto inside = [](int coordinate) { return coordinate >= 0 && coordinate < kSide; };
  return inside(at.z) && inside(at.y) && inside(at.x) && (*stack[at.z])[at.y][at.x];
}

// Calls `visit` with each of the 120 x 1024 stacks until it returns false.
template <class Visit>
void for_each_stack(const Puzzle& puzzle, Visit visit) {
  const TurnedGrids grids = turned_grids(puzzle);
  std::array<int, kSide> order = {0, 1, 2, 3, 4};
  do {
    for (int turns = 0; turns < 1024; ++turns) {
      Stack stack{};
      for (int z = 0; z < kSide; ++z) stack[z] = &grids[order[z]][turns >> 2 * z & 3];
      if (!visit(stack)) return;
    }
  } while (std::next_permutation(order.begin(), order.end()));
}

}  // namespace

TurnedGrids turned_grids(const Puzzle& puzzle) {
  TurnedGrids grids{};
  for (int plate = 0; plate < kSide; ++plate) {
    for (int cell = 0; cell < kPlateCells; ++cell) {
      int y = cell / kSide;
      int x = cell % kSide;
      for (Grid& grid : grids[plate]) {
        grid[y][x] = puzzle.is_open(plate * kPlateCells + cell);
        const int row = y;
        y = x;
        x = kSide - 1 - row;
      }
    }
  }
  return grids;
}

Answer distance(const Stack& stack, Moves moves) {
  if (!is_open(stack, {0, 0, 0}) || !is_open(stack, {4, 4, 4})) return kNoPath;
  const std::size_t step_count = moves == Moves::kAll ? kSteps.size() : kSteps.size() - 1;
  // Counts the cells of the path, so that 0 can mean unvisited.
  std::array<std::array<std::array<std::uint8_t, kSide>, kSide>, kSide> depth{};
  std::array<Point, kCubeCells> queue;
  std::size_t size = 0;
  queue[size++] = {0, 0, 0};
  depth[0][0][0] = 1;
  for (std::size_t head = 0; head < size; ++head) {
    const Point at = queue[head];
    for (std::size_t i = 0; i < step_count; ++i) {
      const Point next = {at.z + kSteps[i].z, at.y + kSteps[i].y, at.x + kSteps[i].x};
      if (!is_open(stack, next) || depth[next.z][next.y][next.x] != 0) continue;
      depth[next.z][next.y][next.x] = depth[at.z][at.y][at.x] + 1;
      queue[size++] = next;
    }
  }
  return depth[4][4][4] == 0 ? kNoPath : depth[4][4][4] - 1;
}

Answer solve(const Puzzle& puzzle, Moves moves) {
  Answer best = kNoPath;
  for_each_stack(puzzle, [&](const Stack& stack) {
    const Answer length = distance(stack, moves);
    if (length != kNoPath && (best == kNoPath || length < best)) best = length;
    return best != kShortestPath;
  });
  return best;
}

Census census(const Puzzle& puzzle) {
  Census census;
  for_each_stack(puzzle, [&](const Stack& stack) {
    ++census[distance(stack)];
    return true;
  });
  return census;
}

}  // namespace platemaze::internal::reference
