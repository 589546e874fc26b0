#pragma once

#include <memory>

#include "engine/core/range.h"
#include "engine/generate/chain.h"

namespace platemaze::internal {

// Draws random puzzles, given that they have a path and that its length is in a range.
class FairSampler {
 public:
  // Beyond this, the chain has not been shown to forget where it started.
  static constexpr Answer kLongest = 44;

  enum class Method { kQuicker, kChain };

  // Throws std::invalid_argument if that would take the chain past where it has been checked.
  FairSampler(Range<Density> density, Range<Answer> answers, Method method = Method::kQuicker);

  // Each call starts afresh, so puzzles are independent.
  [[nodiscard]] Puzzle draw(Random& random) const;

 private:
  [[nodiscard]] Puzzle by_rejection(Random& random) const;
  [[nodiscard]] Puzzle by_chain(Random& random) const;

  Range<Density> density_;
  Range<Answer> answers_;
  int visits_ = 0;
  std::shared_ptr<const Weights> weights_;  // none if rejection is quicker
};

}  // namespace platemaze::internal
