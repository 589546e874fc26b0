// Each pruning rule against the reference, directly. An answer can be right by luck when a rule drops
// one best arrangement of several.

#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "engine/generate/snake.h"
#include "engine/mistakes/probes.h"
#include "engine/reference/reference.h"
#include "engine/search/census.h"
#include "engine/search/solve.h"
#include "engine/search/witness.h"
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
  std::map<const Kernel*, std::vector<PartitionSet>> screened;
  for (const Kernel* kernel : usable_kernels()) {
    screened[kernel].resize(puzzles.size());
    kernel->screen(Selection::all_of(puzzles), screened[kernel]);
    EXPECT_LT(std::ranges::count(screened[kernel], kAllPartitions), puzzles.size() / 2)
        << "the screen did not run";
  }
  std::size_t checked = 0;
  for (std::size_t i = 0; i < puzzles.size(); ++i) {
    const Puzzle& puzzle = puzzles[i];
    std::array<Arrangement, Kernel::kMostSieved> room{};
    if (!best_kernel().sieve(Faces(puzzle), screened[&best_kernel()][i], room)) continue;
    const std::vector<Arrangement> needed = arrangements_needing_a_descent(puzzle);
    checked += needed.size();
    for (const Kernel* kernel : usable_kernels()) {
      const auto kept =
          std::span(room).first(kernel->sieve(Faces(puzzle), screened[kernel][i], room).value());
      for (const Arrangement arrangement : needed) {
        ASSERT_EQ(std::ranges::count(kept, arrangement) + std::ranges::count(kept, arrangement.mirror()), 1)
            << kernel->name << ' ' << puzzle;
      }
    }
  }
  EXPECT_GT(checked, 1000);
}

// The sieve is checked above on as many puzzles as the reference has time for. This checks the screen on far
// more, each with one best path and few other cells, so that no partition passes by luck.
TEST(Sieve, IsGivenThePartitionOfEveryBestDescent) {
  Random random(8);
  std::vector<Puzzle> puzzles;
  for (const Solved& solved : bred_corpus()) {
    if (solved.answer <= kShortestPath || best_climb(solved.puzzle) == solved.answer) continue;
    const Puzzle snake = Snake::within(solved.puzzle).puzzle();
    for (int copy = 0; copy < 3; ++copy) puzzles.push_back(shuffled(snake, random));
  }
  ASSERT_GT(puzzles.size(), 2000);
  puzzles.resize(2048);
  for (const Kernel* kernel : usable_kernels()) {
    std::vector<PartitionSet> partitions(puzzles.size());
    kernel->screen(Selection::all_of(puzzles), partitions);
    for (std::size_t i = 0; i < puzzles.size(); ++i) {
      const Arrangement best = find_witness(puzzles[i], solve(puzzles[i])).arrangement;
      const PlateSet pair = 1U << plate_of(best[0]) | 1U << plate_of(best[1]);
      const auto* const partition = std::ranges::find_if(kPartitions, [&](const Partition& each) {
        return each.middle == plate_of(best[kMiddleLayer]) && (each.below == pair || each.above == pair);
      });
      ASSERT_TRUE(partitions[i] >> (partition - kPartitions.begin()) & 1)
          << kernel->name << ' ' << puzzles[i];
    }
  }
}

TEST(Sieve, GivesUpRatherThanOverflow) {
  const Faces faces(corpus("longest").back().puzzle);
  std::array<Arrangement, Kernel::kMostSieved> room{};
  const std::size_t size = best_kernel().sieve(faces, kAllPartitions, room).value();
  EXPECT_EQ(best_kernel().sieve(faces, kAllPartitions, std::span(room).first(size)), size);
  EXPECT_EQ(best_kernel().sieve(faces, kAllPartitions, std::span(room).first(size - 1)), std::nullopt);
}

TEST(Stacks, FindTheShortestOfAListOfAnyLength) {
  Random random(7);
  int with_path = 0;
  for (std::size_t trial = 0; trial < 2000; ++trial) {
    // The long ones are bit-sliced, and sparse, so that few of their arrangements have a path.
    const bool is_long = trial % 10 == 0;
    const Puzzle puzzle = random_puzzle(random, density_of(is_long ? 0.36 : 0.5));
    const reference::TurnedGrids grids = reference::turned_grids(puzzle);
    std::vector<Arrangement> listed(is_long ? 40 + trial / 2 : trial % 40);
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
  std::vector<Answer> climbs(puzzles.size());
  std::ranges::transform(puzzles, climbs.begin(), [](const Puzzle& puzzle) {
    return reference::solve(puzzle, reference::Moves::kNeverDown);
  });
  // A puzzle to a lane, and then a puzzle to a bit.
  for (const std::size_t size : {std::size_t{1}, puzzles.size()}) {
    for (const Kernel* kernel : usable_kernels()) {
      for (std::size_t first = 0; first < puzzles.size(); first += size) {
        const Selection all = Selection::all_of(std::span(puzzles).subspan(first, size));
        std::vector<PartitionSet> partitions(size);
        std::vector<Answer> lengths(size, kNoPath);
        kernel->best_climbs(kernel->screen(all, partitions), lengths);
        const Selection longer = kernel->without_twelve(all);
        const Selection longer_in_order = kernel->without_twelve_in_order(all);
        for (std::size_t i = 0; i < size; ++i) {
          ASSERT_EQ(lengths[i], climbs[first + i]) << kernel->name << ' ' << puzzles[first + i];
          ASSERT_EQ(std::ranges::count(longer, i), lengths[i] == kShortestPath ? 0 : 1)
              << kernel->name << ' ' << puzzles[first + i];
          ASSERT_GE(std::ranges::count(longer_in_order, i), std::ranges::count(longer, i));
        }
      }
    }
  }
}

// A sliced flood goes to and fro until the last puzzle of a vector is done, so each of these is alone in its
// own. Its climb must cross the first plate to one cell, which now and then takes a winding way.
TEST(ClimbTable, FloodsALonePuzzleToItsEnd) {
  Random random(9);
  std::vector<Puzzle> puzzles(32);
  std::vector<PartitionSet> partitions(puzzles.size());
  for (int trial = 0; trial < 20'000; ++trial) {
    const Plate maze =
        (random_puzzle(random, density_of(0.6)).plates[0] & ~kCorners) | turned(kEntrance, trial % kTurns);
    const Plate shaft = trial % 3 == 0 ? cell_at(2, 2) : cell_at(random.below(2), 1 + random.below(3));
    puzzles[9] = {{maze, shaft, shaft, shaft, kOpenPlate}};
    ASSERT_EQ(best_kernel().screen(Selection::all_of(puzzles), partitions).size(),
              best_climb(puzzles[9]) == kNoPath ? 0 : 1)
        << puzzles[9];
  }
}

TEST(Census, CountsShorterPathsOrStopsPastTheMost) {
  for (const Puzzle& puzzle : bred_sample(40)) {
    const Census census = take_census(puzzle);
    std::uint32_t pairs = 0;
    for (int limit = kShortestPath; limit < 40; pairs += census[limit] / 2, limit += kDetour) {
      ASSERT_EQ(count_shorter(puzzle, limit, pairs), pairs) << puzzle;
      ASSERT_GE(count_shorter(puzzle, limit, pairs / 2), std::min(pairs, pairs / 2 + 1)) << puzzle;
    }
  }
}

}  // namespace
}  // namespace platemaze::internal
