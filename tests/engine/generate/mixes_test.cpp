#include <gmock/gmock.h>

#include <set>

#include "engine/generate/mixes.h"
#include "engine/generate/suites.h"
#include "engine/search/solve.h"
#include "tests/support/data.h"

namespace platemaze::internal {
namespace {

TEST(Mixes, GiveTheSamePuzzlesFromAnyIndex) {
  for (std::size_t kind = 0; kind < Mix::kNames.size(); ++kind) {
    const Mix mix = {static_cast<Mix::Kind>(kind), 3};
    std::vector<Puzzle> whole(kind == Mix::kBred || kind == Mix::kLopsided ? 20 : 3000);
    std::vector<Puzzle> part(whole.size() / 3);
    mix.fill(0, whole);
    mix.fill(part.size(), part);
    EXPECT_TRUE(std::ranges::equal(part, std::span(whole).subspan(part.size(), part.size())))
        << Mix::kNames[kind];
  }
}

TEST(Mixes, EasyPuzzlesDifferAndAreAllTwelve) {
  std::vector<Puzzle> puzzles(1000);
  for (const std::uint64_t first : {0U, (1U << 24) - 500}) {
    Mix().fill(first, puzzles);
    EXPECT_EQ(std::set(puzzles.begin(), puzzles.end()).size(), puzzles.size());
    for (const Puzzle& puzzle : puzzles) ASSERT_EQ(solve(puzzle), kShortestPath) << puzzle;
  }
}

// Whether a solver gets one of the mix's first puzzles wrong, if it lists the arrangements that have a path
// and loses those at some places in its list.
bool shows_loss(const Mix& mix, std::size_t count, bool (*is_lost)(std::size_t place)) {
  std::vector<Puzzle> puzzles(count);
  mix.fill(0, puzzles);
  return std::ranges::any_of(puzzles, [&](const Puzzle& puzzle) {
    const Answer answer = solve(puzzle);
    if (answer <= kShortestPath) return false;
    std::vector<std::pair<std::uint32_t, int>> list;
    search_each(puzzle, Faces(puzzle), Bound(),
                [&](Arrangement at, int /*count*/, int length) { list.emplace_back(at.code, length); });
    const auto is_kept = [&](const auto& entry) {
      return entry.second == answer && !is_lost(std::ranges::count_if(list, [&](const auto& other) {
               return other.first < entry.first;
             }));
    };
    return std::ranges::none_of(list, is_kept);
  });
}

TEST(Mixes, ExtremesShowAListThatOverflowsOrSkipsAnEntry) {
  const auto overflows = [](std::size_t place) { return place >= 8192; };
  const auto skips = [](std::size_t place) { return place % 512 == 511; };
  for (std::uint64_t seed = 1; seed <= 5; ++seed) {
    EXPECT_TRUE(shows_loss({Mix::kExtremes, seed}, 500, overflows)) << seed;
    EXPECT_TRUE(shows_loss({Mix::kExtremes, seed}, 30'000, skips)) << seed;
    EXPECT_FALSE(shows_loss({Mix::kRandom, seed}, 20'000, skips)) << seed;
  }
}

TEST(Mixes, ABredHuntHasNeedlesToo) {
  EXPECT_TRUE(shows_loss({Mix::kBred, 1}, 200, [](std::size_t place) { return place >= 4096; }));
}

TEST(Mixes, GapsPartHardPuzzlesByJustWhatACounterHolds) {
  for (const Mix::Kind kind : {Mix::kEasyGaps, Mix::kBlockedGaps}) {
    std::set<std::size_t> gaps;
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
      std::vector<Puzzle> puzzles(70'000);
      Mix{kind, seed}.fill(0, puzzles);
      std::vector<Puzzle> easy(puzzles.size());
      Mix().fill(0, easy);
      const Puzzle corners = {{kCorners, kCorners, kCorners, kCorners, kCorners}};
      const auto is_filler = [&](std::size_t i) {
        return puzzles[i] == (kind == Mix::kEasyGaps ? easy[i] : (easy[i] | corners) ^ corners);
      };
      for (std::size_t i = 1, last = 0; i < puzzles.size(); ++i) {
        if (is_filler(i) || !is_filler(i - 1)) continue;
        EXPECT_NE(puzzles[i], puzzles[last]);
        gaps.insert(i - std::exchange(last, i));
      }
    }
    EXPECT_THAT(gaps, testing::ElementsAre(255, 256, 65'535, 65'536)) << Mix::kNames[kind];
  }
}

// A solver counts them only if each gets past its cache, and reaches its last stage.
TEST(Mixes, HardGapsHaveDifferentPuzzlesThatAllDescend) {
  std::vector<Puzzle> puzzles(82'000);
  Mix{Mix::kHardGaps, 1}.fill(0, puzzles);
  const auto long_gap = std::span(puzzles).subspan(16'400, 65'000);
  EXPECT_EQ(std::set(long_gap.begin(), long_gap.end()).size(), long_gap.size());
  for (std::size_t i = 0; i < puzzles.size(); i += 16) {
    const Answer answer = solve(puzzles[i]);
    ASSERT_NE(answer, kNoPath) << i;
    ASSERT_NE(best_climb(puzzles[i], answer), answer) << i;
  }
}

}  // namespace
}  // namespace platemaze::internal
