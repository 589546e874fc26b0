#include <gmock/gmock.h>

#include <set>

#include "engine/generate/families.h"
#include "engine/generate/suites.h"
#include "engine/reference/reference.h"
#include "engine/search/census.h"
#include "engine/search/solve.h"
#include "engine/search/witness.h"
#include "io/check/experiments/catalogue.h"
#include "tests/support/data.h"

namespace platemaze::internal {
namespace {

std::vector<Puzzle> bred(Family family, int count, std::optional<Range<Answer>> answers = std::nullopt) {
  const Generator generator({.family = family, .seed = 9, .answers = answers});
  std::vector<Puzzle> puzzles(count);
  for (int i = 0; i < count; ++i) puzzles[i] = generator.puzzle(i);
  return puzzles;
}

Puzzle with_cell_toggled(Puzzle puzzle, int cell) {
  puzzle.toggle(cell);
  return puzzle;
}

bool one_step_from_solvable(const Puzzle& puzzle) {
  for (int cell = 0; cell < kCubeCells; ++cell) {
    if (take_census(with_cell_toggled(puzzle, cell)).best() != kNoPath) return true;
  }
  return solve_with({.flips = true}, puzzle) != kNoPath;
}

std::size_t count_distinct(const std::vector<Puzzle>& puzzles) {
  std::set<Puzzle> distinct;
  for (const Puzzle& puzzle : puzzles) distinct.insert(least_rearrangement(puzzle));
  return distinct.size();
}

TEST(Families, RandomHasTheDensityAskedFor) {
  for (const double share : {0.0, 0.3, 1.0}) {
    const Generator generator({.density = {{density_of(share), density_of(share)}}});
    for (int cell = 0; cell < kCubeCells; ++cell) {
      int open = 0;
      for (int i = 0; i < 2000; ++i) open += generator.puzzle(i).is_open(cell) ? 1 : 0;
      EXPECT_NEAR(open / 2000.0, share, share == 0.3 ? 0.04 : 0);
    }
  }
}

TEST(Families, HaveTheirDefiningProperties) {
  for (const Puzzle& puzzle : bred(Family::kLong, 20)) EXPECT_GE(reference::solve(puzzle), 20) << puzzle;
  for (const Puzzle& puzzle : bred(Family::kDescents, 20)) {
    EXPECT_NE(reference::solve(puzzle, reference::Moves::kNeverDown), reference::solve(puzzle)) << puzzle;
  }
  for (const Puzzle& puzzle : bred(Family::kUnique, 20)) {
    const Census census = reference::census(puzzle);
    EXPECT_EQ(census[census.best()], 2) << puzzle;
  }
  for (const Puzzle& puzzle : bred(Family::kDecoy, 8)) {
    const Census census = reference::census(puzzle);
    EXPECT_LE(census[census.best()], 4) << puzzle;
    EXPECT_GE(census[census.best() + 2] + census[census.best() + 4], 100) << puzzle;
  }
  for (const Puzzle& puzzle : bred(Family::kNeedles, 8)) {
    const Census census = reference::census(puzzle);
    EXPECT_EQ(census[census.best()], 2) << puzzle;
    EXPECT_GE(census.with_path(), 2000) << puzzle;
  }
  for (const Puzzle& puzzle : bred(Family::kNearMiss, 20)) {
    EXPECT_EQ(reference::solve(puzzle), kNoPath) << puzzle;
    EXPECT_TRUE(one_step_from_solvable(puzzle)) << puzzle;
  }
  for (const Puzzle& puzzle : bred(Family::kCrowded, 6)) {
    const Answer answer = reference::solve(puzzle);
    for (int cell = 0; cell < kCubeCells; ++cell) {
      EXPECT_TRUE(puzzle.is_open(cell) || take_census(with_cell_toggled(puzzle, cell)).best() != answer)
          << puzzle;
    }
  }
  for (const Puzzle& puzzle : bred(Family::kEdge, 100)) {
    const auto is_symmetric = [](Plate p) {
      return p == turned(p, 2) || p == flipped(p) || turned(p) == flipped(turned(p));
    };
    const Puzzle plain = least_rearrangement(puzzle);
    EXPECT_TRUE(std::ranges::all_of(puzzle.plates, is_symmetric) ||
                plain.plates.front() == plain.plates.back())
        << puzzle;
  }
}

// Each short cut is safe for nearly every random puzzle, and fails on some of a shape.
TEST(Families, ShapesBreakShortCuts) {
  std::map<std::string, int> broken;
  for (const Puzzle& puzzle : bred(Family::kShapes, 400)) {
    const Answer answer = solve(puzzle);
    broken["a full plate gives 12 or -1"] += std::ranges::count(puzzle.plates, kOpenPlate) > 0 && answer > 12;
    broken["equal plates give 12 or -1"] +=
        std::set(puzzle.plates.begin(), puzzle.plates.end()).size() < kSide && answer > 12;
    Puzzle evened = puzzle;
    for (Plate& plate : evened.plates) {
      if (std::popcount(plate) > 4 && std::popcount(plate ^ turned(plate, 2)) == 2) plate |= turned(plate, 2);
    }
    broken["a nearly symmetric plate is symmetric"] += solve(evened) != answer;
  }
  for (const auto& [short_cut, count] : broken) EXPECT_GT(count, 1) << short_cut;
}

TEST(Families, SeldomRepeat) {
  for (std::size_t family = 0; family < kFamilyNames.size(); ++family) {
    const int count = kFamilyNames[family] == "decoy" || kFamilyNames[family] == "needles" ? 20 : 200;
    EXPECT_GT(count_distinct(bred(static_cast<Family>(family), count)), count * 0.99) << kFamilyNames[family];
  }
}

TEST(Families, KeepToTheAnswersAskedFor) {
  for (const Family family : {Family::kRandom, Family::kLong, Family::kDescents, Family::kUnique,
                              Family::kCrowded, Family::kEdge}) {
    for (const Puzzle& puzzle : bred(family, 4, {{13, 17}}))
      EXPECT_THAT(reference::solve(puzzle), testing::AnyOf(14, 16));
  }
  EXPECT_THROW(Generator({.answers = {{13, 13}}}), std::invalid_argument);
  EXPECT_THROW(Generator({.family = Family::kDescents, .answers = {{12, 12}}}), std::invalid_argument);
  EXPECT_THROW(static_cast<void>(
                   Generator({.family = Family::kLong, .answers = {{90, 90}}, .effort = 1000}).puzzle(0)),
               OutOfEffort);
}

TEST(WrongSolver, IsRightWithNoMistake) {
  const auto solved = whole_corpus();
  for (std::size_t i = 0; i < solved.size(); i += 29)
    EXPECT_EQ(solve_with({}, solved[i].puzzle), solved[i].answer);
}

TEST(RandomPuzzles, AreTheSameDrawnSeveralAtOnce) {
  std::vector<Density> densities = {0, 1, 2, kFullDensity / 2, kFullDensity - 1, kFullDensity, kFullDensity,
                                    0};
  Random random(12);
  while (densities.size() < 3001)
    densities.push_back(random.below(kFullDensity) >> random.below(3) << random.below(3) &
                        (kFullDensity - 1));
  std::vector<Random> randoms;
  while (randoms.size() < densities.size()) randoms.emplace_back(5, randoms.size());
  for (const Kernel* kernel : usable_kernels()) {
    std::vector<Puzzle> puzzles(densities.size());
    kernel->draw_puzzles(randoms, densities, puzzles);
    for (std::size_t i = 0; i < puzzles.size(); ++i) {
      Random own = randoms[i];
      ASSERT_EQ(puzzles[i], random_puzzle(own, densities[i])) << kernel->name << ' ' << densities[i];
    }
  }
}

TEST(Suites, FirstTwentyCatchEveryMistakeAndTellThemApart) {
  const std::vector<Puzzle> diagnostic = puzzles_of(Suite::kDiagnostic);
  ASSERT_EQ(diagnostic.size(), 20);
  ASSERT_GE(catalogue().size(), 20);
  std::map<std::vector<Answer>, std::string_view> printed_by;
  const auto printed_with = [&](const SolverModel& model) {
    std::vector<Answer> printed(diagnostic.size());
    std::ranges::transform(diagnostic, printed.begin(),
                           [&](const Puzzle& puzzle) { return solve_with(model, puzzle); });
    return printed;
  };
  printed_by[printed_with({})] = "no mistake";
  for (const Mistake& mistake : catalogue()) {
    for (const SolverModel& variant : mistake.variants) {
      const std::string_view owner = printed_by.emplace(printed_with(variant), mistake.name).first->second;
      EXPECT_EQ(owner, mistake.name);
    }
  }
}

TEST(Suites, QuickStartsCheapAndEndsWithTheSlowKind) {
  const std::vector<Puzzle> quick = puzzles_of(Suite::kQuick);
  for (const Puzzle& puzzle : puzzles_of(Suite::kDiagnostic))
    EXPECT_LT(30 * cost_of(puzzle), cost_of(kOpenPuzzle));
  EXPECT_TRUE(std::ranges::is_partitioned(
      quick, [](const Puzzle& each) { return kind_of(each) != TestKind::kSlow; }));
  EXPECT_EQ(kind_of(quick.back()), TestKind::kSlow);
}

TEST(Suites, HaveNoRepeatsAndAgreeWithTheReference) {
  const std::vector<Puzzle> full = puzzles_of(Suite::kFull);
  EXPECT_EQ(count_distinct(full), 2400);
  // The search's own tests do the extremes.
  for (const Puzzle& puzzle : std::span(full).first(full.size() - kExtremeCount))
    ASSERT_EQ(solve(puzzle), reference::solve(puzzle)) << puzzle;
}

TEST(Suites, QuickCoversOrdersTurnsMovesAndAnswers) {
  std::set<PerLayer> orders;
  std::set<std::pair<int, int>> turns;
  std::set<int> moves;
  std::set<Answer> answers;
  std::map<Answer, int> decoys;
  int descents = 0;
  int near_misses = 0;
  for (const Puzzle& puzzle : puzzles_of(Suite::kQuick)) {
    const Census census = take_census(puzzle);
    const Answer answer = census.best();
    answers.insert(answer);
    if (answer == kNoPath) {
      near_misses += one_step_from_solvable(puzzle) ? 1 : 0;
      continue;
    }
    descents += best_climb(puzzle, answer) != answer ? 1 : 0;
    if (census[answer] <= kMostBestInDecoy && census[answer + 2] + census[answer + 4] >= kFewestDecoys)
      ++decoys[answer];
    if (census[answer] != 2) continue;
    const Witness witness = find_witness(puzzle, answer);
    PerLayer order{};
    for (int z = 0; z < kSide; ++z) {
      order[z] = plate_of(witness.arrangement[z]);
      turns.emplace(z, turn_of(witness.arrangement[z]));
    }
    orders.insert(order);
    for (int step = 0; step < answer; ++step) moves.insert(witness.cells[step + 1] - witness.cells[step]);
  }
  EXPECT_EQ(orders.size(), 60);
  EXPECT_EQ(turns.size(), 20);
  EXPECT_EQ(moves.size(), 6);
  EXPECT_GE(std::min({descents, near_misses, decoys[12], decoys[14]}), 5);
  EXPECT_GE(*answers.rbegin(), 58);
  EXPECT_EQ(answers.size(), 2 + (*answers.rbegin() - kShortestPath) / kDetour);
}

}  // namespace
}  // namespace platemaze::internal
