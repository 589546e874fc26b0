#pragma once

#include <functional>
#include <string>
#include <vector>

#include "io/check/experiments/probes.h"
#include "io/check/experiments/study.h"

namespace platemaze::internal {

// A guess at which snakes a solver fails.
//
// A solver may find a snake's arrangement or its mirror, so it fails only if its mistake affects both. Each
// hypothesis allows for that, and its words are true whichever way up, and whichever way round, the solver
// works.
struct Hypothesis {
  Area area;
  std::function<bool(const Snake&)> covers;
  std::string puzzles;  // ends the sentence "It failed all 20 puzzles tried ..."
  std::string advice;
  // It blames a limit, so the solver must miss no path that is within that.
  bool is_limit = false;

  // Only a snake's length is the same for all its best arrangements.
  [[nodiscard]] bool applies_to(const Snake& snake) const {
    return (snake.route.is_unique || area == Area::kReach) && covers(snake);
  }
};

// Of two that fit equally well, the earlier is the plainer. Those about reach come with those about moves.
const std::vector<Hypothesis>& hypotheses_about(Area area);

}  // namespace platemaze::internal
