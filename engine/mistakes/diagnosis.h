#pragma once

#include <optional>
#include <vector>

#include "engine/mistakes/catalogue.h"

namespace platemaze::internal {

// Narrows the catalogue to the mistakes that would print exactly what a solver printed.
class Diagnosis {
 public:
  Diagnosis();

  void observe(const Puzzle& puzzle, std::optional<Answer> printed);

  [[nodiscard]] bool has_suspects() const { return !suspects_.empty(); }

  // Null unless one mistake alone fits everything observed.
  [[nodiscard]] const Mistake* conclusion() const;

 private:
  struct Suspect {
    const Mistake* mistake;
    const Habits* form;
  };

  std::vector<Suspect> suspects_;
};

}  // namespace platemaze::internal
