// Each pruning rule against the reference, directly. An answer can be right by luck when a rule drops
// one best arrangement of several.

#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "engine/generate/breeding.h"
#include "engine/generate/families.h"
#include "engine/reference/reference.h"
#include "engine/search/census.h"
#include "engine/search/solve.h"
#include "io/check/experiments/probes.h"
#include "tests/support/data.h"

namespace platemaze::internal {
namespace {

Answer distance_in(const reference::TurnedGrids& grids, Arrangement at) {
  reference::Stack stack{};
  for (int z = 0; z < kSide; ++z) stack[z] = &grids[plate_of(at[z])][turn_of(at[z])];
  return reference::distance(stack);
}

// The lesser of each mirror pair.
std::vector<Arrangement> arrangements_with_a_path(const Puzzle& puzzle) {
  const auto grids = reference::turned_grids(puzzle);
  std::vector<Arrangement> found;
  std::array<int, kSide> order = {0, 1, 2, 3, 4};
  do {
    for (int turns = 0; turns < kTurnings && order.front() < order.back(); ++turns) {
      Arrangement at{};
      for (int z = 0; z < kSide; ++z) at = at | Arrangement::layer(z, face_of(order[z], turns >> 2 * z & 3));
      if (distance_in(grids, at) != kNoPath) found.push_back(at);
    }
  } while (std::next_permutation(order.begin(), order.end()));
  return found;
}

// A bare path has no cell to spare, so each rule is down to its last chance.
std::vector<Puzzle> bare_paths(int count, std::uint64_t seed, int lengths = 8) {
  Random random(seed);
  std::vector<Puzzle> puzzles;
  for (int i = 0; i < count; ++i) {
    Effort effort(UINT64_MAX);
    puzzles.push_back(
        shuffled(puzzle_of(*breed_snake({12 + i % lengths * kDetour}, random, effort)), random));
  }
  return puzzles;
}

std::vector<Arrangement> random_faces(std::size_t count, Random& random) {
  std::vector<Arrangement> listed(count);
  for (Arrangement& at : listed) {
    for (int z = 0; z < kSide; ++z) at = at | Arrangement::layer(z, random.below(kFaces));
  }
  return listed;
}

std::vector<Puzzle> bred_sample(std::size_t stride) {
  std::vector<Puzzle> puzzles = puzzles_in(corpus("shortcuts"));
  const auto bred = bred_corpus();
  for (std::size_t i = 0; i < bred.size(); i += stride) puzzles.push_back(bred[i].puzzle);
  return puzzles;
}

constexpr auto kToTheEnd = [](std::size_t /*expected*/) { return true; };

TEST(Cuts, KeepEveryPuzzleThatHasAPath) {
  std::vector<Puzzle> puzzles = bare_paths(1000, 5);
  Random random(5);
  for (const Solved& solved : bred_corpus()) {
    if (solved.answer == kNoPath) continue;
    puzzles.push_back(shuffled(Snake::within(solved.puzzle).puzzle(), random));
  }
  puzzles.resize(std::min(puzzles.size(), Selection::kCapacity));
  for (const Kernel* kernel : usable_kernels()) {
    EXPECT_EQ(kernel->crossing_straight_cuts(Selection::all_of(puzzles)).size(), puzzles.size())
        << kernel->name;
    EXPECT_EQ(kernel->crossing_all_cuts(Selection::all_of(puzzles)).size(), puzzles.size()) << kernel->name;
    EXPECT_TRUE(std::ranges::all_of(puzzles, kernel->crosses_all_cuts)) << kernel->name;
  }
}

TEST(Cuts, DropMostSparsePuzzlesAndOnlyThoseWithNoPath) {
  Random random(4);
  std::vector<Puzzle> puzzles(1500);
  for (Puzzle& puzzle : puzzles) puzzle = random_puzzle(random, density_of(0.22));
  std::vector<Answer> answers(puzzles.size());
  std::ranges::transform(puzzles, answers.begin(),
                         [](const Puzzle& puzzle) { return reference::solve(puzzle); });
  for (const Kernel* kernel : usable_kernels()) {
    const Selection straight = kernel->crossing_straight_cuts(Selection::all_of(puzzles));
    const Selection all = kernel->crossing_all_cuts(Selection::all_of(puzzles));
    EXPECT_LT(straight.size(), puzzles.size() / 3);
    EXPECT_LT(all.size(), straight.size() * 2 / 3);
    for (std::size_t i = 0; i < puzzles.size(); ++i) {
      ASSERT_GE(std::ranges::count(straight, i), std::ranges::count(all, i)) << puzzles[i];
      ASSERT_GE(std::ranges::count(all, i), answers[i] == kNoPath ? 0 : 1) << puzzles[i];
      ASSERT_EQ(kernel->crosses_all_cuts(puzzles[i]), std::ranges::count(all, i) == 1) << puzzles[i];
    }
  }
}

TEST(Sieve, ListsEveryArrangementThatHasAPathOnce) {
  std::vector<Puzzle> puzzles = puzzles_in(corpus("weaves"));
  std::ranges::copy(bred_sample(23), std::back_inserter(puzzles));
  std::ranges::copy(bare_paths(200, 6), std::back_inserter(puzzles));
  Random random(6);
  for (int i = 0; i < 150; ++i) puzzles.push_back(random_puzzle(random, density_of(0.36)));
  std::size_t with_path = 0;
  std::size_t listed = 0;
  SieveList list;
  for (const Puzzle& puzzle : puzzles) {
    if (!best_kernel().sieve(puzzle, kAllFaces, list, kToTheEnd)) continue;
    const std::vector<Arrangement> needed = arrangements_with_a_path(puzzle);
    for (const Kernel* kernel : usable_kernels()) {
      ASSERT_TRUE(kernel->sieve(puzzle, kAllFaces, list, kToTheEnd));
      std::set<Arrangement> kept;
      for (const Arrangement at : list.listed()) kept.insert(std::min(at, at.mirror()));
      ASSERT_EQ(kept.size(), list.size) << kernel->name << ' ' << puzzle;
      for (const Arrangement at : needed) ASSERT_TRUE(kept.contains(at)) << kernel->name << ' ' << puzzle;
      with_path += needed.size();
      listed += list.size;
    }
  }
  EXPECT_GT(with_path, 10'000);
  EXPECT_LT(listed, with_path * 3 / 2);
}

// Arrangements are compared by the cubes that they make.
TEST(Sieve, ListsEveryCubeThatHasAPathWithOnlyTheDistinctFaces) {
  Random random(11);
  std::size_t needed = 0;
  std::size_t listed = 0;
  SieveList list;
  for (Puzzle puzzle : bare_paths(150, 11)) {
    for (int plates = 1 + random.below(2); plates > 0; --plates) {
      Plate& plate = puzzle.plates[random.below(kSide)];
      plate |= turned(plate, 2);
      if (random.one_in(3)) plate |= turned(plate);
    }
    const Faces faces(puzzle);
    const std::vector<Arrangement> with_path = arrangements_with_a_path(puzzle);
    for (const Kernel* kernel : usable_kernels()) {
      ASSERT_TRUE(kernel->sieve(puzzle, distinct_faces(puzzle), list, kToTheEnd));
      std::set<std::array<Plate, kSide>> cubes;
      for (const Arrangement at : list.listed())
        cubes.insert({stack_of(faces, at), stack_of(faces, at.mirror())});
      for (const Arrangement at : with_path)
        ASSERT_TRUE(cubes.contains(stack_of(faces, at))) << kernel->name << ' ' << puzzle;
      needed += with_path.size();
      listed += list.size;
    }
  }
  EXPECT_LT(listed, needed / 2);
}

// The reference has time for few puzzles. If a list lacks a path, its census is short too.
TEST(Sieve, LeavesTheCensusAsItIsNearPathsThatWeave) {
  const std::vector<Puzzle> starts = puzzles_in(corpus("weaves"));
  Random random(8);
  for (std::size_t trial = 0; trial < 4000; ++trial) {
    Puzzle puzzle = shuffled(starts[trial % starts.size()], random);
    for (int changes = random.below(8); changes > 0; --changes) puzzle.toggle(random.below(kCubeCells));
    const Census whole = take_census(puzzle, {}, Search::kExhaustive);
    for (const Kernel* kernel : usable_kernels())
      ASSERT_EQ(take_census(puzzle, {.kernel = kernel}), whole) << kernel->name << ' ' << puzzle;
  }
}

TEST(Sieve, TellsApartTheThirteenGroupsOfAChessboard) {
  Plate chessboard = 0;
  for (int cell = 0; cell < kPlateCells; cell += 2) chessboard |= cell_at(cell / kSide, cell % kSide);
  Random random(3);
  std::uint32_t with_path = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    Puzzle puzzle = random_puzzle(random, density_of(0.38));
    puzzle.plates[trial % kSide] = chessboard;
    const Census whole = take_census(puzzle, {}, Search::kExhaustive);
    with_path += kArrangementCount - whole[kNoPath];
    for (const Kernel* kernel : usable_kernels())
      ASSERT_EQ(take_census(puzzle, {.kernel = kernel}), whole) << kernel->name << ' ' << puzzle;
  }
  EXPECT_GT(with_path, 10'000);
}

TEST(Sieve, StopsWhenToldToAndRatherThanOverflow) {
  SieveList list;
  for (const Kernel* kernel : usable_kernels()) {
    std::size_t foreseen = 0;
    EXPECT_FALSE(kernel->sieve(kOpenPuzzle, kAllFaces, list,
                               [&](std::size_t expected) { return (foreseen = expected) == 0; }));
    EXPECT_EQ(foreseen, kArrangementCount / 2);
    EXPECT_FALSE(kernel->sieve(kOpenPuzzle, kAllFaces, list, kToTheEnd));
    EXPECT_LT(list.size, list.room.size());
  }
}

TEST(Stacks, ReportEachPathBelowTheBoundInAListOfAnyLength) {
  Random random(7);
  std::size_t with_path = 0;
  for (std::size_t trial = 0; trial < 1000; ++trial) {
    const Puzzle puzzle = random_puzzle(random, density_of(0.55));
    const reference::TurnedGrids grids = reference::turned_grids(puzzle);
    // The long ones are bit-sliced.
    const std::vector<Arrangement> listed = random_faces(trial % 10 == 0 ? 40 + trial : trial % 40, random);
    const Bound bound(trial % 3 == 0 ? 16 : kUnreached, 0);
    std::multiset<std::pair<Arrangement, int>> expected;
    for (const Arrangement at : listed) {
      const Answer length = distance_in(grids, at);
      if (length != kNoPath && length < bound.best()) expected.emplace(at, length);
    }
    with_path += expected.size();
    for (const Kernel* kernel : usable_kernels()) {
      std::multiset<std::pair<Arrangement, int>> reported;
      kernel->search_stacks(Faces(puzzle), listed, bound, [&](Arrangement at, int count, int length) {
        EXPECT_EQ(count, 1);
        reported.emplace(at, length);
      });
      ASSERT_EQ(reported, expected) << kernel->name << ' ' << puzzle;
    }
  }
  EXPECT_GT(with_path, 2000);
}

TEST(Stacks, OfManyPuzzlesGiveEachItsShortest) {
  Random random(9);
  std::vector<Puzzle> puzzles(300);
  for (Puzzle& puzzle : puzzles) puzzle = random_puzzle(random, density_of(0.6));
  const std::vector<Arrangement> listed = random_faces(1111, random);
  Selection owners(puzzles);
  std::vector<int> expected(puzzles.size(), kUnreached);
  for (const Arrangement at : listed) {
    const int owner = random.below(static_cast<int>(puzzles.size()));
    owners.add_if(true, owner);
    const Answer length = distance_in(reference::turned_grids(puzzles[owner]), at);
    if (length != kNoPath) expected[owner] = std::min(expected[owner], length);
  }
  EXPECT_GT(std::ranges::count(expected, 14), 0);
  for (const Kernel* kernel : usable_kernels()) {
    std::vector<int> lengths(puzzles.size(), kUnreached);
    kernel->search_together(owners, listed, lengths);
    EXPECT_EQ(lengths, expected) << kernel->name;
  }
}

TEST(ClimbTable, FindsTheBestClimb) {
  std::vector<Puzzle> puzzles = bred_sample(17);
  const auto random = corpus("random");
  for (const Solved& solved : std::span(random).first(100)) puzzles.push_back(solved.puzzle);
  // Most of these have a path in only one partition.
  std::ranges::copy(bare_paths(300, 7, 1), std::back_inserter(puzzles));
  std::vector<Answer> climbs(puzzles.size());
  std::ranges::transform(puzzles, climbs.begin(), [](const Puzzle& puzzle) {
    return reference::solve(puzzle, reference::Moves::kNeverDown);
  });
  for (std::size_t i = 0; i < puzzles.size(); ++i) {
    ASSERT_EQ(best_climb(puzzles[i], kLongestPath), climbs[i]) << puzzles[i];
    ASSERT_EQ(best_climb(puzzles[i], 14), climbs[i] > 14 ? kNoPath : climbs[i]) << puzzles[i];
  }
  for (const Kernel* kernel : usable_kernels()) {
    const Selection longer = kernel->without_twelve(Selection::all_of(puzzles));
    const Selection longer_in_order = kernel->without_twelve_in_order(Selection::all_of(puzzles));
    for (std::size_t i = 0; i < puzzles.size(); ++i) {
      const bool is_twelve = climbs[i] == kShortestPath;
      ASSERT_EQ(kernel->has_twelve(puzzles[i]), is_twelve) << kernel->name << ' ' << puzzles[i];
      ASSERT_EQ(std::ranges::count(longer, i), is_twelve ? 0 : 1) << kernel->name << ' ' << puzzles[i];
      ASSERT_GE(std::ranges::count(longer_in_order, i), std::ranges::count(longer, i));
    }
  }
}

// A bred puzzle with a path of 12 added keeps its detours and weaves, and is one whose short paths are
// counted.
TEST(Census, CountsPathsOfTwelveAndFourteenAsTheReferenceDoes) {
  std::vector<Puzzle> puzzles = bred_sample(61);
  Random random(10);
  for (std::size_t i = 0; const Puzzle& twelve : bare_paths(static_cast<int>(puzzles.size()), 10, 1)) {
    puzzles[i] = puzzles[i] | twelve;
    ++i;
  }
  for (int i = 0; i < 30; ++i) puzzles.push_back(random_puzzle(random, density_of(0.4 + 0.02 * i)));
  ShortPaths counted;
  SieveList list;
  for (const Puzzle& puzzle : puzzles) {
    const Census expected = reference::census(puzzle);
    for (const Kernel* kernel : usable_kernels())
      ASSERT_EQ(take_census(puzzle, {.kernel = kernel}), expected) << kernel->name << ' ' << puzzle;
    best_kernel().sieve_and_count(puzzle, list, kToTheEnd, counted);
  }
  EXPECT_GT(std::min(counted.twelve, counted.fourteen), 30'000);
}

// A short path that the count missed would be found by the sweep, so the census alone cannot show that.
TEST(Census, LeavesNoShortPathToTheSweepInADensePuzzle) {
  Random random(12);
  SieveList list;
  std::size_t listed = 0;
  for (int trial = 0; trial < 40; ++trial) {
    Puzzle puzzle = random_puzzle(random, density_of(0.55));
    for (Plate& plate : puzzle.plates) plate |= kCorners;
    const reference::TurnedGrids grids = reference::turned_grids(puzzle);
    for (const Kernel* kernel : usable_kernels()) {
      ShortPaths counted;
      kernel->sieve_and_count(puzzle, list, kToTheEnd, counted);
      for (const Arrangement at : list.listed())
        ASSERT_THAT(distance_in(grids, at), testing::AnyOf(kNoPath, testing::Gt(14)))
            << kernel->name << ' ' << puzzle;
      listed += list.size;
    }
  }
  EXPECT_GT(listed, 10'000);
}

TEST(Census, ForgetsItsCountsWhenTheSieveGivesUp) {
  // Bred to have a path of 12 in some arrangements, and longer paths in nearly all.
  const Puzzle puzzle = Puzzle::from_digits(
      "101010010011011001001010110111101001101100101111011111100000011001100010111100011011010010001011110110"
      "10100100110110010010101");
  SieveList list;
  ShortPaths counted;
  ASSERT_FALSE(best_kernel().sieve_and_count(puzzle, list, kToTheEnd, counted));
  ASSERT_GT(counted.twelve, 0);
  // In some of these it has counted a partition before it gives up.
  const Census expected = reference::census(puzzle);
  Random random(13);
  for (int copy = 0; copy < 40; ++copy) ASSERT_EQ(take_census(shuffled(puzzle, random)), expected);
}

TEST(Sieve, SearchesEachArrangementHoweverManyItLeaves) {
  std::vector<Puzzle> puzzles = bred_sample(40);
  puzzles.push_back(kOpenPuzzle);
  for (const Puzzle& puzzle : puzzles) {
    Census found = kNoPathAtAll;
    search_each(puzzle, Faces(puzzle), Bound(), [&](Arrangement /*at*/, int count, int length) {
      EXPECT_EQ(count, 1);
      found[length] += 2;
      found[kNoPath] -= 2;
    });
    ASSERT_EQ(found, take_census(puzzle, {}, Search::kExhaustive)) << puzzle;
  }
}

}  // namespace
}  // namespace platemaze::internal
