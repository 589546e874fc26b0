#include "engine/generate/snake.h"

#include <algorithm>

namespace platemaze::internal {
namespace {

using Rewrite = SnakePath::Rewrite;
using Step = SnakePath::Step;

// The last is no step at all.
constexpr Step kStay = SnakePath::kSteps;
constexpr std::array<int, kStay + 1> kOffsets = {kEast, -kEast, kSouth, -kSouth, kUp, -kUp, 0};

// The cells from which each step would leave the cube.
constexpr auto kEdges = [] {
  const Cube all(kOpenPuzzle.plates);
  return std::array{all - all.behind<kEast>(),
                    all - all.ahead<kEast>(),
                    all - all.behind<kSouth>(),
                    all - all.ahead<kSouth>(),
                    all - all.behind<kUp>(),
                    all - all.ahead<kUp>(),
                    Cube()};
}();

// Whether some cell has three neighbours or more among the others.
bool has_fork(Cube cells) {
  Cube one;
  Cube two;
  Cube three;
  for (const Cube near : {cells.ahead<kEast>(), cells.behind<kEast>(), cells.ahead<kSouth>(),
                          cells.behind<kSouth>(), cells.ahead<kUp>(), cells.behind<kUp>()}) {
    three = three | (two & near);
    two = two | (one & near);
    one = one | near;
  }
  return static_cast<bool>(cells & three);
}

// The steps at each end of the stretch, before and after a rewrite.
int old_ends(const Rewrite& rewrite) { return rewrite.kind == Rewrite::kAddPair ? 0 : 1; }
int new_ends(const Rewrite& rewrite) { return rewrite.kind == Rewrite::kDropPair ? 0 : 1; }

}  // namespace

SnakePath::SnakePath(const std::array<Step, kShortestPath>& steps) {
  std::ranges::copy(steps, steps_.begin());
  first_cells_[1] = Cube::entrance();
  walk_from(0);
}

// Three straight runs, and then any number of exchanges, so that straight paths and winding ones both occur.
SnakePath SnakePath::some_of_twelve(Random& random) {
  std::array<Step, 3> axes = {0, 2, 4};
  random.shuffle(axes);
  std::array<Step, kShortestPath> steps{};
  for (int i = 0; i < kShortestPath; ++i) steps[i] = axes[i / (kSide - 1)];
  for (int exchanges = 2 + random.below(kShortestPath); exchanges > 0; --exchanges) {
    Step& one = steps[random.below(kShortestPath)];
    std::swap(one, steps[random.below(kShortestPath)]);
  }
  return SnakePath(steps);
}

SnakePath SnakePath::any_of_twelve(Random& random) {
  std::array<Step, kShortestPath> steps = {0, 0, 0, 0, 2, 2, 2, 2, 4, 4, 4, 4};
  random.shuffle(steps);
  return SnakePath(steps);
}

void SnakePath::walk_from(int first) {
  Cube cell = first_cells_[first + 1] - first_cells_[first];
  for (int i = first; i < length_; ++i) {
    cell = cell.shifted(kOffsets[steps_[i]]);
    first_cells_[i + 2] = first_cells_[i + 1] | cell;
  }
}

int SnakePath::length_after(const Rewrite& rewrite) const {
  return length_ + 2 * (new_ends(rewrite) - old_ends(rewrite));
}

Cube SnakePath::cells_after(const Rewrite& rewrite) const {
  const int first = rewrite.first;
  const int last = first + rewrite.between + 2 * old_ends(rewrite);
  // A pair with fewer than two steps between would fold the path against itself.
  if (last > length_ || (rewrite.kind != Rewrite::kSwapEnds && rewrite.between < 2)) return {};
  Step back = kStay;
  Step on = rewrite.step;
  if (rewrite.kind != Rewrite::kAddPair) {
    back = steps_[first] ^ 1;
    if (rewrite.kind != Rewrite::kSwapEnds && back != steps_[last - 1]) return {};
    on = rewrite.kind == Rewrite::kSwapEnds   ? steps_[last - 1]
         : rewrite.kind == Rewrite::kDropPair ? kStay
                                              : on;
  }
  // The sliding cells go back by the stretch's old first step, and on by its new one.
  const Cube sliding = first_cells_[last + 1 - old_ends(rewrite)] - first_cells_[first + old_ends(rewrite)];
  const Cube halfway = sliding.shifted(kOffsets[back]);
  const Cube slid = halfway.shifted(kOffsets[on]);
  const Cube kept =
      first_cells_[first + new_ends(rewrite)] | (cells() - first_cells_[last + 1 - new_ends(rewrite)]);
  const bool collides = static_cast<bool>((sliding & kEdges[back]) | (halfway & kEdges[on]) | (slid & kept));
  return collides || slid == sliding || has_fork(kept | slid) ? Cube() : kept | slid;
}

void SnakePath::apply(const Rewrite& rewrite) {
  const auto [kind, first, between, step] = rewrite;
  const auto old = steps_;
  const int last = first + between + 2 * old_ends(rewrite);
  auto* next = &steps_[first];
  if (kind != Rewrite::kDropPair) *next++ = kind == Rewrite::kSwapEnds ? old[last - 1] : step;
  next = std::copy_n(&old[first + old_ends(rewrite)], between, next);
  if (kind != Rewrite::kDropPair) *next++ = kind == Rewrite::kSwapEnds ? old[first] : step ^ 1;
  std::copy(&old[last], &old[length_], next);
  length_ = length_after(rewrite);
  walk_from(first);
}

}  // namespace platemaze::internal
