#pragma once

#include <string_view>
#include <vector>

#include "engine/mistakes/wrong_solver.h"

namespace platemaze::internal {

struct Mistake {
  std::string_view name;
  std::string_view explanation;  // one sentence, for a learner
  std::vector<Habits> forms;     // the ways in which it gets written
};

const std::vector<Mistake>& catalogue();

}  // namespace platemaze::internal
