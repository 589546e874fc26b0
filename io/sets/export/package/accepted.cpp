// Tries every order and turn of the plates, with a breadth-first search in each.
#include <algorithm>
#include <array>
#include <iostream>

namespace {

constexpr int kNone = 1000;
constexpr int kDirections = 6;
constexpr int kMoves[6][3] = {{0, 0, 1}, {0, 1, 0}, {1, 0, 0}, {0, 0, -1}, {0, -1, 0}, {-1, 0, 0}};

using Plate = std::array<std::array<int, 5>, 5>;
using Stack = std::array<const Plate*, 5>;

int shortest(const Stack& stack) {
  if ((*stack[0])[0][0] == 0 || (*stack[4])[4][4] == 0) return kNone;
  std::array<int, 125> distance;
  distance.fill(kNone);
  distance[0] = 0;
  std::array<int, 125> queue = {0};
  for (int head = 0, tail = 1; head < tail; ++head) {
    const int from = queue[head];
    for (int move = kDirections - 1; move >= 0; --move) {
      const int z = from / 25 + kMoves[move][0];
      const int y = from / 5 % 5 + kMoves[move][1];
      const int x = from % 5 + kMoves[move][2];
      if (std::min({z, y, x}) < 0 || std::max({z, y, x}) > 4 || (*stack[z])[y][x] == 0) continue;
      const int to = 25 * z + 5 * y + x;
      if (distance[to] != kNone) continue;
      distance[to] = distance[from] + 1;
      queue[tail++] = to;
    }
  }
  return distance[124];
}

}  // namespace

int main() {
  Plate faces[5][4];
  for (auto& face : faces) {
    for (int cell = 0; cell < 25; ++cell) std::cin >> face[0][cell / 5][cell % 5];
    for (int turn = 1; turn < 4; ++turn) {
      for (int cell = 0; cell < 25; ++cell)
        face[turn][cell % 5][4 - cell / 5] = face[turn - 1][cell / 5][cell % 5];
    }
  }

  int best = kNone;
  std::array<int, 5> order = {0, 1, 2, 3, 4};
  do {
    for (int turns = 0; turns < 1024 && best > 12; ++turns) {
      Stack stack;
      for (int z = 0; z < 5; ++z) stack[z] = &faces[order[z]][turns >> 2 * z & 3];
      best = std::min(best, shortest(stack));
    }
  } while (std::next_permutation(order.begin(), order.end()));
  std::cout << (best == kNone ? -1 : best) << '\n';
}
