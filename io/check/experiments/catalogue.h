#pragma once

#include <string_view>
#include <vector>

#include "io/check/experiments/wrong_solver.h"

namespace platemaze::internal {

struct Mistake {
  std::string_view name;
  std::string_view explanation;       // one sentence, for a learner
  std::vector<SolverModel> variants;  // the ways in which it gets written
  int SolverModel::*parameter =
      nullptr;  // if it has one, that is measured, and its one variant is only an example
};

const std::vector<Mistake>& catalogue();
const Mistake& mistake_named(std::string_view name);

}  // namespace platemaze::internal
