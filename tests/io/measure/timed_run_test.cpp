#include "io/measure/bench/timed_run.h"

#include <gmock/gmock.h>

#include "engine/generate/random.h"
#include "io/puzzles/formats/format.h"
#include "tests/support/data.h"

namespace platemaze::internal {
namespace {

TEST(BenchInput, FollowsEachPuzzleWithItsSymmetricCopies) {
  constexpr std::size_t kCopies = 4;
  const std::vector<Solved> solved = corpus("long");
  const std::vector<Puzzle> puzzles = {solved.front().puzzle, solved.back().puzzle};
  const BenchInput input(puzzles, Batching::kCounted, 100, kCopies);
  ASSERT_EQ(input.puzzles().size(), 2 * kCopies);
  ASSERT_EQ(input.parts().size(), 1);
  for (std::size_t i = 0; i < 2 * kCopies; ++i) {
    const Solved& original = i < kCopies ? solved.front() : solved.back();
    EXPECT_EQ(input.puzzles()[i] == original.puzzle, i % kCopies == 0) << i;
    EXPECT_EQ(least_rearrangement(input.puzzles()[i]), least_rearrangement(original.puzzle)) << i;
    EXPECT_EQ(input.parts()[0].answers.at(i), original.answer) << i;
  }
  EXPECT_EQ(contents_of(input.parts()[0].path), "8\n" + judge_text(input.puzzles()));
}

}  // namespace
}  // namespace platemaze::internal
