#pragma once

#include <vector>

#include "io/diagnose/experiments/finding.h"

namespace platemaze::internal {

// One round of experiments on a solver, and what they have found.
struct Study {
  // A prediction is reported only after it has held for this many puzzles, and failed for none.
  static constexpr int kLeastSupport = 6;

  Lab& lab;
  int samples;  // how many puzzles each question gets, budget allowing
  std::vector<Finding> findings;

  [[nodiscard]] bool has(Area area) const;

  // Tries to refute a prediction. If it stands, gives the trials for which it held.
  std::optional<std::vector<const Trial*>> test(const Prediction& prediction);

  // Its other puzzle is the nearest one that the solver got right.
  void add(Area area, std::string text, const Trial& failure,
           std::optional<Prediction> prediction = std::nullopt);
};

// The words for a cell of the input, and for what a solver printed.
std::string place_of(int cell);
std::string printed_in(const Trial& trial);

// The output is the same whatever the puzzle. Returns whether it is.
bool study_constant(Study& study);

// The answers are right, but in another form. Returns whether that spoils every answer.
bool study_form(Study& study);

// Each of these starts from one failure of its kind.
void study_misprint(Study& study, const Trial& first);
void study_too_short(Study& study, const Trial& failure);
// It finds the path in `alone`, and misses it in a puzzle that has more cells open.
void study_lost_path(Study& study, const Trial& failure, const Puzzle& alone);

// It misses every snake, however that is dealt.
void study_lone_paths(Study& study);

}  // namespace platemaze::internal
