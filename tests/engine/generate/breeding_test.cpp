#include "engine/generate/breeding.h"

#include <gtest/gtest.h>

#include <map>
#include <numeric>
#include <set>

#include "engine/generate/families.h"
#include "engine/generate/snake.h"
#include "engine/reference/reference.h"
#include "engine/search/census.h"
#include "tests/support/data.h"

namespace platemaze::internal {
namespace {

using Rewrite = SnakePath::Rewrite;

template <class Visit>
void for_each_rewrite(const SnakePath& snake, Visit visit) {
  for (const auto kind : {Rewrite::kAddPair, Rewrite::kDropPair, Rewrite::kTurnPair, Rewrite::kSwapEnds}) {
    for (int first = 0; first <= snake.length(); ++first) {
      for (int between = 0; between < 7; ++between) {
        for (SnakePath::Step step = 0; step < SnakePath::kSteps; ++step) {
          if (snake.cells_after({kind, first, between, step})) visit(Rewrite{kind, first, between, step});
        }
      }
    }
  }
}

TEST(SnakePath, StaysTheOnlyPathThroughItsCellsAndCanUndoEachRewrite) {
  Random random(1);
  SnakePath snake = SnakePath::some_of_twelve(random);
  std::set<int> kinds;
  int longest = 0;
  for (int walk = 0; walk < 400; ++walk) {
    std::vector<Rewrite> possible;
    for_each_rewrite(snake, [&](const Rewrite& rewrite) {
      const Cube cells = snake.cells_after(rewrite);
      EXPECT_EQ(shortest_path(cells), snake.length_after(rewrite));
      EXPECT_EQ(cells.size(), snake.length_after(rewrite) + 1);
      possible.push_back(rewrite);
    });
    const Rewrite chosen = possible.at(random.below(static_cast<int>(possible.size())));
    const Cube before = snake.cells();
    const Cube after = snake.cells_after(chosen);
    snake.apply(chosen);
    ASSERT_EQ(snake.cells(), after);
    bool can_undo = false;
    for_each_rewrite(snake,
                     [&](const Rewrite& rewrite) { can_undo |= snake.cells_after(rewrite) == before; });
    ASSERT_TRUE(can_undo);
    kinds.insert(chosen.kind);
    longest = std::max(longest, snake.length());
  }
  EXPECT_EQ(kinds.size(), 4);
  EXPECT_GT(longest, 30);
}

// By the census that uses no rule, and the plain reference.
bool is_true_of(Cube open, Goal goal) {
  const Puzzle puzzle = puzzle_of(open);
  const Census census = take_census(puzzle, {}, Search::kExhaustive);
  if (census.best() != answer_for(goal.length)) return false;
  if (goal.ties == Ties::kOnlyTheMirror) return census[goal.length] == 2;
  return goal.ties == Ties::kAny || reference::solve(puzzle, reference::Moves::kNeverDown) != goal.length;
}

TEST(Killers, ChangeNoVerdictAndOpeningSeveralCellsAtOnceChangesNoPuzzle) {
  std::map<bool, int> killed;
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    Random random(seed);
    Effort effort(UINT64_MAX);
    const Goal goal =
        seed % 4 == 3 ? Goal{kUnreached} : Goal{14 + kDetour * random.below(5), static_cast<Ties>(seed % 4)};
    const Cube start = goal.length == kUnreached ? Cube() : *breed_snake(goal, random, effort);
    ASSERT_TRUE(is_true_of(start, goal)) << puzzle_of(start);
    const int count = goal.ties == Ties::kOnlyDescents ? 40 : kCubeCells;
    const Puzzle at_once = opened(start, count, goal, random = Random(seed));

    std::array<int, kCubeCells> cells{};
    std::iota(cells.begin(), cells.end(), 0);
    Random(seed).shuffle(cells);
    Killers killers;
    Cube open = start;
    for (const int cell : std::span(cells).first(count)) {
      const Cube more = open | Cube::only(cell);
      const bool is_true = is_true_of(more, goal);
      if (!is_true && !best_kernel().has_twelve(puzzle_of(more)))
        ++killed[killers.refute_quickly(more, goal)];
      ASSERT_EQ(killers.refute_quickly(more, goal) || killers.refute_by_sieve(more, goal), !is_true)
          << puzzle_of(more);
      if (is_true) open = more;
    }
    EXPECT_EQ(at_once, puzzle_of(open));
  }
  EXPECT_GT(std::min(killed[true], killed[false]), 20);
}

TEST(Breeding, ReachesFiftyMovesWithTheDefaultEffort) {
  const Generator generator({.seed = 1, .answers = {{50, 50}}});
  for (int i = 0; i < 5; ++i) EXPECT_EQ(reference::solve(generator.puzzle(i)), 50);
}

}  // namespace
}  // namespace platemaze::internal
