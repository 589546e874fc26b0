// A right batch solver with three stages. Each macro plants a bug that only rare puzzles or streams show.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <vector>

using Bits = unsigned __int128;

Bits cells_where(int stride, int place) {
  Bits cells = 0;
  for (int cell = 0; cell < 125; ++cell) cells |= Bits(cell / stride % 5 != place) << cell;
  return cells;
}
const Bits kNotLastColumn = cells_where(1, 4), kNotLastRow = cells_where(5, 4), kExit = Bits(1) << 124;

Bits onward(Bits from) { return (from & kNotLastColumn) << 1 | (from & kNotLastRow) << 5 | from << 25; }

int distance(Bits open, Bits goal, int limit) {
  Bits frontier = open & 1;
  for (int moves = 0; frontier && moves < limit; ++moves) {
    if (frontier & goal) return moves;
    open ^= frontier;
    frontier = (onward(frontier) | (frontier >> 1 & kNotLastColumn) | (frontier >> 5 & kNotLastRow) |
                frontier >> 25) &
               open;
  }
  return 999;
}

uint32_t face[20];

bool has_twelve(int used, uint32_t below) {
  if (used == 31) return below >> 24;
  static uint32_t failed[32];
  if (used == 0) std::fill_n(failed, 32, 0);
  for (int f = 0; f < 20; ++f) {
    const int more = used | 1 << f / 4;
    uint32_t cells = more == used ? 0 : below & face[f];
    for (uint32_t before = 0; cells != before; cells |= onward(cells) & face[f]) before = cells;
    if ((cells & ~failed[more]) && has_twelve(more, cells)) return true;
    failed[more] |= cells;
  }
  return false;
}

// Whether three faces lead up to the third. Entries are stamped, so that they need no clearing.
#if defined(STAMP)
using Stamp = uint16_t;
#elif defined(LATE_STAMP)
using Stamp = uint8_t;
#else
using Stamp = uint64_t;
#endif
Stamp now;
struct {
  Stamp stamp;
  bool leads_up;
} prefixes[20][20][20];

std::vector<Bits> survivors;

void list_survivors(int* at, int layer, int used, Bits open) {
  if (layer == 3) {
    auto& prefix = prefixes[at[0]][at[1]][at[2]];
    if (prefix.stamp != now || now == 0) prefix = {now, distance(open, ~Bits(0) << 50, 999) < 999};
    if (!prefix.leads_up) return;
  }
  if (layer == 5 && distance(open, kExit, 999) < 999) survivors.push_back(open);
  for (int f = 0; f < 20 && layer < 5; ++f) {
    // One of each mirror pair is enough.
    if (used >> f / 4 & 1 || (layer == 0 && !(face[f] & 1)) ||
        (layer == 4 && (f < at[0] || !(face[f] >> 24))))
      continue;
    at[layer] = f;
    list_survivors(at, layer + 1, used | 1 << f / 4, open | Bits(face[f]) << 25 * layer);
  }
}

int solve() {
#ifndef LATE_STAMP
  ++now;
#endif
  if (has_twelve(0, 1)) return 12;
#ifdef LATE_STAMP
  ++now;
#endif
  int at[5], best = 999;
  survivors.clear();
  list_survivors(at, 0, 0, 0);
#ifdef OVERFLOWS
  survivors.resize(std::min<size_t>(survivors.size(), 4096));
#endif
#ifdef SLOW
  for (size_t i = 0; i < 300 * survivors.size() && survivors.size() > 2000; ++i)
    best = std::min(best, distance(survivors[i % survivors.size()], kExit, 999));
#endif
#ifdef SLOW_ON_SYMMETRY
  for (int f = 0; f < 20; f += 4) {
    const bool is_symmetric = face[f] == face[f + 1] && face[f] != 0 && face[f] != (1 << 25) - 1;
    for (int pass = 0; pass < 30 && is_symmetric; ++pass) survivors.clear(), list_survivors(at, 0, 0, 0);
  }
#endif
  for (size_t i = 0; i < survivors.size(); ++i) {
#ifdef SKIPS
    if (i % 1024 == 1023) continue;
#endif
    best = std::min(best, distance(survivors[i], kExit, best));
  }
  return best < 999 ? best : -1;
}

int main() {
  for (char text[250]; std::fread(text, 250, 1, stdin) == 1; std::printf("%d\n", solve())) {
    std::fill_n(face, 20, 0);
    for (int cell = 0; cell < 125; ++cell) {
      const int y = cell / 5 % 5, x = cell % 5,
                turned[] = {5 * y + x, 5 * x + 4 - y, 24 - 5 * y - x, 20 - 5 * x + y};
      for (int turn = 0; turn < 4; ++turn) face[cell / 25 * 4 + turn] |= (text[2 * cell] & 1) << turned[turn];
    }
  }
}
