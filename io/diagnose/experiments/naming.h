#pragma once

#include <optional>

#include "io/diagnose/experiments/catalogue.h"
#include "io/diagnose/experiments/lab.h"

namespace platemaze::internal {

// A catalogued mistake, in the form that a solver seems to have it.
struct Suspect {
  const Mistake* mistake;
  Habits form;
};

// The one mistake that prints exactly what the solver printed in every trial, once puzzles chosen to refute
// it have been run too. If the budget ends before they have, it must be the `earlier` one, which has been
// through that.
std::optional<Suspect> name_mistake(Lab& lab, int samples, const std::optional<Suspect>& earlier);

}  // namespace platemaze::internal
