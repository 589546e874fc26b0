#pragma once

#include <array>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/generate/random.h"
#include "io/check/experiments/trial_runner.h"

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
  // For a finding that speaks of all such puzzles: whether a trial that was run for any reason belies it.
  std::function<bool(const Trial&)> is_contradicted_by;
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

// One round of experiments on a solver, and what they have found.
struct Study {
  // A prediction is reported only after it has held for this many puzzles, and failed for none.
  static constexpr int kLeastSupport = 6;

  TrialRunner& runner;
  int samples;  // how many puzzles each question gets, budget allowing
  std::vector<Finding> findings;

  [[nodiscard]] bool has(Area area) const;

  // Tries to refute a prediction. If it stands, gives the trials for which it held.
  std::optional<std::vector<const Trial*>> test(const Prediction& prediction);

  // Its other puzzle is one that the solver got right, and that differs in the fewest cells.
  void add(Area area, std::string text, const Trial& failure,
           std::optional<Prediction> prediction = std::nullopt);
};

// The words for what a solver printed.
std::string printed_in(const Trial& trial);

// The output is the same whatever the puzzle. Returns whether it is.
bool study_constant(Study& study);

// The answers are right, but in another form. Returns whether that affects every answer.
bool study_output_format(Study& study);

// Each of these starts from one failure of its kind.
void study_malformed_output(Study& study, const Trial& first);
void study_too_short(Study& study, const Trial& failure);
// It finds the path in `alone`, and misses it in a puzzle that has more cells open.
void study_lost_path(Study& study, const Trial& failure, const Puzzle& alone);

// It misses every snake, in any arrangement.
void study_lone_paths(Study& study);

}  // namespace platemaze::internal
