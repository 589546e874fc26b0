#include <gtest/gtest.h>

#include <map>

#include "engine/generate/families.h"
#include "engine/search/solve.h"
#include "engine/sets/density_tally.h"
#include "engine/sets/puzzle_set.h"
#include "engine/sets/sample.h"

namespace platemaze::internal {
namespace {

TEST(DensityTally, IsWhatSolvingEveryPuzzleAtEveryDensityGives) {
  constexpr std::uint64_t kBegin = 77;
  std::vector<Density> close_together(40);
  for (Density next = density_of(0.28); Density & density : close_together) density = next += 150;
  const std::vector<std::vector<Density>> lists = {
      {density_of(0.33)},
      {0, kFullDensity},
      {0, 1, density_of(0.1), density_of(0.2), density_of(0.25)},
      {density_of(0.32), density_of(0.32), density_of(0.4), density_of(0.5), kFullDensity - 1},
      close_together};
  ThreadPool pool(2);
  std::vector<Puzzle> puzzles(Selection::kCapacity + 100);
  std::vector<Answer> answers(puzzles.size());
  for (const std::vector<Density>& densities : lists) {
    std::vector<Tally> tallies(densities.size());
    tally_densities(5, densities, kBegin, kBegin + puzzles.size(), pool,
                    [&](std::size_t density, const Tally& part) { tallies[density] += part; });
    for (std::size_t i = 0; i < densities.size(); ++i) {
      Generator({.seed = 5, .density = {{densities[i], densities[i]}}}).fill(kBegin, puzzles);
      solve(puzzles, answers);
      for (Answer answer = kNoPath; answer <= kLongestPath; answer = next_answer(answer))
        ASSERT_EQ(tallies[i][answer], std::ranges::count(answers, answer)) << densities[i] << ' ' << answer;
    }
  }
}

TEST(PuzzleSet, TellsApartPuzzlesThatDifferInAnyCells) {
  PuzzleSet set;
  for (const bool is_new : {true, false}) {
    for (int first = 0; first < kCubeCells; ++first) {
      for (int second = first; second < kCubeCells; ++second) {
        Puzzle puzzle;
        puzzle.toggle(first);
        if (second != first) puzzle.toggle(second);
        ASSERT_EQ(set.insert(PuzzleSet::key_of(puzzle)), is_new) << first << ' ' << second;
      }
    }
    EXPECT_EQ(set.insert(PuzzleSet::key_of({})), is_new);
  }
}

TEST(Sample, MakesEveryChoiceEquallyLikely) {
  constexpr int kChoices = 120;  // of 3 from 10
  constexpr int kEach = 200;
  std::map<std::vector<int>, int> counts;
  for (int seed = 0; seed < kChoices * kEach; ++seed) {
    Sample<int> sample(3, seed);
    for (int item = 1; item <= 10; ++item) {
      if (int* const place = sample.offer()) *place = item;
    }
    ++counts[sample.take()];
  }
  ASSERT_EQ(counts.size(), kChoices);
  double chi_squared = 0;
  for (const auto& [choice, count] : counts) chi_squared += (count - kEach) * (count - kEach) / double{kEach};
  // With 119 degrees of freedom, a fair sampler is outside these once in 500 times.
  EXPECT_GT(chi_squared, 77);
  EXPECT_LT(chi_squared, 172);
}

}  // namespace
}  // namespace platemaze::internal
