// Shares sweeps between plain threads, so that ThreadSanitizer can watch: it cannot see oneTBB's own
// synchronisation, and suppressing those reports would hide ours too.

#include <gtest/gtest.h>

#include <thread>

#include "engine/generate/families.h"
#include "engine/search/census.h"
#include "engine/search/solve.h"

namespace platemaze::internal {
namespace {

constexpr std::size_t kThreads = 4;

class PlainThreads final : public Executor {
 public:
  [[nodiscard]] int threads() const override { return kThreads; }
  bool share(std::size_t parts, Work work) override {
    std::vector<std::jthread> threads;
    for (std::size_t i = 0; i < kThreads; ++i)
      threads.emplace_back(work, i, parts * i / kThreads, parts * (i + 1) / kThreads);
    return true;
  }
};

TEST(Bound, KeepsTheLeastOfRacingLengths) {
  constexpr int kStart = 200000;
  for (int round = 0; round < 20; ++round) {
    Bound bound(kStart, 0);
    std::atomic<int> rises = 0;
    PlainThreads().share(kThreads, [&](std::size_t /*worker*/, std::size_t first, std::size_t /*last*/) {
      for (int length = kStart - static_cast<int>(first); length > 0; length -= kThreads) {
        bound.lower_to(length);
        if (bound.best() > length) ++rises;
      }
    });
    ASSERT_EQ(rises, 0);
    ASSERT_EQ(bound.best(), 1);
  }
}

TEST(Sweep, GivesTheSameWhenShared) {
  PlainThreads executor;
  const SearchContext shared = {.executor = &executor};
  // Only in crowded puzzles does the sieve leave enough to share.
  std::vector<Puzzle> puzzles(100);
  Generator({.family = Family::kCrowded, .seed = 1}).fill(0, puzzles);
  std::vector<Answer> alone(puzzles.size());
  solve(puzzles, alone);
  for (const Search search : {Search::kBounded, Search::kExhaustive}) {
    std::vector<Answer> together(puzzles.size());
    EXPECT_GT(solve(puzzles, together, shared, search).split_sweeps, 5);
    EXPECT_EQ(together, alone);
    for (const Puzzle& puzzle : puzzles) EXPECT_EQ(take_census(puzzle, shared, search), take_census(puzzle));
  }
}

// Runs each worker's share in turn, so that the work counts are the same every time.
class InTurn final : public Executor {
 public:
  [[nodiscard]] int threads() const override { return 64; }
  bool share(std::size_t parts, Work work) override {
    for (std::size_t i = 0; i < 64; ++i) work(i, parts * i / 64, parts * (i + 1) / 64);
    return true;
  }
};

TEST(Sweep, GivesTheSameWithPrivateBoundsForMoreWork) {
  Random random(2);
  std::vector<Puzzle> puzzles(6);
  for (Puzzle& puzzle : puzzles) puzzle = random_puzzle(random, density_of(0.45));
  std::vector<Answer> expected(puzzles.size());
  solve(puzzles, expected);
  const auto work_of = [&](Executor&& executor, BoundSharing sharing, Search search) {
    std::vector<Answer> answers(puzzles.size());
    const SearchStats stats = solve(puzzles, answers, {.executor = &executor, .sharing = sharing}, search);
    EXPECT_EQ(answers, expected);
    return stats;
  };
  using enum BoundSharing;
  for (const BoundSharing sharing : {kShared, kPrivate})
    EXPECT_EQ(work_of(PlainThreads(), sharing, Search::kPlain).bfs_runs, puzzles.size() * kArrangementCount);
  EXPECT_GT(work_of(InTurn(), kPrivate, Search::kPlain).bfs_steps,
            work_of(InTurn(), kShared, Search::kPlain).bfs_steps);
  EXPECT_GT(work_of(InTurn(), kPrivate, Search::kExhaustive).bfs_runs,
            work_of(InTurn(), kShared, Search::kExhaustive).bfs_runs);
}

}  // namespace
}  // namespace platemaze::internal
