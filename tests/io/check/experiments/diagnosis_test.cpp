#include <gmock/gmock.h>

#include <set>

#include "engine/generate/suites.h"
#include "engine/search/solve.h"
#include "io/check/experiments/diagnosis.h"
#include "io/check/experiments/probes.h"
#include "io/check/experiments/shrink.h"
#include "io/check/experiments/snake_log.h"
#include "tests/support/audit.h"
#include "tests/support/data.h"

namespace platemaze::internal {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsSubsetOf;

SolverFunction solver_with(const SolverModel& model) {
  return [=](const Puzzle& puzzle, const IsCancelled& /*is_cancelled*/) {
    return Reply::of(solve_with(model, puzzle));
  };
}

SolverFunction solver_printing(const std::function<std::string(Answer)>& print) {
  return [=](const Puzzle& puzzle, const IsCancelled& /*is_cancelled*/) {
    const std::string output = print(solve(puzzle));
    return output.find_first_not_of("-0123456789") == std::string::npos ? Reply::of(std::stoi(output))
                                                                        : Reply{.output = output};
  };
}

// From the solver's first failure in `quick`.
Diagnosis diagnosis_of(const SolverFunction& solver_function, RunBudget budget = {}, int threads = 1,
                       TimeBudget time = {}) {
  TrialRunner runner(solver_function, threads, time);
  for (const Puzzle& puzzle : puzzles_of(Suite::kQuick)) {
    const Reply reply = solver_function(puzzle, [] { return false; });
    if (reply.number == solve(puzzle)) continue;
    runner.record(puzzle, reply);
    return diagnose(runner, budget);
  }
  throw std::logic_error("the solver passes");
}

std::vector<std::string_view> areas_in(const Diagnosis& diagnosis) {
  std::vector<std::string_view> areas;
  for (const Finding& finding : diagnosis.findings)
    areas.push_back(kAreaNames[static_cast<int>(finding.area)]);
  return areas;
}

// It must have this one finding, and no name.
Diagnosis expect_located(const SolverFunction& solver_function, std::string_view area,
                         const std::string& words) {
  Diagnosis diagnosis = diagnosis_of(solver_function);
  EXPECT_THAT(areas_in(diagnosis), ElementsAre(area)) << words;
  for (const Finding& finding : diagnosis.findings) {
    EXPECT_THAT(finding.text, HasSubstr(words));
    EXPECT_EQ(contradictions_of(finding, solver_function, 20), 0) << finding.text;
  }
  EXPECT_FALSE(diagnosis.suspect) << words;
  return diagnosis;
}

// With as many plates to move or turn as this, or fewer.
void expect_simplest_snake(const Diagnosis& diagnosis, int length, int disorder) {
  ASSERT_EQ(solve(diagnosis.simplest), length);
  EXPECT_EQ(diagnosis.simplest.open_cells(), length + 1);
  EXPECT_LE(Snake::within(diagnosis.simplest).arrangement.disorder(), disorder);
  EXPECT_TRUE(diagnosis.is_minimal);
  EXPECT_FALSE(diagnosis.shrinking_ran_out);
}

TEST(Diagnosis, NamesEachCataloguedMistakeAndPutsItInATrueArea) {
  const std::map<std::string_view, std::vector<std::string_view>> areas = {
      {"orders", {"order-never-changed", "end-plate-fixed"}},
      {"turns",
       {"never-turns", "board-not-reset", "three-turns-only", "plates-turn-together", "end-layer-never-turns",
        "turn-is-a-reflection", "centre-lost", "only-rim-turns"}},
      {"moves",
       {"never-descends", "missing-direction", "only-toward-exit", "centre-lost", "wrong-corner-checked",
        "exit-not-opposite"}},
      {"reach", {"infinity-too-small"}},
      {"minimum",
       {"first-path-kept", "last-path-kept", "longest-kept", "minus-one-overwrites", "stops-early",
        "open-and-blocked-swapped"}},
      {"illegal",
       {"plates-reused", "flips-allowed", "revisit-changes-turn", "open-and-blocked-swapped",
        "blocked-corner-accepted", "wrong-corner-checked", "exit-not-opposite", "diagonal-moves", "rows-wrap",
        "assumes-twelve", "turn-is-a-reflection", "only-rim-turns"}},
      {"output", {"no-path-not-minus-one", "counts-cells"}}};
  for (const Mistake& mistake : catalogue()) {
    const SolverFunction solver_function = solver_with(mistake.variants[0]);
    const Diagnosis diagnosis = diagnosis_of(solver_function);
    EXPECT_EQ(diagnosis.suspect ? diagnosis.suspect->mistake->name : "none", mistake.name);
    // No hypothesis covers just the turns that this one skips.
    EXPECT_EQ(diagnosis.findings.empty(), mistake.name == "board-not-reset") << mistake.name;
    for (const Finding& finding : diagnosis.findings) {
      EXPECT_THAT(areas.at(kAreaNames[static_cast<int>(finding.area)]), testing::Contains(mistake.name))
          << finding.text;
      EXPECT_EQ(contradictions_of(finding, solver_function, 10), 0) << finding.text;
    }
  }
}

TEST(Diagnosis, TakesAConstantForNoCataloguedMistake) {
  const auto always = [](const char* output) {
    return solver_printing([=](Answer /*answer*/) { return output; });
  };
  expect_simplest_snake(expect_located(always("-1"), "constant", "printed -1 for all"), 12, 0);
  EXPECT_EQ(expect_located(always("12"), "constant", "printed 12 for all").simplest, Puzzle{});
}

TEST(Diagnosis, SeesTheRightAnswerInAnotherForm) {
  expect_located(solver_printing([](Answer answer) { return "Moves: " + std::to_string(answer); }), "output",
                 "with other text");
  expect_located(
      solver_printing([](Answer answer) { return std::to_string(answer < 0 ? -1 : 2 * answer - 3); }),
      "output", "2 times the answer minus 3");
  expect_located(solver_printing([](Answer answer) { return answer < 0 ? "inf" : std::to_string(answer); }),
                 "output", R"(printed "inf")");
}

TEST(Diagnosis, SeesAnOffsetThoughASecondBugLosesPaths) {
  const SolverModel both = {.tries_order = [](const PerLayer& order) { return order[0] == 0; },
                            .report = [](int length) { return length + 1; }};
  expect_located(solver_with(both), "output", "the answer plus 1, and it missed");
}

TEST(Diagnosis, SaysWhichTurnsAndOrdersAreNeverTried) {
  const SolverModel half_the_turnings = {
      .tries_turns = [](const PerLayer& turns) { return turns[kTopLayer] < 2; }};
  expect_simplest_snake(expect_located(solver_with(half_the_turnings), "turns",
                                       "a turn of 0 or 1 on layer 0, and 2 or 3 on layer 4"),
                        12, 1);
  const SolverModel late_orders = {.tries_order = [](const PerLayer& order) { return order[0] >= 3; }};
  expect_simplest_snake(expect_located(solver_with(late_orders), "orders", "plate 0, 1 or 2 at each end"), 12,
                        2);
}

TEST(Diagnosis, TellsAMoveFromALength) {
  const SolverModel no_way_back_to_layer_1 = {.moves = [](Cube cells) {
    const Cube layer_1({0, kOpenPlate, 0, 0, 0});
    return cells.beside<kEast>() | cells.beside<kSouth>() | cells.ahead<kUp>() |
           (cells.behind<kUp>() - layer_1 - layer_1.ahead<kUp>());
  }};
  const Diagnosis moves = diagnosis_of(solver_with(no_way_back_to_layer_1));
  EXPECT_THAT(areas_in(moves), ElementsAre("moves"));
  expect_simplest_snake(moves, 14, 0);
  for (const int limit : {16, 34, 60}) {
    const Diagnosis reach = diagnosis_of(solver_with({.infinity = limit}));
    ASSERT_THAT(areas_in(reach), ElementsAre("reach"));
    EXPECT_THAT(reach.findings[0].text, HasSubstr(std::to_string(limit) + " moves or more"));
    EXPECT_EQ(reach.suspect ? reach.suspect->variant.infinity : 0, limit);
    expect_simplest_snake(reach, limit, 0);
  }
}

// Each solver loses the descents of every ready-stacked snake, but of only half of the others.
TEST(Diagnosis, RefutesAHalfTrueRuleEvenBriefly) {
  constexpr int kFewSamples = 8;
  const SolverModel never_descends = mistake_named("never-descends").variants[0];
  std::vector<Snake> ready;
  std::set<Puzzle> always_lost;
  for (const Route& route : known_routes()) always_lost.insert(ready.emplace_back(Snake{route, {}}).puzzle());
  for (std::uint64_t seed = 0; seed < 16; ++seed) {
    Random random(seed);
    const SolverFunction solver_function = [&](const Puzzle& puzzle, const IsCancelled& /*is_cancelled*/) {
      return Reply::of(always_lost.contains(puzzle) || random.one_in(2) ? solve_with(never_descends, puzzle)
                                                                        : solve(puzzle));
    };
    TrialRunner runner(solver_function, 1, {});
    SnakeLog log(runner);
    std::uint64_t runs = 300;
    runner.spend(runs, [&] {
      const auto failure = log.find(ready, &Trial::is_wrong);
      ASSERT_TRUE(failure);
      const Hypothesis* const rule = log.generalise(Area::kMoves, *failure, ready, kFewSamples);
      EXPECT_EQ(rule == nullptr ? "" : rule->puzzles, "") << seed;
    });
  }
}

TEST(Diagnosis, SaysNothingFalseOfASolverWithTwoBugs) {
  using Edit = void (*)(SolverModel&);
  const std::array<std::pair<std::string_view, Edit>, 6> bugs = {{
      {"orders", [](SolverModel& h) { h.tries_order = [](const PerLayer& order) { return order[0] == 0; }; }},
      {"turns",
       [](SolverModel& h) { h.tries_turns = [](const PerLayer& turns) { return turns[2] % 2 == 0; }; }},
      {"moves", [](SolverModel& h) { h.moves = mistake_named("never-descends").variants[0].moves; }},
      {"reach", [](SolverModel& h) { h.infinity = 20; }},
      {"minimum", [](SolverModel& h) { h.keeps = SolverModel::Keeps::kLongest; }},
      {"illegal", [](SolverModel& h) { h.checks_goal = false; }},
  }};
  for (std::size_t a = 0; a < bugs.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      SolverModel model;
      bugs[a].second(model);
      bugs[b].second(model);
      const Diagnosis diagnosis = diagnosis_of(solver_with(model), {.experiments = 300});
      EXPECT_THAT(areas_in(diagnosis), testing::AllOf(testing::Not(testing::IsEmpty()),
                                                      IsSubsetOf({bugs[a].first, bugs[b].first})));
      EXPECT_FALSE(diagnosis.suspect) << bugs[a].first << " and " << bugs[b].first;
    }
  }
}

