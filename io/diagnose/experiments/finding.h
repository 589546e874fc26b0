#pragma once

#include <array>
#include <functional>
#include <string>
#include <string_view>

#include "engine/generate/random.h"
#include "io/diagnose/experiments/lab.h"

namespace platemaze::internal {

// The part of a solver's work that a finding is about.
enum class Area { kConstant, kOutput, kOrdering, kTurning, kMoves, kReach, kMinimum, kIllegal };
constexpr std::array<std::string_view, 8> kAreaNames = {"constant", "output", "orders",  "turns",
                                                        "moves",    "reach",  "minimum", "illegal"};

constexpr auto names_of(Area /*any*/) { return kAreaNames; }
constexpr std::string_view name_of(Area area) { return kAreaNames[static_cast<int>(area)]; }

// What a solver is said to do on a whole kind of puzzle, in a form that can be refuted.
struct Prediction {
  std::function<Puzzle(Random&)> draw;  // a puzzle of that kind
  std::function<bool(const Trial&)> holds;
};

// Something that a solver was seen to do.
struct Finding {
  Area area;
  std::string text;
  Puzzle fails_on;
  std::string printed;                   // for that puzzle
  std::optional<Puzzle> passes_on;       // none if it got nothing right
  std::optional<Prediction> prediction;  // none if it speaks of those two puzzles alone
};

}  // namespace platemaze::internal
