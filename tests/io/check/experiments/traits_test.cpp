#include <gmock/gmock.h>

#include "engine/generate/families.h"
#include "engine/generate/suites.h"
#include "engine/search/solve.h"
#include "io/check/experiments/diagnosis.h"
#include "io/check/experiments/probes.h"
#include "io/check/experiments/traits.h"
#include "tests/support/audit.h"

namespace platemaze::internal {
namespace {

using testing::HasSubstr;

// Each trait's name and value, of the puzzle and of its best path.
std::map<std::string_view, int> traits_of(const Puzzle& puzzle) {
  const Analysis analysis(puzzle);
  std::map<std::string_view, int> values;
  for (const auto& trait : puzzle_traits()) values[trait.name] = trait.of(analysis);
  for (const auto& trait : path_traits()) values[trait.name] = trait.of(analysis.witness.path());
  return values;
}

TEST(Traits, OfAPathAreCountedAndAreThoseOfItsMirror) {
  // It goes up two layers, east, down to the bottom, east, and up to the top.
  const std::vector<std::uint8_t> path = {0,  25, 50, 51,  52,  27,  2,   3,  4,
                                          29, 54, 79, 104, 109, 114, 119, 124};
  std::vector<int> values;
  for (const auto& trait : path_traits()) values.push_back(trait.of(path));
  EXPECT_THAT(values, testing::ElementsAre(2, 1, 2, 1, 0, 2, 0, 1, 2, 0, 4, 4));
  for (const Route& route : known_routes()) {
    std::vector<std::uint8_t> mirror(route.path.rbegin(), route.path.rend());
    for (std::uint8_t& cell : mirror) cell = kCubeCells - 1 - cell;
    for (const auto& trait : path_traits()) ASSERT_EQ(trait.of(route.path), trait.of(mirror)) << trait.name;
  }
}

TEST(Traits, AreUnusualInRandomPuzzles) {
  constexpr int kCount = 3000;
  const Generator generator(
      {.family = Family::kRandom, .seed = 1, .answers = {{kShortestPath, kLongestPath}}});
  std::map<std::string_view, int> least;
  for (const auto& trait : puzzle_traits()) least[trait.name] = trait.unusual;
  for (const auto& trait : path_traits()) least[trait.name] = trait.unusual;
  std::map<std::string_view, int> counts;
  for (int i = 0; i < kCount; ++i) {
    for (const auto& [name, value] : traits_of(generator.puzzle(i)))
      counts[name] += value >= least[name] ? 1 : 0;
  }
  for (const auto& [name, count] : counts) EXPECT_LT(count, kCount / 50) << name;
}

TEST(Traits, EachHasItsExtremeInTheFullSuite) {
  std::map<std::string_view, int> most;
  for (const Puzzle& puzzle : puzzles_of(Suite::kFull)) {
    for (const auto& [name, value] : traits_of(puzzle)) most[name] = std::max(most[name], value);
  }
  for (const auto& trait : puzzle_traits()) EXPECT_GE(most[trait.name], trait.unusual + 2) << trait.name;
  for (const auto& trait : path_traits()) EXPECT_GE(most[trait.name], trait.unusual + 2) << trait.name;
  EXPECT_EQ(most["{} separate groups of open cells on one plate"], 13);
  EXPECT_GE(most["{} arrangements with a path for each that has the shortest"], 34'000 / 2);
}

// The shortest path that steps down onto those cells at most so many times.
int shortest_within(Cube open, Cube counted, int most) {
  std::vector<Cube> reached(most + 1, open & Cube::entrance());
  for (int moves = 0; !(reached[most] & Cube::exit()); ++moves) {
    const std::vector<Cube> before = reached;
    for (int used = 0; used <= most; ++used) {
      const Cube from = before[used];
      const Cube paid = used > 0 ? before[used - 1].behind<kUp>() : Cube();
      reached[used] = from | ((from.beside<kEast>() | from.beside<kSouth>() | from.ahead<kUp>() |
                               (from.behind<kUp>() - counted) | paid) &
                              open);
    }
    if (reached[most] & Cube::exit()) return moves + 1;
    if (reached == before) break;
  }
  return kUnreached;
}

// A solver whose search of one stack is given. It may search both of a mirror pair, or only one.
SolverFunction solver_searching(const std::function<int(Cube)>& search, Mirrors mirrors) {
  return [=](const Puzzle& puzzle, const IsCancelled& /*is_cancelled*/) {
    const Faces faces(puzzle);
    int best = kUnreached;
    Bound bound;
    search_each(puzzle, faces, bound, [&](Arrangement at, int /*count*/, int length) {
      if (length >= best) return;
      best = std::min(best, search(Cube(stack_of(faces, std::min(at, at.mirror())))));
      if (mirrors == Mirrors::kBoth)
        best = std::min(best, search(Cube(stack_of(faces, std::max(at, at.mirror())))));
      bound.lower_to(best);
    });
    return Reply::of(answer_for(best));
  };
}

// All that is said of a solver, from its first failure in the full suite.
std::string said_of(const SolverFunction& solver_function) {
  const std::vector<Puzzle> suite = puzzles_of(Suite::kFull);
  const auto reply_to = [&](const Puzzle& puzzle) { return solver_function(puzzle, [] { return false; }); };
  const auto tests = std::span(suite);
  const auto failure =
      std::ranges::find_if(tests, [&](const Puzzle& each) { return reply_to(each).number != solve(each); });
  if (failure == tests.end()) return "it passes";
  TrialRunner runner(solver_function, 1, {});
  runner.record(*failure, reply_to(*failure));
  const Diagnosis diagnosis = diagnose(runner, {});
  std::string said = diagnosis.suspect ? "a mistake is named. " : "";
  for (const Finding& finding : diagnosis.findings) {
    EXPECT_EQ(contradictions_of(finding, solver_function, 20), 0) << finding.text;
    said += std::string(name_of(finding.area)) + ": " + finding.text + '\n';
  }
  return said + diagnosis.traits;
}

constexpr Cube kWholeCube(kOpenPuzzle.plates);
constexpr Cube kBottom({kOpenPlate, 0, 0, 0, 0});

TEST(Limits, OnDescentsOrReturnsAreNotTakenForOneOnLength) {
  const auto within = [](Cube counted, int most, Mirrors mirrors) {
    return said_of(
        solver_searching([=](Cube open) { return shortest_within(open, counted, most); }, mirrors));
  };
  const std::array<std::pair<std::string, const char*>, 5> cases = {{
      {within(kWholeCube, 2, Mirrors::kBoth), "whose path has 3 or more steps down a layer"},
      {within(kWholeCube, 6, Mirrors::kOneOfEach), "whose path has 7 or more steps down a layer"},
      {within(kBottom, 1, Mirrors::kBoth), "whose path has 2 or more returns to each of the bottom and top"},
      {within(kBottom, 1, Mirrors::kOneOfEach), "2 or more returns to the bottom layer or to the top one"},
      {within(kBottom, 0, Mirrors::kBoth), "down onto a cell of layer 0"},
  }};
  for (const auto& [said, words] : cases) {
    EXPECT_THAT(said, HasSubstr(words));
    EXPECT_THAT(said, testing::Not(testing::ContainsRegex("reach|named|orders:|turns:")));
  }
}

TEST(Limits, OnGroupsAreNotTakenForOneOnReturns) {
  const auto eight_groups = [](Cube open) {
    std::array<Plate, kSide> kept{};
    for (int z = 0; z < kSide; ++z) {
      for (int group = 0; group < 8; ++group) kept[z] |= first_group_of(open.layer(z) ^ kept[z]);
    }
    return shortest_path(Cube(kept));
  };
  const std::string said = said_of(solver_searching(eight_groups, Mirrors::kBoth));
  EXPECT_THAT(said,
              testing::AllOf(HasSubstr("9 or more separate groups"), testing::Not(HasSubstr("allows only"))));
}

TEST(Limits, AreNotClaimedIfAShorterPathIsMissed) {
  const auto two_limits = [](Cube open) {
    const int length = shortest_within(open, kBottom, 1);
    return length < 50 ? length : kUnreached;
  };
  EXPECT_THAT(said_of(solver_searching(two_limits, Mirrors::kOneOfEach)), testing::Not(HasSubstr("limit")));
}

TEST(Limits, AreNotClaimedIfAnEarlierTestSaysOtherwise) {
  const SolverFunction limited = [](const Puzzle& puzzle, const IsCancelled& /*is_cancelled*/) {
    return Reply::of(solve(puzzle) < 30 ? solve(puzzle) : kNoPath);
  };
  const auto snake_of = [](int length) {
    return OrderAndTurns().puzzle_for(routes_of_length(length)[0].cells);
  };
  for (const auto& [length, printed, stands] :
       {std::tuple{40, kNoPath, true}, {40, 40, false}, {14, kNoPath, false}}) {
    TrialRunner runner(limited, 1, {});
    runner.record(snake_of(32), Reply::of(kNoPath));
    const Diagnosis diagnosis =
        diagnose(runner, {}, std::array{runner.judged(snake_of(length), Reply::of(printed))});
    EXPECT_EQ(!diagnosis.findings.empty(), stands) << length;
    EXPECT_EQ(diagnosis.suspect.has_value(), stands) << length;
    EXPECT_EQ(diagnosis.traits.empty(), printed == kNoPath) << length;
  }
}

TEST(Traits, ThatEveryFailureHasAreNamed) {
  const auto blind_if = [](const char* name, int least) {
    return said_of([=](const Puzzle& puzzle, const IsCancelled& /*is_cancelled*/) {
      return Reply::of(solve(puzzle) > kShortestPath && traits_of(puzzle)[name] >= least ? kNoPath
                                                                                         : solve(puzzle));
    });
  };
  EXPECT_THAT(blind_if("{} separate groups of open cells on one plate", 10),
              HasSubstr("each of which has 10 or more separate groups of open cells on one plate"));
  EXPECT_THAT(blind_if("{} plates that are equal after turning", 3),
              HasSubstr("or more plates that are equal"));
  EXPECT_EQ(
      shared_traits(std::array{kOpenPuzzle, OrderAndTurns().puzzle_for(known_routes().back().cells)}, {}),
      "");
}

}  // namespace
}  // namespace platemaze::internal
