#pragma once

#include <array>

#include "engine/core/cube.h"

namespace platemaze::internal {

using PerLayer = std::array<int, kSide>;

// A model of how a solver works. The defaults are right, and a mistake changes one or two.
struct SolverModel {
  enum class Keeps {
    kShortest,
    kFirst,
    kLast,
    kLongest,
    kFirstOrderWithAPath,
    kMinusOneIfAnyFails,
    kMinusOneIfAnySearchFails,
    kShortestSinceAFailure,
  };

  // Orders always come in dictionary order. A solver that stops early shows how it nests its turns.
  enum class Sequence { kTopTurnsFastest, kBottomTurnsFastest, kTurnsEachPlateAsPlaced };

  // The plates.
  Plate (*read)(Plate) = [](Plate plate) { return plate; };
  Plate (*turn)(Plate) = turned;
  bool flips = false;
  bool reuses_plates = false;

  // The arrangements tried.
  bool (*tries_order)(const PerLayer& plates) = [](const PerLayer& /*plates*/) { return true; };
  bool (*tries_turns)(const PerLayer& turns) = [](const PerLayer& /*turns*/) { return true; };

  Sequence sequence = Sequence::kTopTurnsFastest;

  // The search in each.
  Cube (*moves)(Cube) = [](Cube cells) { return cells.neighbours(); };  // one layer at most
  Plate checked_corner = kEntrance;  // must be open in the bottom layer; the search starts regardless
  Plate goal = kExit;                // in the top layer
  bool checks_goal = true;
  bool turns_anew_at_each_visit = false;

  // What becomes of the lengths.
  Keeps keeps = Keeps::kShortest;
  int good_enough = 0;
  int infinity = kUnreached;  // no length from here on is kept
  Answer no_path = kNoPath;
  Answer (*report)(int length) = [](int length) { return length; };
};

// What a solver with this model prints.
Answer solve_with(const SolverModel& model, const Puzzle& puzzle);

}  // namespace platemaze::internal
