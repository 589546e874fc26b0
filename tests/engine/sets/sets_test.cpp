#include <gtest/gtest.h>

#include <map>

#include "engine/sets/puzzle_set.h"
#include "engine/sets/sample.h"

namespace platemaze::internal {
namespace {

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
