#include "io/check/experiments/hypotheses.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>

#include "io/check/experiments/traits.h"

namespace platemaze::internal {
namespace {

using Hypotheses = std::vector<Hypothesis>;

// Small numbers, as the bits of a word.
using Set = unsigned;
constexpr Set kEveryTurn = (1U << kTurns) - 1;

constexpr bool has(Set set, int member) { return (set >> member & 1) != 0; }

// "0, 1 or 3".
std::string listed(Set set) {
  std::string text;
  for (const int member : Members(set))
    text += fmt::format("{}{}", text.empty() ? "" : set >> member == 1 ? " or " : ", ", member);
  return text;
}

int layer_of(const OrderAndTurns& arrangement, int plate) {
  return static_cast<int>(std::ranges::find(arrangement.order, plate) - arrangement.order.begin());
}

template <class Breaks>
auto both_ways(Breaks breaks) {
  return [=](const Snake& snake) { return breaks(snake.arrangement) && breaks(snake.arrangement.mirror()); };
}

Hypotheses about_orders() {
  Hypotheses all;
  const auto add = [&](auto breaks, const std::string& need, std::string_view seems) {
    all.push_back({Area::kOrdering, both_ways(breaks), "that need " + need,
                   fmt::format("Look at how the orders are made: {}.", seems)});
  };
  add([](const OrderAndTurns& arrangement) { return !std::ranges::is_sorted(arrangement.order); },
      "another order than the given one or its reverse", "no other order seems to be searched");
  // The last three are the first three's complements.
  constexpr std::array<std::pair<Set, std::string_view>, 6> kPlaces = {{{0b10001, "at an end of the stack"},
                                                                        {0b01010, "on layer 1 or 3"},
                                                                        {0b00100, "on the middle layer"},
                                                                        {0b01110, "on an inner layer"},
                                                                        {0b10101, "on layer 0, 2 or 4"},
                                                                        {0b11011, "off the middle layer"}}};
  for (int plate = 0; plate < kSide; ++plate) {
    for (std::size_t i = 0; i < kPlaces.size(); ++i) {
      add([=, layers = kPlaces[i].first](
              const OrderAndTurns& arrangement) { return has(layers, layer_of(arrangement, plate)); },
          fmt::format("plate {} {}", plate, kPlaces[i].second),
          fmt::format("plate {} seems always to be {}", plate, kPlaces[(i + 3) % kPlaces.size()].second));
    }
  }
  for (Set ends = 0; ends < 1U << kSide; ++ends) {
    if (std::popcount(ends) != 2 && std::popcount(ends) != 3) continue;
    add([=](const OrderAndTurns& arrangement) { return has(ends, arrangement.order[0]); },
        fmt::format("plate {} at each end of the stack", listed(ends)),
        "some at the start or the end of the list may be skipped");
    if (std::popcount(ends) != 2) continue;
    add(
        [=](const OrderAndTurns& arrangement) {
          return !has(ends, arrangement.order[0]) || !has(ends, arrangement.order[kTopLayer]);
        },
        fmt::format("plate {} on an inner layer", listed(ends)),
        "those two plates seem always to be at the ends");
  }
  for (PerLayer order = OrderAndTurns().order; std::ranges::next_permutation(order).found;) {
    if (order.front() > order.back()) continue;
    all.push_back({Area::kOrdering,
                   [=](const Snake& snake) {
                     return snake.arrangement.order == order || snake.arrangement.mirror().order == order;
                   },
                   fmt::format("that need the order {}, or its reverse", fmt::join(order, ", ")),
                   "Look at how the orders are made: both of those seem to be skipped."});
  }
  return all;
}

// Cells that are lost from the plates as given: from all of them, or from those that are turned.
void add_lost_cells(Hypotheses& all, Plate lost, const std::string& name) {
  const auto turns_using = [=](const Snake& snake) {
    const Puzzle puzzle = snake.puzzle();
    Set turns = 0;
    for (int z = 0; z < kSide; ++z)
      turns |= (puzzle.plates[snake.arrangement.order[z]] & lost) != 0 ? 1U << snake.arrangement.turns[z] : 0;
    return turns;
  };
  all.push_back({Area::kTurning, [=](const Snake& snake) { return turns_using(snake) != 0; },
                 fmt::format("whose path uses {} of some plate, as it is given", name),
                 "Check whether reading, copying or turning a plate loses those cells."});
  all.push_back(
      {Area::kTurning,
       [=](const Snake& snake) {
         const Set turns = turns_using(snake);
         return (turns & ~0b0001U) != 0 && (turns & ~0b0100U) != 0;
       },
       fmt::format("whose path uses {} of a plate that must be turned, whichever way up the stack is built",
                   name),
       "Check whether turning a plate loses those cells."});
}

Hypotheses about_turns() {
  Hypotheses all;
  const auto add = [&](auto breaks, const std::string& need, const std::string& seems) {
    all.push_back({Area::kTurning, both_ways(breaks), "that need " + need,
                   fmt::format("Look at the code that turns a plate, and the loop over turns: {}.", seems)});
  };
  for (Set missing = kEveryTurn - 1; missing > 0; --missing) {
    // What the mirror needs, where the arrangement needs one of these.
    const Set opposite = (missing << 2 | missing >> 2) & kEveryTurn;
    const std::string gets =
        fmt::format("to get only {} of the 4 turns right", kTurns - std::popcount(missing));
    add(
        [=](const OrderAndTurns& arrangement) {
          return std::ranges::any_of(arrangement.turns, [=](int turn) { return has(missing, turn); });
        },
        fmt::format("a turn of {} on some plate{}", listed(missing),
                    opposite == missing ? "" : ", whichever way up the stack is built"),
        "each plate seems " + gets);
    for (int z = 0; z <= kMiddleLayer; ++z) {
      const bool is_middle = z == kMiddleLayer;
      add([=](const OrderAndTurns& arrangement) { return has(missing, arrangement.turns[z]); },
          is_middle ? fmt::format("a turn of {} on the middle layer", listed(missing & opposite))
                    : fmt::format("a turn of {} on layer {}, and {} on layer {}", listed(missing), z,
                                  listed(opposite), kTopLayer - z),
          is_middle
              ? "that layer seems to miss some"
              : fmt::format("one of those layers seems {}{}", gets,
                            z == 0 ? ", or the search may work from only some of a plate's corners" : ""));
    }
    // A solver that searches from four corners need not turn the bottom layer, and turns the others against
    // it.
    for (int z = 1; z < kTopLayer; ++z) {
      add(
          [=](const OrderAndTurns& arrangement) {
            return has(missing, (arrangement.turns[z] - arrangement.turns[0] + kTurns) % kTurns);
          },
          fmt::format("a turn of {} more on layer {} than on layer 0, and on layer {} than on layer 4",
                      listed(missing), z, kTopLayer - z),
          "an inner layer seems " + gets);
    }
    for (int plate = 0; plate < kSide && opposite == missing; ++plate) {
      add(
          [=](const OrderAndTurns& arrangement) {
            return has(missing, arrangement.turns[layer_of(arrangement, plate)]);
          },
          fmt::format("a turn of {} on plate {}", listed(missing), plate), "that plate seems to miss some");
    }
  }
  add(
      [](const OrderAndTurns& arrangement) {
        return std::ranges::count(arrangement.turns, arrangement.turns[0]) < kSide;
      },
      "different turns on some two plates", "all five may turn together, or turning may corrupt a plate");
  for (int a = 0; a < kSide; ++a) {
    for (int b = a + 1; a + b <= kTopLayer; ++b) {
      add([=](const OrderAndTurns& arrangement) { return arrangement.turns[a] != arrangement.turns[b]; },
          fmt::format("different turns on layers {} and {}{}", a, b,
                      a + b == kTopLayer
                          ? ""
                          : fmt::format(", and on layers {} and {}", kTopLayer - b, kTopLayer - a)),
          "two layers may share one turn, or turning may corrupt a plate");
    }
  }
  for (int i = 0; i < kSide; ++i) {
    add_lost_cells(all, kFirstRow << cell_bit(i, 0), fmt::format("row {}", i));
    add_lost_cells(all, kFirstColumn << i, fmt::format("column {}", i));
    for (int j = 0; j < kSide; ++j)
      add_lost_cells(all, cell_at(i, j), fmt::format("row {}, column {}", i, j));
  }
  return all;
}

constexpr std::array<std::string_view, kDirections> kMoveNames = {
    "up a layer",   "south (to the next row)",   "east (to the next column)",
    "down a layer", "north (to the row before)", "west (to the column before)"};

void add_directions(Hypotheses& all) {
  for (Set missing = 1; missing < 1U << 3; ++missing) {
    std::vector<std::string_view> names;
    for (const int i : Members(missing)) names.push_back(kMoveNames[kDownward + i]);
    const auto used = [=](const Snake& snake) {
      return std::ranges::count_if(
          std::array{0, 1, 2}, [&](int i) { return has(missing, i) && snake.route.entered[kDownward + i]; });
    };
    all.push_back(
        {Area::kMoves, [=](const Snake& snake) { return used(snake) > 0; },
         names.size() == 3 ? "whose path must move away from the exit, and so has over 12 moves"
                           : fmt::format("whose path must move {}", fmt::join(names, " or ")),
         names.size() == 3
             ? "Look at the table of directions, which needs all six, and at any limit on the length."
             : "Look for a direction that is missing or mistyped, or that the bounds check refuses."});
    if (names.size() == 1) continue;
    all.push_back({Area::kMoves, [=](const Snake& snake) { return used(snake) == std::ssize(names); },
                   fmt::format("whose path must move {}", fmt::join(names, " and also ")),
                   "Look for a direction that is missing or mistyped. A search from several corners can hide "
                   "such a bug."});
  }
  for (const int direction : {kNorthward, kWestward}) {
    for (int times = 2; times <= 4; ++times) {
      all.push_back({Area::kMoves,
                     [=](const Snake& snake) { return snake.route.entered[direction].size() >= times; },
                     fmt::format("whose path must move {} {} times or more", kMoveNames[direction], times),
                     "Look for a limit on how often the search goes back that way.", true});
    }
  }
}

template <class Test>
Cube cells_where(Test test) {
  Cube cells;
  for (int cell = 0; cell < kCubeCells; ++cell)
    cells = test(Cell::at(cell)) ? cells | Cube::only(cell) : cells;
  return cells;
}

// The mirror enters some cells where the route leaves those that lie opposite them.
void add_bounds(Hypotheses& all, int Cell::*axis, std::string_view name, int place) {
  const Cube near = cells_where([&](Cell cell) { return cell.*axis == place; });
  const Cube far = cells_where([&](Cell cell) { return cell.*axis == kSide - 1 - place; });
  const auto add = [&](Set directions, std::string_view how) {
    const auto meets = [=](const std::array<Cube, kDirections>& moves, Cube cells) {
      Cube met;
      for (const int direction : Members(directions)) met = met | moves[direction];
      return static_cast<bool>(met & cells);
    };
    all.push_back(
        {Area::kMoves,
         [=](const Snake& snake) { return meets(snake.route.entered, near) && meets(snake.route.left, far); },
         fmt::format("whose path must move{0} onto a cell of {1} {2}, and{0} from a cell of {1} {3}", how,
                     name, place, kSide - 1 - place),
         "A bug at either place would cause this. Look at the bounds check on a move, and at the limits of "
         "the loops that copy or reset the maze."});
  };
  add((1U << kDirections) - 1, "");
  for (int direction = 0; direction < kDirections; ++direction) {
    const std::string_view move = kMoveNames[direction];
    add(1U << direction, fmt::format(" {}", move.substr(0, move.find(' '))));
  }
}

void add_cells(Hypotheses& all, Cube one, Cube other, const std::string& name) {
  all.push_back({Area::kMoves,
                 [=](const Snake& snake) { return snake.route.cells & one && snake.route.cells & other; },
                 "whose path must pass through " + name,
                 "Check whether turning or stacking loses such a cell, which corners are tested, and how "
                 "cells are marked as visited."});
}

void add_places(Hypotheses& all) {
  for (int place = 0; place < kSide; ++place) {
    add_bounds(all, &Cell::layer, "layer", place);
    add_bounds(all, &Cell::row, "row", place);
    add_bounds(all, &Cell::column, "column", place);
  }
  const auto name_of = [](Cell cell) { return fmt::format("row {}, column {}", cell.row, cell.column); };
  const auto on_every_layer = [](Plate cells) { return Cube({cells, cells, cells, cells, cells}); };
  for (int index = 0; index <= kCubeCells / 2; ++index) {
    const Cell one = Cell::at(index);
    const Cell other = Cell::at(kCubeCells - 1 - index);
    add_cells(all, Cube::only(one.index()), Cube::only(other.index()),
              one == other ? "the centre of the cube"
                           : fmt::format("layer {}, {}, and layer {}, {}", one.layer, name_of(one),
                                         other.layer, name_of(other)));
    if (index > kPlateCells / 2) continue;
    const Plate cell = cell_at(one.row, one.column);
    add_cells(all, on_every_layer(cell), on_every_layer(turned(cell, 2)),
              cell == turned(cell)
                  ? "the centre of a plate"
                  : fmt::format("{} of some layer, and {} of some layer", name_of(one), name_of(other)));
    const Cube orbit = on_every_layer(cell | turned(cell) | turned(cell, 2) | turned(cell, 3));
    add_cells(all, orbit, orbit, fmt::format("a cell that some turn brings to {}", name_of(one)));
  }
}

// There must be routes to test each with.
void add_limits(Hypotheses& all, const Trait<Path>& trait) {
  for (int least = 1;; ++least) {
    const auto is_over = [=, &trait](const Route& route) { return trait.of(route.path) >= least; };
    if (std::ranges::count_if(known_routes(),
                              [&](const Route& each) { return each.is_unique && is_over(each); }) < 2)
      return;
    all.push_back({Area::kMoves, [=](const Snake& snake) { return is_over(snake.route); },
                   "whose path has " + at_least(least, trait.name),
                   least == 1 ? "Look for a rule which assumes that a shortest path has none."
                              : fmt::format("Look for a limit or a rule that allows only {}.", least - 1),
                   true});
  }
}

Hypotheses about_moves() {
  Hypotheses all;
  add_directions(all);
  add_places(all);
  for (int length = kShortestPath + 2 * kDetour; length <= known_routes().back().length; length += kDetour) {
    all.push_back(
        {Area::kReach, [=](const Snake& snake) { return snake.route.length >= length; },
         fmt::format("whose path has {} moves or more, and found one of {}", length, length - kDetour),
         fmt::format("Look for a limit near {}, such as the starting value of the best length, or the size "
                     "of a queue.",
                     length),
         true});
  }
  for (const Trait<Path>& trait : path_traits()) add_limits(all, trait);
  return all;
}

}  // namespace

const std::vector<Hypothesis>& hypotheses_about(Area area) {
  static const Hypotheses orders = about_orders();
  static const Hypotheses turns = about_turns();
  static const Hypotheses moves = about_moves();
  return area == Area::kOrdering ? orders : area == Area::kTurning ? turns : moves;
}

}  // namespace platemaze::internal
