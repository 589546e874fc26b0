#include "engine/search/witness.h"

#include <gmock/gmock.h>

#include <sstream>

#include "engine/generate/random.h"
#include "engine/reference/checker.h"
#include "engine/reference/reference.h"
#include "engine/search/census.h"
#include "engine/search/solve.h"
#include "tests/support/data.h"

namespace platemaze::internal {
namespace {

reference::StatedWitness stated(const Witness& witness) {
  reference::StatedWitness result;
  for (int z = 0; z < kSide; ++z) {
    result.order.push_back(plate_of(witness.arrangement[z]));
    result.turns.push_back(turn_of(witness.arrangement[z]));
  }
  for (const int cell : witness.path()) result.path.push_back({cell / 25, cell / 5 % 5, cell % 5});
  return result;
}

TEST(Witness, PassesTheCheckerAndIsTheSameOnEveryKernel) {
  std::vector<Puzzle> puzzles = puzzles_in(whole_corpus());
  Random random(7);
  for (int i = 0; i < 100000; ++i) puzzles.push_back(random_puzzle(random, density_of(0.1 + i % 81 * 0.01)));
  std::vector<Answer> answers(puzzles.size());
  solve(puzzles, answers);
  const auto kernels = usable_kernels();
  for (std::size_t i = 0; i < puzzles.size(); ++i) {
    const Witness witness = find_witness(puzzles[i], answers[i]);
    ASSERT_EQ(witness.answer, answers[i]);
    if (answers[i] == kNoPath) continue;
    ASSERT_EQ(reference::find_flaw(puzzles[i], answers[i], stated(witness)), std::nullopt) << puzzles[i];
    ASSERT_EQ(find_witness(puzzles[i], answers[i], *kernels[i % kernels.size()]), witness) << puzzles[i];
    ASSERT_EQ(find_witness(puzzles[i], kUnsettled, *kernels[i % kernels.size()]), witness) << puzzles[i];
    ASSERT_EQ(find_witness(puzzles[i], answers[i], best_kernel(), Search::kExhaustive), witness)
        << puzzles[i];
  }
}

TEST(Witness, BreaksTiesByTheDocumentedRule) {
  const auto solved = whole_corpus();
  for (std::size_t i = 0; i < solved.size(); i += 97) {
    const auto [puzzle, answer] = solved[i];
    if (answer == kNoPath) continue;
    const auto key = [](const auto& order, const auto& turns) {
      return std::array{order[0], turns[0], order[4], turns[4], order[1],
                        order[2], order[3], turns[1], turns[2], turns[3]};
    };
    const auto witness = stated(find_witness(puzzle, answer));
    const auto grids = reference::turned_grids(puzzle);
    std::array<int, kSide> order = {0, 1, 2, 3, 4};
    do {
      for (int code = 0; code < kTurnings; ++code) {
        std::array<int, kSide> turns{};
        reference::Stack stack{};
        for (int z = 0; z < kSide; ++z) stack[z] = &grids[order[z]][turns[z] = code >> 2 * z & 3];
        if (key(order, turns) >= key(witness.order, witness.turns)) continue;
        ASSERT_NE(reference::distance(stack), answer) << puzzle;
      }
    } while (std::next_permutation(order.begin(), order.end()));
  }
  const Witness open = find_witness(puzzle_of(std::string(kCubeCells, '1')), kShortestPath);
  EXPECT_THAT(std::vector<int>(open.path().begin(), open.path().end()),
              testing::ElementsAre(0, 1, 2, 3, 4, 9, 14, 19, 24, 49, 74, 99, 124));
}

TEST(Checker, FindsEachKindOfFlaw) {
  const auto [puzzle, answer] = corpus("longest")[0];
  const auto sound = stated(find_witness(puzzle, answer));
  const auto flaw_after = [&, &puzzle = puzzle, answer = answer](const auto& damage) {
    auto witness = sound;
    damage(witness);
    return reference::find_flaw(puzzle, answer, witness).value_or("none");
  };
  using testing::HasSubstr;
  EXPECT_THAT(flaw_after([](auto& w) { w.order[0] = w.order[1]; }), HasSubstr("each plate once"));
  EXPECT_THAT(flaw_after([](auto& w) { w.turns[2] = 4; }), HasSubstr("turns"));
  EXPECT_THAT(flaw_after([](auto& w) { w.turns[2] ^= 1; }), HasSubstr("blocked"));
  EXPECT_THAT(flaw_after([](auto& w) { w.path.clear(); }), HasSubstr("entrance"));
  EXPECT_THAT(flaw_after([](auto& w) { w.path.pop_back(); }), HasSubstr("exit"));
  EXPECT_THAT(flaw_after([](auto& w) { w.path.erase(w.path.begin() + 3); }), HasSubstr("37 moves"));
  EXPECT_THAT(flaw_after([](auto& w) { w.path[3][1] = -1; }), HasSubstr("outside"));
  EXPECT_THAT(flaw_after([](auto& w) { std::swap(w.path[3], w.path[4]); }), HasSubstr("not next to"));
}

TEST(Census, MatchesTheCorpusOnEveryKernel) {
  std::istringstream lines(contents_of(source_path("tests/data/corpus/census.txt")));
  int count = 0;
  for (std::string line; std::getline(lines, line); ++count) {
    Census expected;
    std::istringstream pairs(line.substr(kCubeCells));
    char colon = 0;
    for (Answer length = 0; pairs >> length >> colon;) pairs >> expected[length];
    for (const Kernel* kernel : usable_kernels()) {
      for (const Search search : {Search::kBounded, Search::kExhaustive})
        EXPECT_EQ(take_census(puzzle_of(line), {.kernel = kernel}, search), expected) << line;
    }
    if (count % 10 == 0) {
      EXPECT_EQ(reference::census(puzzle_of(line)), expected) << line;
    }
  }
  EXPECT_EQ(count, 125);
}

TEST(Witness, OfManyIsThatOfEach) {
  Random random(11);
  std::vector<Puzzle> puzzles = puzzles_in(corpus("descents"));
  while (puzzles.size() < 6000)
    puzzles.push_back(random_puzzle(random, density_of(0.2) + random.below(density_of(0.6))));
  random.shuffle(puzzles);
  std::vector<Answer> answers(puzzles.size());
  solve(puzzles, answers);
  for (const Kernel* kernel : usable_kernels()) {
    std::size_t i = 0;
    std::vector<Answer> quick(puzzles.size());
    settle_quickly(puzzles, quick, *kernel);
    find_witnesses(puzzles, quick, *kernel, Search::kBounded, [&](const Witness& witness) {
      EXPECT_EQ(witness, find_witness(puzzles[i], answers[i])) << kernel->name << ' ' << puzzles[i];
      ++i;
    });
    EXPECT_EQ(i, puzzles.size());
  }
}

}  // namespace
}  // namespace platemaze::internal
