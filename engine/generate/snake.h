#pragma once

#include <array>
#include <cstdint>

#include "engine/core/cube.h"
#include "engine/core/random.h"

namespace platemaze::internal {

// A path from entrance to exit that touches itself nowhere, as a word of steps. With only its cells open, it
// is the one path in the stack as it stands.
class SnakePath {
 public:
  // East, west, south, north, up and down, so `step ^ 1` is the opposite one.
  using Step = std::uint8_t;
  static constexpr int kSteps = 6;

  // Changes the two ends of a stretch of steps, and so slides the steps between them. Each has an inverse.
  struct Rewrite {
    enum Kind {
      kAddPair,   // puts `step` before them and its opposite after them
      kDropPair,  // removes such a pair
      kTurnPair,  // replaces such a pair by that of `step`
      kSwapEnds,  // exchanges the step before them with the one after them
    };
    Kind kind;
    int first;    // the number of steps before the stretch
    int between;  // how many steps slide
    Step step;
  };

  // Some path of 12, which is often a straight one.
  static SnakePath some_of_twelve(Random& random);
  // Each path of 12 is equally likely.
  static SnakePath any_of_twelve(Random& random);
  static constexpr int kPathsOfTwelve = 34'650;

  [[nodiscard]] int length() const { return length_; }
  [[nodiscard]] Cube cells() const { return first_cells_[length_ + 1]; }

  [[nodiscard]] int length_after(const Rewrite& rewrite) const;

  // Empty if the rewrite does not fit, changes nothing, or gives a path that leaves the cube or touches
  // itself.
  [[nodiscard]] Cube cells_after(const Rewrite& rewrite) const;

  // The rewrite must be one that gives some cells.
  void apply(const Rewrite& rewrite);

 private:
  explicit SnakePath(const std::array<Step, kShortestPath>& steps);

  // Lays the path's cells again from so many steps on.
  void walk_from(int first);

  int length_ = kShortestPath;
  std::array<Step, kLongestPath + 2> steps_{};
  std::array<Cube, kCubeCells + 3> first_cells_{};  // entry n has the first n cells of the path
};

}  // namespace platemaze::internal
