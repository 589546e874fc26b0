// A Markov chain that visits random puzzles however rare their answer is. docs/search.md explains it.
#pragma once

#include <array>

#include "engine/generate/killers.h"
#include "engine/generate/snake.h"

namespace platemaze::internal {

// The chain has been checked up to this density.
constexpr double kDensestChained = 0.6;

// A number for each answer from 12 up and each count of open cells.
class ByLengthAndCells {
 public:
  double& operator()(int length, int open) { return numbers_[length / kDetour][open]; }
  double operator()(int length, int open) const { return numbers_[length / kDetour][open]; }

 private:
  std::array<std::array<double, kCubeCells + 1>, kLongestPath / kDetour + 2> numbers_{};
};

// The chance that a random puzzle is a particular one with so many open cells.
double chance_of(int open, double density);

// Roughly the total chance of the chain's states of one length. This only steers the chain, so an error in
// it costs time and gives no bias.
double rough_total(int length, double density);

// How often the chain should visit each state, relative to others.
class Weights : public ByLengthAndCells {
 public:
  // Adds their chance at the density, times the factor, to the states of one length.
  void add(int length, double density, double factor);
};

// Its state is a stack, and a path through it that no arrangement beats. The path's length is then the
// puzzle's answer.
class Chain {
 public:
  // Starts at a path of 12 with no other cell open. Each such path is equally likely.
  Chain(const Weights& weights, Random& random);

  // Takes enough steps that the state is worth looking at again.
  void advance();
  static constexpr int kStepsAtOnce = 256;

  [[nodiscard]] Answer answer() const { return path_.length(); }
  [[nodiscard]] Cube open() const { return open_; }

  // The puzzle's shortest paths in all arrangements, with a mirror pair as one. Each is a state of its own,
  // so a visit counts as one over this.
  [[nodiscard]] double shortest_paths() const;

  bool happens(double chance) { return static_cast<double>(random_.next() >> 11) * 0x1p-53 < chance; }

 private:
  void toggle_a_cell();
  void rewrite_the_path();
  bool is_beaten(Cube open, int length);

  const Weights& weights_;
  Random& random_;
  SnakePath path_;
  Cube open_;
  Killers killers_;
};

}  // namespace platemaze::internal
