#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "engine/generate/families.h"
#include "engine/parallel/shard.h"
#include "engine/sets/puzzle_set.h"
#include "io/puzzles/stream/output.h"

namespace platemaze::internal {

// Makes so many puzzles for each answer, of which no two are copies. They are made on all threads, but
// accepted in a fixed order, so the set does not depend on the threads.
class Quotas {
 public:
  // The recipe must have answers, and a shard takes a run of them. Throws std::invalid_argument if the family
  // cannot make them.
  Quotas(const Recipe& recipe, std::uint64_t each, Shard shard);

  void fill(ThreadPool& pool, Output& output, bool with_answers);

  // For each answer, how many puzzles it has so far.
  [[nodiscard]] const std::map<Answer, std::uint64_t>& counts() const { return counts_; }

 private:
  struct Pass;
  struct Candidates;

  [[nodiscard]] Pass pass_for(Answer first) const;
  static void make(const Pass& pass, Candidates& candidates);
  Contents accept(const Candidates& candidates, Pass& pass);

  Recipe recipe_;
  std::uint64_t each_;
  Answer longest_;
  std::map<Answer, std::uint64_t> counts_;
  std::uint64_t accepted_ = 0;
  PuzzleSet seen_;
};

// Says which answers have fewer than `each`. It is empty if none has.
std::string shortfall_of(const std::map<Answer, std::uint64_t>& counts, std::uint64_t each);

}  // namespace platemaze::internal
