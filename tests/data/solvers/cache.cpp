// A right batch solver. It reads puzzles until its input ends, and remembers their answers.
#include <algorithm>
#include <array>
#include <cstdio>
#include <map>

using Plates = std::array<unsigned, 5>;  // row y, column x is bit 6y + x
constexpr unsigned kExit = 1U << 28;

unsigned turned(unsigned plate) {
  unsigned result = 0;
  for (int cell = 0; cell < 25; ++cell)
    result |= (plate >> (cell / 5 * 6 + cell % 5) & 1) << (cell % 5 * 6 + 4 - cell / 5);
  return result;
}

int shortest(const Plates& open, int best) {
  Plates seen = {1};
  for (int moves = 1; moves < best; ++moves) {
    Plates next;
    for (int z = 0; z < 5; ++z) {
      const unsigned s = seen[z];
      next[z] =
          (s | s << 1 | s >> 1 | s << 6 | s >> 6 | (z > 0 ? seen[z - 1] : 0) | (z < 4 ? seen[z + 1] : 0)) &
          open[z];
    }
    if (next[4] & kExit) return moves;
    if (next == seen) break;
    seen = next;
  }
  return best;
}

int solve(const Plates& plates) {
  unsigned faces[5][4];
  for (int i = 0; i < 20; ++i) faces[i / 4][i % 4] = i % 4 ? turned(faces[i / 4][i % 4 - 1]) : plates[i / 4];
  int best = 999;
  int order[] = {0, 1, 2, 3, 4};
  do {
    for (int turns = 0; turns < 1024 && best > 12 && order[0] < order[4]; ++turns) {
      Plates open;
      for (int z = 0; z < 5; ++z) open[z] = faces[order[z]][turns >> 2 * z & 3];
      if ((open[0] & 1) && (open[4] & kExit)) best = shortest(open, best);
    }
  } while (std::next_permutation(order, order + 5));
  return best == 999 ? -1 : best;
}

// The order of the plates makes no difference to the answer.
Plates key_of(Plates p) {
  std::sort(p.begin(), p.end());
  return p;
}

int main() {
  std::map<Plates, int> cache;
  Plates plates{};
  for (int cell = 0, open = 0; std::scanf("%d", &open) == 1; cell = (cell + 1) % 125) {
    plates[cell / 25] |= open << (cell / 5 % 5 * 6 + cell % 5);
    if (cell < 124) continue;
    const auto [entry, is_new] = cache.emplace(key_of(plates), 0);
    if (is_new) entry->second = solve(plates);
    std::printf("%d\n", entry->second);
    plates = {};
  }
}
