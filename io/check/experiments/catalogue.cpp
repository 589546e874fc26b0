#include "io/check/experiments/catalogue.h"

#include <algorithm>
#include <bitset>

namespace platemaze::internal {
namespace {

using enum SolverModel::Keeps;

constexpr Plate kCentre = cell_at(2, 2);
constexpr Plate kInside = 0b01110U * (cell_at(1, 0) | cell_at(2, 0) | cell_at(3, 0));

int number_of(const PerLayer& turns) {
  int number = 0;
  for (const int turn : turns) number = number * kTurns + turn;
  return number;
}

// The turnings that come up if each of the 1,024 is applied on top of the one before.
template <bool BottomCountsFastest>
bool comes_up_without_reset(const PerLayer& turns) {
  static const std::bitset<kTurnings> seen = [] {
    std::bitset<kTurnings> turnings;
    PerLayer board{};
    for (int counter = 0; counter < kTurnings; ++counter) {
      for (int z = 0; z < kSide; ++z)
        board[z] = (board[z] + (counter >> 2 * (BottomCountsFastest ? z : kTopLayer - z))) % kTurns;
      turnings.set(number_of(board));
    }
    return turnings;
  }();
  return seen[number_of(turns)];
}

Cube in_layer(Cube c) { return c.beside<kEast>() | c.beside<kSouth>(); }
Cube square_around(Cube c) { return in_layer(c) | c.beside<kEast>().beside<kSouth>(); }

template <Axis Along>
Cube round_the_edge(Cube c) {
  const Cube first = c - c.behind<Along>().template ahead<Along>();
  const Cube last = c - c.ahead<Along>().template behind<Along>();
  return first.shifted((kSide - 1) * Along) | last.shifted((1 - kSide) * Along);
}

// Which arrangement comes first also depends on how the loops are nested, and which way they turn.
std::vector<SolverModel> in_every_sequence(SolverModel model, std::vector<SolverModel> variants = {}) {
  using enum SolverModel::Sequence;
  for (const SolverModel::Sequence sequence :
       {kTopTurnsFastest, kBottomTurnsFastest, kTurnsEachPlateAsPlaced}) {
    model.sequence = sequence;
    variants.push_back(model);
    variants.emplace_back(model).turn = [](Plate p) { return turned(p, 3); };
  }
  return variants;
}

// A nearer corner has paths of under 12, so a solver that stops at 12 keeps the first of those that it finds.
std::vector<SolverModel> other_exits() {
  std::vector<SolverModel> variants = {{.goal = kCorners}, {.goal = kOpenPlate}, {.goal = kEntrance}};
  for (const Plate goal : {cell_at(4, 0), cell_at(0, 4)}) {
    variants.push_back({.goal = goal});
    variants = in_every_sequence({.goal = goal, .good_enough = kShortestPath}, variants);
  }
  return variants;
}

}  // namespace

const std::vector<Mistake>& catalogue() {
  using P = const PerLayer&;
  static const std::vector<Mistake> all = {
      // In stacking.
      {"order-never-changed",
       "The plates are stacked only in the order given, though any of the 120 orders is allowed.",
       {{.tries_order = [](P plates) { return std::ranges::is_sorted(plates); }}}},
      {"end-plate-fixed",
       "The first plate always stays at the bottom, or the last on top, so most orders are never tried.",
       {{.tries_order = [](P plates) { return plates[0] == 0; }},
        {.tries_order = [](P plates) { return plates[kTopLayer] == kTopLayer; }}}},
      {"plates-reused",
       "A plate can be picked for more than one layer, though each must be used exactly once.",
       {{.reuses_plates = true}}},
      {"never-turns",
       "The plates are reordered but never turned, or the turned copy is not the one searched.",
       {{.tries_turns = [](P turns) { return number_of(turns) == 0; }}}},
      {"board-not-reset",
       "Each set of turns is applied to plates that are still turned from last time, so many are skipped.",
       {{.tries_turns = comes_up_without_reset<false>}, {.tries_turns = comes_up_without_reset<true>}}},
      {"three-turns-only",
       "Only three of a plate's four positions are tried.",
       {{.tries_turns = [](P turns) { return std::ranges::count(turns, 3) == 0; }},
        {.tries_turns = [](P turns) { return std::ranges::count(turns, 0) == 0; }}}},
      {"plates-turn-together",
       "All five plates get the same turn, though each turns on its own.",
       {{.tries_turns = [](P turns) { return std::ranges::count(turns, turns[0]) == kSide; }}}},
      {"end-layer-never-turns",
       "The bottom or top layer is never turned, which is safe only if all four pairs of corners are "
       "searched.",
       {{.tries_turns = [](P turns) { return turns[0] == 0; }},
        {.tries_turns = [](P turns) { return turns[kTopLayer] == 0; }}}},
      {"flips-allowed",
       "Plates are also tried face down, though they may only be turned.",
       {{.flips = true}}},
      {"turn-is-a-reflection",
       "The code that should turn a plate mirrors it instead; a turn sends (y, x) to (x, 4 - y).",
       {{.turn = [](Plate p) { return turned(flipped(p)); }},
        {.turn = [](Plate p) { return flipped(turned(p)); }},
        {.turn = flipped}}},
      {"centre-lost",
       "Turning a plate ring by ring leaves out its centre cell, which ends up blocked.",
       {{.turn = [](Plate p) { return turned(p) & ~kCentre; }},
        {.read = [](Plate p) { return p & ~kCentre; }}}},
      {"only-rim-turns",
       "Turning moves a plate's outer ring but not the cells inside it.",
       {{.turn = [](Plate p) { return (turned(p) & ~kInside) | (p & kInside); }}}},
      {"revisit-changes-turn",
       "A layer's turn is chosen each time the path enters it, so a layer visited twice can have two turns.",
       {{.turns_anew_at_each_visit = true}}},
      {"open-and-blocked-swapped",
       "0 is treated as open and 1 as blocked, but it is the other way round.",
       {{.read = [](Plate p) { return p ^ kOpenPlate; }}}},

      // In searching. By the mirror symmetry, no output tells the entrance's case from the exit's.
      {"blocked-corner-accepted",
       "A path counts even when the entrance or the exit is blocked, but both must be open.",
       {{.checked_corner = 0}, {.checks_goal = false}, {.checked_corner = 0, .checks_goal = false}}},
      {"wrong-corner-checked",
       "One corner is checked for being open, but the search starts from another.",
       {{.checked_corner = cell_at(0, 4)}, {.checked_corner = cell_at(4, 0)}, {.checked_corner = kExit}}},
      {"exit-not-opposite",
       "The search ends elsewhere in the top layer, but the exit is the corner opposite the entrance.",
       other_exits()},
      {"never-descends",
       "The path never steps down a layer, but some shortest paths must go down and up again.",
       {{.moves = [](Cube c) { return in_layer(c) | c.ahead<kUp>(); }}}},
      {"missing-direction",
       "One of the four moves within a layer is missing or mistyped in the table of directions.",
       {{.moves = [](Cube c) { return c.ahead<kEast>() | c.beside<kSouth>() | c.beside<kUp>(); }},
        {.moves = [](Cube c) { return c.beside<kEast>() | c.ahead<kSouth>() | c.beside<kUp>(); }}}},
      {"only-toward-exit",
       "Only moves toward the exit are tried, so any path longer than 12 is missed.",
       {{.moves = [](Cube c) { return c.ahead<kEast>() | c.ahead<kSouth>() | c.ahead<kUp>(); }}}},
      {"diagonal-moves",
       "The path moves diagonally, but cells must share a face.",
       {{.moves = [](Cube c) { return square_around(c) | c.beside<kUp>(); }},
        {.moves = [](Cube c) { return square_around(c) | (c | square_around(c)).beside<kUp>(); }}}},
      {"rows-wrap",
       "A move off the edge of a plate comes back in elsewhere, because a bounds check is missing.",
       {{.moves = [](Cube c) { return c.neighbours() | c.shifted(1) | c.shifted(-1); }},
        {.moves =
             [](Cube c) {
               return c.neighbours() | c.shifted(1) | c.shifted(-1) | c.shifted(kSide) | c.shifted(-kSide);
             }},
        {.moves =
             [](Cube c) { return c.neighbours() | round_the_edge<kEast>(c) | round_the_edge<kSouth>(c); }}}},

      // In answering.
      {"first-path-kept",
       "The first arrangement with a path gives the answer, though a later one may be shorter.",
       in_every_sequence({.keeps = kFirst})},
      {"last-path-kept", "Each arrangement with a path overwrites the answer, instead of only lowering it.",
       in_every_sequence({.keeps = kLast})},
      {"longest-kept",
       "The longest of the arrangements' shortest paths is kept, instead of the shortest.",
       {{.keeps = kLongest}}},
      {"minus-one-overwrites",
       "An arrangement with no path gives -1, which then wins the minimum or replaces the best so far.",
       in_every_sequence({.keeps = kShortestSinceAFailure},
                         {{.keeps = kMinusOneIfAnyFails}, {.keeps = kMinusOneIfAnySearchFails}})},
      {"stops-early", "The search stops at a path that seems good enough, but only 12 cannot be beaten.",
       in_every_sequence({.good_enough = 14}, {{.keeps = kFirstOrderWithAPath}, {.good_enough = 16}})},
      {"infinity-too-small",
       "The starting value for the best length, or a limit on depth, is below some real answers.",
       {{.infinity = 60}},
       &SolverModel::infinity},
      {"no-path-not-minus-one",
       "With no path the starting value is printed, instead of -1.",
       {{.no_path = 1000}},
       &SolverModel::no_path},
      {"counts-cells",
       "The cells on the path are counted, but the answer is the moves, which are one fewer.",
       {{.report = [](int length) { return length + 1; }}}},
      {"assumes-twelve",
       "Any path is taken to be 12 moves long, but walls can force detours.",
       {{.report = [](int /*length*/) { return kShortestPath; }}}},
  };
  return all;
}

const Mistake& mistake_named(std::string_view name) {
  return catalogue().at(std::ranges::find(catalogue(), name, &Mistake::name) - catalogue().begin());
}

}  // namespace platemaze::internal
