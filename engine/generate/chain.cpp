#include "engine/generate/chain.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/search/sweep.h"

namespace platemaze::internal {
namespace {

using Rewrite = SnakePath::Rewrite;

// Each way to add a pair is drawn this many times as seldom as dropping that pair.
constexpr int kDropsPerAdd = 2;

// What to draw from, at any place in the path. These shares mixed soonest.
constexpr auto kProposals = [] {
  using enum Rewrite::Kind;
  constexpr std::array kShares = {8, 5, 3, 2, 2, 1, 1, 1};
  constexpr std::array kSwaps = {20, 10, 5, 3, 2, 1, 1, 1};
  constexpr auto kSum = [](auto shares) { return std::accumulate(shares.begin(), shares.end(), 0); };
  std::array<Rewrite, kSum(kShares) * (SnakePath::kSteps + kDropsPerAdd) + kSum(kSwaps)> all{};
  auto* next = all.begin();
  for (int i = 0; i < std::ssize(kShares); ++i) {
    for (SnakePath::Step step = 0; step < SnakePath::kSteps; ++step)
      next = std::fill_n(next, kShares[i], Rewrite{kAddPair, 0, i + 2, step});
    next = std::fill_n(next, kShares[i] * kDropsPerAdd, Rewrite{kDropPair, 0, i + 2, 0});
    next = std::fill_n(next, kSwaps[i], Rewrite{kSwapEnds, 0, i, 0});
  }
  return all;
}();

// The chance that a cell stays open when the path leaves it.
constexpr double kStaysOpen = 1.0 / 6;

double count_shortest_paths(Cube open) {
  std::array<double, kCubeCells> ways = {1};
  for (Cube frontier = Cube::entrance(); !(frontier & Cube::exit());) {
    open = open - frontier;
    const Cube next = frontier.neighbours() & open;
    for (Cube cells = next; cells;) {
      const int cell = cells.take_first();
      for (Cube from = Cube::only(cell).neighbours() & frontier; from;) ways[cell] += ways[from.take_first()];
    }
    frontier = next;
  }
  return ways.back();
}

}  // namespace

double chance_of(int open, double density) {
  return std::pow(density, open) * std::pow(1 - density, kCubeCells - open);
}

// The path's own cells must be open. For 12 that is all. For a longer path, the rest is a least-squares fit
// to what the chain found, and is mostly within a factor of two.
double rough_total(int length, double density) {
  const double path_is_open = std::pow(density, length + 1);
  if (length == kShortestPath) return SnakePath::kPathsOfTwelve * path_is_open;
  const double x = (length - 30) / 10.0;
  const double y = std::log1p(-density);
  const double paths = 23.16 + x * (4.43 - x * (2.39 + x * 0.53));
  const double closed = 35.23 + x * (12.46 - x * 2.07) - y * (10.42 - x * 4.49);
  return path_is_open * std::exp(paths + closed * y);
}

void Weights::add(int length, double density, double factor) {
  for (int open = length + 1; open <= kCubeCells; ++open)
    (*this)(length, open) += factor * chance_of(open, density);
}

Chain::Chain(const Weights& weights, Random& random)
    : weights_(weights), random_(random), path_(SnakePath::any_of_twelve(random)), open_(path_.cells()) {}

void Chain::advance() {
  constexpr int kStepsPerToggle = 16;
  for (int step = 0; step < kStepsAtOnce; ++step)
    step % kStepsPerToggle == 0 ? toggle_a_cell() : rewrite_the_path();
}

bool Chain::is_beaten(Cube open, int length) {
  return length > kShortestPath &&
         (shortest_path(open, length) < length || killers_.refute_quickly(open, {length}) ||
          killers_.refute_by_sieve(open, {length}));
}

void Chain::toggle_a_cell() {
  const Cube cell = Cube::only(random_.below(kCubeCells));
  if (cell & path_.cells()) return;
  // Closing a cell never shortens a path, so it needs no search.
  const bool closes = static_cast<bool>(cell & open_);
  const Cube open = closes ? open_ - cell : open_ | cell;
  const double odds = weights_(answer(), open.size()) / weights_(answer(), open_.size());
  if (happens(odds) && (closes || !is_beaten(open, answer()))) open_ = open;
}

// A Metropolis-Hastings step. A rewrite and its inverse fit at equally many places.
void Chain::rewrite_the_path() {
  Rewrite rewrite = kProposals[random_.below(kProposals.size())];
  const int spare = answer() - rewrite.between - (rewrite.kind == Rewrite::kAddPair ? 0 : 2);
  rewrite.first = random_.below(spare + 1);
  const Cube path = path_.cells_after(rewrite);
  if (!path) return;
  const int length = path_.length_after(rewrite);

  // The Hastings ratio is the chance of drawing the way back, over that of drawing this way.
  double hastings = length > answer() ? kDropsPerAdd : length < answer() ? 1.0 / kDropsPerAdd : 1;
  Cube open = (open_ - path_.cells()) | path;
  const auto chance_in = [](Cube cube, Cube cell) { return cube & cell ? kStaysOpen : 1 - kStaysOpen; };
  for (Cube left = path_.cells() - path; left;) {
    const Cube cell = Cube::only(left.take_first());
    if (happens(kStaysOpen)) open = open | cell;
    hastings /= chance_in(open, cell);
  }
  for (Cube entered = path - path_.cells(); entered;)
    hastings *= chance_in(open_, Cube::only(entered.take_first()));

  const double odds = hastings * weights_(length, open.size()) / weights_(answer(), open_.size());
  if (!happens(odds) || is_beaten(open, length)) return;
  path_.apply(rewrite);
  open_ = open;
}

double Chain::shortest_paths() const {
  const Puzzle puzzle = puzzle_of(open_);
  const Faces faces(puzzle);
  double paths = 0;
  search_each(puzzle, faces, Bound(answer() + 1, 0), [&](Arrangement at, int /*count*/, int /*length*/) {
    paths += count_shortest_paths(Cube(stack_of(faces, at)));
  });
  return paths;
}

}  // namespace platemaze::internal
