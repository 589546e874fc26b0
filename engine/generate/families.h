#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "engine/core/puzzle.h"
#include "engine/core/random.h"
#include "engine/core/range.h"
#include "engine/generate/fair.h"
#include "engine/generate/random.h"

namespace platemaze::internal {

enum class Family {
  kRandom,
  kLong,
  kDescents,
  kUnique,
  kDecoy,
  kNearMiss,
  kCrowded,
  kEdge,
  kShapes,
  kFair,
  kNeedles
};

constexpr auto kFamilyNames =
    std::to_array<std::string_view>({"random", "long", "descents", "unique", "decoy", "near-miss", "crowded",
                                     "edge", "shapes", "fair", "needles"});

// A decoy has at most this many best arrangements, and this many or more that are 2 or 4 moves longer.
constexpr std::uint32_t kMostBestInDecoy = 4;
constexpr std::uint32_t kFewestDecoys = 100;

// A needle has one best arrangement apart from its mirror, and a path in at least this many.
constexpr std::uint32_t kFewestPathsInNeedle = 2000;

// Where the answers to random puzzles vary most.
constexpr Range<Density> kUsualDensity = {density_of(0.2), density_of(0.5)};

struct Recipe {
  // With none: `long` for answers above 12, which random puzzles seldom have, unless there is a density.
  // Otherwise `random`.
  std::optional<Family> family;
  std::uint64_t seed = 0;
  std::optional<Range<Density>> density;  // for `random` and `fair`
  std::optional<Range<Answer>> answers;
  std::uint64_t effort = 2'000'000;  // trials for each puzzle
};

// Whether it can make a puzzle for one answer, and not just draw some.
constexpr bool aims_at_answers(Family family) {
  return family != Family::kRandom && family != Family::kEdge && family != Family::kShapes;
}

// The answers in a range that a puzzle of the family may have. Throws std::invalid_argument if there are
// none.
std::vector<Answer> possible_answers(Family family, Range<Answer> wanted);

class OutOfEffort : public std::runtime_error {
  using runtime_error::runtime_error;
};

class Generator {
 public:
  // Throws std::invalid_argument if the family can make no puzzle with any of the answers.
  explicit Generator(const Recipe& recipe);

  // Depends on the recipe and the index alone. Throws OutOfEffort.
  [[nodiscard]] Puzzle puzzle(std::uint64_t index) const;

  // Those from that index on, which for `random` is several times as quick as one by one.
  void fill(std::uint64_t first, std::span<Puzzle> puzzles) const;

  // Whether a puzzle takes nanoseconds, and not milliseconds.
  [[nodiscard]] bool is_quick() const { return family_ == Family::kRandom && !recipe_.answers; }

 private:
  Recipe recipe_;
  Family family_;
  Range<Density> density_;
  std::vector<Answer> targets_;  // what a bred family aims at
  std::optional<FairSampler> fair_;
};

// The shortest path that never steps down a layer, or kNoPath if none is as short as `longest`.
Answer best_climb(const Puzzle& puzzle, int longest);

// Whether it has a path, and every shortest one steps down a layer.
inline bool must_descend(const Puzzle& puzzle, Answer answer) { return best_climb(puzzle, answer) != answer; }

// Breeds a puzzle of a shape that an optimiser would test for, such as full, equal or symmetric plates. It
// has few best arrangements, so a short cut that skips some is likely to lose the answer. Half of these
// puzzles miss their shape by one cell, for a test that is too hasty.
Puzzle breed_shape(Random& random);

}  // namespace platemaze::internal
