#include "engine/mistakes/diagnosis.h"

namespace platemaze::internal {

Diagnosis::Diagnosis() {
  for (const Mistake& mistake : catalogue()) {
    for (const Habits& form : mistake.forms) suspects_.push_back({&mistake, &form});
  }
}

void Diagnosis::observe(const Puzzle& puzzle, std::optional<Answer> printed) {
  std::erase_if(suspects_,
                [&](Suspect suspect) { return !printed || solve_with(*suspect.form, puzzle) != printed; });
}

const Mistake* Diagnosis::conclusion() const {
  return has_suspects() && suspects_.front().mistake == suspects_.back().mistake ? suspects_.front().mistake
                                                                                 : nullptr;
}

}  // namespace platemaze::internal
