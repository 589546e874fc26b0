#pragma once

#include <atomic>

#include "engine/core/puzzle.h"

namespace platemaze::internal {

// The shortest length found so far, shared by every worker of a sweep. Relaxed order is enough: a
// stale value only prunes less, and the result is read after the workers have been joined.
class Bound {
 public:
  // `floor` is a length that no arrangement can beat.
  explicit Bound(int start = kUnreached, int floor = kShortestPath) : best_(start), floor_(floor) {}

  [[nodiscard]] int best() const { return best_.load(std::memory_order_relaxed); }
  [[nodiscard]] int floor() const { return floor_; }
  [[nodiscard]] bool is_final() const { return best() <= floor_; }

  void lower_to(int length) {
    int seen = best();
    while (length < seen && !best_.compare_exchange_weak(seen, length, std::memory_order_relaxed)) {
    }
  }

 private:
  std::atomic<int> best_;
  int floor_;
};

}  // namespace platemaze::internal
