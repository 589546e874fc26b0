#include "engine/generate/breeding.h"

#include <numeric>
#include <utility>
#include <vector>

#include "engine/generate/families.h"
#include "engine/generate/snake.h"
#include "engine/search/census.h"

namespace platemaze::internal {
namespace {

using Rewrite = SnakePath::Rewrite;

// What to draw from, at any place in the path. Most lengthen it, and the others get it out of dead ends.
// These shares reached long answers soonest.
constexpr auto kRewrites = [] {
  using enum Rewrite::Kind;
  std::array<Rewrite, 576> all{};
  auto* next = all.begin();
  for (const auto& [kind, share] :
       {std::pair{kAddPair, 27}, {kSwapEnds, 2}, {kTurnPair, 2}, {kDropPair, 1}}) {
    const int fewest = kind == kSwapEnds ? 0 : 2;
    for (int between = fewest; between < fewest + 3; ++between) {
      for (int i = 0; i < share * SnakePath::kSteps; ++i)
        *next++ = {kind, 0, between, static_cast<SnakePath::Step>(i % SnakePath::kSteps)};
    }
  }
  return all;
}();

// Opens each cell in turn if the goal stays true. Most cells that pass the quick test pass the sieve too, and
// if the goal is true with all of those open, it was true after each.
Cube with_each_opened(Cube open, std::span<const std::uint8_t> cells, Goal goal, Killers& killers) {
  Cube more = open;
  for (const int cell : cells) {
    const Cube next = more | Cube::only(cell);
    if (next != more && !killers.refute_quickly(next, goal)) more = next;
  }
  if (more == open || !killers.refute_by_sieve(more, goal)) return more;
  if (cells.size() == 1) return open;
  open = with_each_opened(open, cells.first(cells.size() / 2), goal, killers);
  return with_each_opened(open, cells.subspan(cells.size() / 2), goal, killers);
}

Puzzle opened_in_order(Cube open, std::span<const std::uint8_t> cells, Goal goal) {
  constexpr std::size_t kAtOnce = 8;
  Killers killers;
  while (!cells.empty()) {
    const auto some = cells.first(std::min(kAtOnce, cells.size()));
    open = with_each_opened(open, some, goal, killers);
    cells = cells.subspan(some.size());
  }
  return puzzle_of(open);
}

// The arrangements that are 2 or 4 moves longer than the answer. Nothing if the puzzle has another answer, or
// too many best arrangements.
std::optional<std::uint32_t> count_decoys(Cube open, Answer answer) {
  const Puzzle puzzle = puzzle_of(open);
  if (best_kernel().has_twelve(puzzle) != (answer == kShortestPath)) return std::nullopt;
  Bound bound(std::min(answer + 2 * kDetour + 1, kUnreached), 0);
  std::uint32_t best = 0;
  std::uint32_t decoys = 0;
  search_each(puzzle, Faces(puzzle), bound, [&](Arrangement /*at*/, int /*count*/, int length) {
    (length == answer ? best : decoys) += 2;  // it and its mirror
    if (length < answer || best > kMostBestInDecoy) bound.lower_to(0);
  });
  return best == 0 || bound.is_final() ? std::nullopt : std::optional(decoys);
}

}  // namespace

// Anneals a path, whose rivals are the arrangements that refute the goal for its own length. Near the longest
// known answers, paths with no rival are too few to lead to one another. Only a rewrite that gives a path
// counts as a trial.
std::optional<Cube> breed_snake(Goal goal, Random& random, Effort& effort) {
  // A dead end may be deep, so it starts again after several times as many rewrites as this length usually
  // takes.
  const std::uint64_t patience = std::uint64_t{1} << std::max(goal.length / kDetour - 6, 12);
  const auto goal_for = [&](int length) { return length == goal.length ? goal : Goal{length}; };
  while (effort.spend()) {
    SnakePath snake = SnakePath::some_of_twelve(random);
    std::uint64_t rivals = *count_rivals(snake.cells(), goal_for(snake.length()), kArrangementCount);
    for (std::uint64_t drawn = 0; drawn < patience; ++drawn) {
      if (snake.length() == goal.length && rivals == 0) return snake.cells();
      Rewrite rewrite = kRewrites[random.below(kRewrites.size())];
      rewrite.first = random.below(snake.length() - 1);
      const int length = snake.length_after(rewrite);
      const Cube cells = length <= goal.length ? snake.cells_after(rewrite) : Cube();
      if (!cells) continue;
      if (!effort.spend()) return std::nullopt;
      // Two more moves are worth twice the rivals, and so is some luck.
      std::uint64_t most = length > snake.length() ? 2 * rivals + 1 : rivals;
      while (random.one_in(4)) most = 2 * most + 1;
      if (const auto found = count_rivals(cells, goal_for(length), most)) {
        snake.apply(rewrite);
        rivals = *found;
      }
    }
  }
  return std::nullopt;
}

Puzzle opened(Cube open, int count, Goal goal, Random& random) {
  std::array<std::uint8_t, kCubeCells> cells{};
  std::iota(cells.begin(), cells.end(), 0);
  random.shuffle(cells);
  return opened_in_order(open, std::span(cells).first(count), goal);
}

Puzzle opened(Cube open, Cube allowed, Goal goal, Random& random) {
  std::vector<std::uint8_t> cells;
  for (Cube rest = allowed - open; rest;) cells.push_back(rest.take_first());
  random.shuffle(cells);
  return opened_in_order(open, cells, goal);
}

// Opening a cell takes no arrangement's path away, so the best puzzles are those in which no more can be
// opened. Each trial closes about half of the cells, and opens all that it can in a new order.
Puzzle with_most_paths(Cube snake, int patience, Random& random, Effort& effort) {
  const Goal goal = {snake.size() - 1, Ties::kOnlyTheMirror};
  Puzzle best = puzzle_of(snake);
  std::uint32_t most = 0;
  for (int idle = 0; idle < patience && effort.spend(); ++idle) {
    const Cube kept((best & random_puzzle(random, kFullDensity / 2)).plates);
    const Puzzle puzzle = opened(snake | kept, kCubeCells, goal, random);
    const std::uint32_t paths = take_census(puzzle).with_path();
    if (paths > most + most / 16) idle = 0;
    if (paths >= most) best = puzzle, most = paths;
  }
  return best;
}

std::optional<Puzzle> with_decoys(Cube open, Answer answer, Random& random, Effort& effort) {
  constexpr int kTrials = 1500;
  std::uint32_t most = 0;
  for (int trial = 0; trial < kTrials && effort.spend(); ++trial) {
    const Cube cell = Cube::only(random.below(kCubeCells));
    const Cube changed = open & cell ? open - cell : open | cell;
    const std::optional<std::uint32_t> decoys = count_decoys(changed, answer);
    if (!decoys || *decoys < most) continue;
    if (*decoys >= kFewestDecoys) return puzzle_of(changed);
    open = changed;
    most = *decoys;
  }
  return std::nullopt;
}

}  // namespace platemaze::internal
