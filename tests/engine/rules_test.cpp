// Each pruning rule against the reference, directly. An answer can be right by luck when a rule drops
// one best arrangement of several.

#include <gtest/gtest.h>

#include <algorithm>

#include "engine/generate/snake.h"
#include "engine/reference/reference.h"
#include "tests/support/data.h"

namespace platemaze::internal {
namespace {

// One of each mirror pair of the arrangements in which descending beats every climb.
std::vector<Arrangement> arrangements_needing_a_descent(const Puzzle& puzzle) {
  const auto grids = reference::turned_grids(puzzle);
  std::vector<Arrangement> found;
  std::array<int, kSide> order = {0, 1, 2, 3, 4};
  do {
    for (int turns = 0; turns < kTurnings && order.front() < order.back(); ++turns) {
      Arrangement arrangement{};
      reference::Stack stack{};
      for (int z = 0; z < kSide; ++z) {
        stack[z] = &grids[order[z]][turns >> 2 * z & 3];
        arrangement = arrangement | Arrangement::layer(z, face_of(order[z], turns >> 2 * z & 3));
      }
      const Answer length = reference::distance(stack);
      if (length > kShortestPath && length != reference::distance(stack, reference::Moves::kNeverDown)) {
        found.push_back(arrangement);
      }
    }
  } while (std::next_permutation(order.begin(), order.end()));
  return found;
}

std::vector<Puzzle> bred_sample(std::size_t stride) {
  std::vector<Puzzle> puzzles = puzzles_in(corpus("shortcuts"));
  const auto bred = bred_corpus();
  for (std::size_t i = 0; i < bred.size(); i += stride) puzzles.push_back(bred[i].puzzle);
  return puzzles;
}

TEST(Sieve, KeepsEveryArrangementThatNeedsADescent) {
  std::vector<Puzzle> puzzles = bred_sample(9);
  // A bare path has the fewest joints, so each rule is down to its last chance.
  Random random(6);
  for (int i = 0; i < 600; ++i) {
    Effort effort(UINT64_MAX);
    puzzles.push_back(shuffled(*breed_snake(14 + i % 6 * kDetour, Ties::kAllowed, random, effort), random));
  }
  for (int i = 0; i < 150; ++i) puzzles.push_back(random_puzzle(random, density_of(0.36)));
  std::size_t checked = 0;
  for (const Puzzle& puzzle : puzzles) {
    std::array<Arrangement, Kernel::kMostSieved> room{};
    if (!best_kernel().sieve(Faces(puzzle), room)) continue;
    const std::vector<Arrangement> needed = arrangements_needing_a_descent(puzzle);
    checked += needed.size();
    Group group;
    group.add(puzzle.plates);
    for (const Kernel* kernel : usable_kernels()) {
      ASSERT_TRUE(needed.empty() || kernel->may_descend(group) != 0) << kernel->name << ' ' << puzzle;
      const auto kept = std::span(room).first(kernel->sieve(Faces(puzzle), room).value());
      for (const Arrangement arrangement : needed) {
        ASSERT_EQ(std::ranges::count(kept, arrangement) + std::ranges::count(kept, arrangement.mirror()), 1)
            << kernel->name << ' ' << puzzle;
      }
    }
  }
  EXPECT_GT(checked, 1000);
}

TEST(Sieve, GivesUpRatherThanOverflow) {
  const Faces faces(corpus("longest").back().puzzle);
  std::array<Arrangement, Kernel::kMostSieved> room{};
  const std::size_t size = best_kernel().sieve(faces, room).value();
  EXPECT_EQ(best_kernel().sieve(faces, std::span(room).first(size)), size);
  EXPECT_EQ(best_kernel().sieve(faces, std::span(room).first(size - 1)), std::nullopt);
}

TEST(Stacks, FindTheShortestOfAListOfAnyLength) {
  Random random(7);
  int with_path = 0;
  for (std::size_t trial = 0; trial < 2000; ++trial) {
    const Puzzle puzzle = random_puzzle(random, density_of(0.5));
    const reference::TurnedGrids grids = reference::turned_grids(puzzle);
    std::vector<Arrangement> listed(trial % 40);
    int shortest = kUnreached;
    for (Arrangement& at : listed) {
      reference::Stack stack{};
      for (int z = 0; z < kSide; ++z) {
        const Face face = random.below(kFaces);
        at = at | Arrangement::layer(z, face);
        stack[z] = &grids[plate_of(face)][turn_of(face)];
      }
      if (const Answer length = reference::distance(stack); length != kNoPath)
        shortest = std::min(shortest, length);
    }
    with_path += shortest != kUnreached ? 1 : 0;
    for (const Kernel* kernel : usable_kernels()) {
      Bound bound;
      kernel->search_stacks(Faces(puzzle), listed, bound);
      ASSERT_EQ(bound.best(), shortest) << kernel->name << ' ' << puzzle;
    }
  }
  EXPECT_GT(with_path, 500);
}

TEST(ClimbTable, FindsTheBestClimb) {
  std::vector<Puzzle> puzzles = bred_sample(17);
  const auto random = corpus("random");
  for (const Solved& solved : std::span(random).first(100)) puzzles.push_back(solved.puzzle);
  for (const Puzzle& puzzle : puzzles) {
    const Answer climb = reference::solve(puzzle, reference::Moves::kNeverDown);
    Group group;
    group.add(puzzle.plates);
    for (const Kernel* kernel : usable_kernels()) {
      ASSERT_EQ(kernel->twelve(group), climb == kShortestPath ? 1 : 0) << kernel->name << ' ' << puzzle;
      ASSERT_LE(kernel->twelve_in_order(group), kernel->twelve(group)) << kernel->name << ' ' << puzzle;
      ASSERT_EQ(kernel->has_climb(group), climb != kNoPath ? 1 : 0) << kernel->name << ' ' << puzzle;
      ASSERT_EQ(answer_for(kernel->best_climbs(group)[0]), climb) << kernel->name << ' ' << puzzle;
    }
  }
}

}  // namespace
}  // namespace platemaze::internal