TEST(Diagnosis, KeepsToItsBudgetsAndSaysWhenTheyRanOut) {
  const SolverFunction wrong = solver_with(mistake_named("never-descends").variants[0]);
  std::uint64_t runs = 0;
  const SolverFunction counted = [&](const Puzzle& puzzle, const IsCancelled& is_cancelled) {
    ++runs;
    Reply reply = wrong(puzzle, is_cancelled);
    reply.seconds = 1;
    return reply;
  };
  diagnosis_of(counted, {0, 0});
  const std::uint64_t to_first_failure = runs;
  for (const std::uint64_t budget : {1, 5, 12, 25}) {
    for (const bool is_time : {false, true}) {
      runs = 0;
      const Diagnosis diagnosis = is_time ? diagnosis_of(counted, {}, 1, {static_cast<double>(budget), 0})
                                          : diagnosis_of(counted, {budget, 0});
      EXPECT_EQ(runs - to_first_failure, budget);
      EXPECT_TRUE(diagnosis.ran_out && diagnosis.shrinking_ran_out);
      EXPECT_FALSE(diagnosis.suspect);
      EXPECT_THAT(areas_in(diagnosis), IsSubsetOf({"moves"}));
    }
  }
}

TEST(Diagnosis, IsTheSameOnAnyNumberOfThreads) {
  const SolverFunction solver_function = solver_with(mistake_named("three-turns-only").variants[0]);
  const Diagnosis alone = diagnosis_of(solver_function);
  const Diagnosis together = diagnosis_of(solver_function, {}, 5);
  EXPECT_EQ(alone.findings.at(0).text, together.findings.at(0).text);
  EXPECT_EQ(alone.simplest, together.simplest);
  EXPECT_EQ(alone.shrink_runs, together.shrink_runs);
}

TEST(Shrink, EndsMinimalOrSaysThatItDidNot) {
  // Not monotone: closing a cell can mend or cause the failure.
  const auto fails = [](const Trial& trial) {
    return trial.answer == 16 && std::popcount(trial.puzzle.plates[2]) >= 6;
  };
  const Puzzle crowded = corpus("crowded")[1].puzzle;
  bool is_whole = false;
  for (std::uint64_t budget = 0; !is_whole; ++budget) {
    TrialRunner runner(solver_printing([](Answer /*answer*/) { return "0"; }), 1, {});
    runner.record(crowded, Reply::of(0));
    Puzzle shrunk;
    std::uint64_t runs = budget;
    is_whole = runner.spend(runs, [&] { shrunk = shrink(runner, crowded, fails); });
    ASSERT_TRUE(fails(runner.trial_of(shrunk)));
    ASSERT_EQ(runner.trials().size(), budget + 1);
    ASSERT_EQ(is_minimal(runner, shrunk, fails), is_whole);
  }
}

}  // namespace
}  // namespace platemaze::internal
