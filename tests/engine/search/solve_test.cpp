#include "engine/search/solve.h"

#include <gtest/gtest.h>

#include "engine/generate/random.h"
#include "engine/generate/suites.h"
#include "engine/reference/reference.h"
#include "tests/support/data.h"

namespace platemaze::internal {
namespace {

std::vector<Answer> solve_all(const std::vector<Puzzle>& puzzles, const SearchContext& context = {},
                              Search search = Search::kBounded) {
  std::vector<Answer> answers(puzzles.size());
  solve(puzzles, answers, context, search);
  return answers;
}

TEST(Solve, GetsTheCorpusOnEveryKernelAndSearch) {
  const auto solved = whole_corpus();
  ASSERT_EQ(solved.size(), 3842);
  for (const Kernel* kernel : usable_kernels()) {
    for (const Search search : {Search::kBounded, Search::kExhaustive}) {
      EXPECT_EQ(solve_all(puzzles_in(solved), {.kernel = kernel}, search), answers_in(solved))
          << kernel->name;
    }
  }
}

TEST(Solve, GetsTheCorpusOneAtATimeAndInSmallBatches) {
  const auto solved = whole_corpus();
  const std::vector<Puzzle> puzzles = puzzles_in(solved);
  for (const Kernel* kernel : usable_kernels()) {
    for (const auto& [puzzle, answer] : solved)
      ASSERT_EQ(solve(puzzle, {.kernel = kernel}), answer) << kernel->name << ' ' << puzzle;
    std::vector<Answer> answers(puzzles.size());
    for (std::size_t first = 0, size = 0; first < puzzles.size(); first += size) {
      size = std::min(1 + size % (2 * kFewestSliced), puzzles.size() - first);
      solve(std::span(puzzles).subspan(first, size), std::span(answers).subspan(first, size),
            {.kernel = kernel});
    }
    EXPECT_EQ(answers, answers_in(solved)) << kernel->name;
  }
}

TEST(Solve, GetsTheCorpusPlainly) {
  const auto solved = whole_corpus();
  EXPECT_EQ(solve_all(puzzles_in(solved), {}, Search::kPlain), answers_in(solved));
}

TEST(Reference, GetsASampleOfTheCorpus) {
  const auto solved = whole_corpus();
  for (std::size_t i = 0; i < solved.size(); i += 23)
    EXPECT_EQ(reference::solve(solved[i].puzzle), solved[i].answer);
}

TEST(Solve, IgnoresOrderTurnsAndMirroring) {
  Random random(2);
  for (const auto& [puzzle, answer] : whole_corpus()) {
    Puzzle reordered = puzzle;
    random.shuffle(reordered.plates);
    Puzzle one_turned = puzzle;
    Plate& plate = one_turned.plates[random.below(kSide)];
    plate = turned(plate, 1 + random.below(3));
    Puzzle mirrored = puzzle;
    for (Plate& each : mirrored.plates) each = flipped(each);
    ASSERT_EQ(solve_all({reordered, one_turned, mirrored, shuffled(puzzle, random)}), std::vector(4, answer))
        << puzzle;
  }
}

// Each copy puts the one best arrangement at another place in the search's lists.
TEST(Solve, FindsNeedlesInManySymmetricCopies) {
  const std::vector<Puzzle> suite = puzzles_of(Suite::kFull);
  Random random(4);
  for (const Puzzle& extreme : std::span(suite).last(kExtremeCount)) {
    std::vector<Puzzle> copies(40);
    for (Puzzle& copy : copies) copy = shuffled(extreme, random);
    const std::vector expected(copies.size(), reference::solve(extreme));
    for (const Kernel* kernel : usable_kernels()) {
      ASSERT_EQ(solve_all(copies, {.kernel = kernel}), expected) << kernel->name << ' ' << extreme;
      ASSERT_EQ(solve(copies[0], {.kernel = kernel}), expected[0]) << kernel->name << ' ' << copies[0];
    }
  }
}

TEST(Solve, IsNeverLengthenedByOpeningACell) {
  Random random(3);
  for (auto [puzzle, answer] : bred_corpus()) {
    for (int opened = 0; opened < 10; ++opened) {
      const int cell = random.below(kCubeCells);
      if (!puzzle.is_open(cell)) puzzle.toggle(cell);
      const Answer before = std::exchange(answer, solve(puzzle));
      ASSERT_TRUE(before == kNoPath || (answer != kNoPath && answer <= before)) << puzzle;
    }
  }
}

TEST(Solve, BoundedEqualsExhaustiveAlongWalksFromBredPuzzles) {
  Random random(4);
  std::vector<Puzzle> walks;
  for (auto [puzzle, answer] : bred_corpus()) {
    for (int step = 0; step < 8; ++step) {
      puzzle.toggle(random.below(kCubeCells));
      walks.push_back(shuffled(puzzle, random));
    }
  }
  const auto expected = solve_all(walks, {}, Search::kExhaustive);
  EXPECT_GT(std::ranges::count_if(expected, [](Answer answer) { return answer > 14; }), 1000);
  for (const Kernel* kernel : usable_kernels())
    EXPECT_EQ(solve_all(walks, {.kernel = kernel}), expected) << kernel->name;
}

TEST(Solve, MatchesTheReferenceOnEdgeCases) {
  constexpr Plate kNoCorners = kOpenPlate & ~kCorners;
  std::vector<Puzzle> puzzles = {
      {{kNoCorners | kEntrance, kNoCorners, kNoCorners, kNoCorners, kNoCorners}},
      {{kOpenPlate, kNoCorners, kNoCorners, kNoCorners, kNoCorners}},
      {{kNoCorners | kEntrance, kNoCorners, kNoCorners | kEntrance, kNoCorners, kNoCorners}},
      {{kOpenPlate, kOpenPlate, 0, kOpenPlate, kOpenPlate}},
      {{kOpenPlate, kOpenPlate, cell_at(2, 2), kOpenPlate, kOpenPlate}},
  };
  std::vector<Plate> repeated = {0, kOpenPlate, kEntrance, kCorners, kFirstRow, kFirstRow | kFirstColumn};
  Random random(5);
  for (int i = 0; i < 20; ++i) repeated.push_back(random_puzzle(random, density_of(0.4)).plates[0]);
  for (const Plate plate : repeated) puzzles.push_back({{plate, plate, plate, plate, plate}});

  for (const Puzzle& puzzle : puzzles) {
    const Answer expected = reference::solve(puzzle);
    for (const Kernel* kernel : usable_kernels()) {
      EXPECT_EQ(solve(puzzle, {.kernel = kernel}), expected) << puzzle;
      EXPECT_EQ(solve(puzzle, {.kernel = kernel}, Search::kExhaustive), expected) << puzzle;
    }
  }
}

}  // namespace
}  // namespace platemaze::internal
