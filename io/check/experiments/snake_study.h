#pragma once

#include <vector>

#include "io/check/experiments/snake_log.h"

namespace platemaze::internal {

// Experiments on a solver that misses a snake. They rearrange it to see whether its order, its turns or its
// route is to blame, and then vary that one thing.
class SnakeStudy {
 public:
  SnakeStudy(Study& study, SnakeLog& log) : study_(study), log_(log) {}

  // Does nothing if a finding so far covers the failure.
  void explain(const Snake& failure);

 private:
  [[nodiscard]] bool is_explained(const Snake& failure) const;
  bool find_a_right_snake();
  std::vector<OrderAndTurns> arrangements_to_try();
  [[nodiscard]] std::vector<OrderAndTurns> passing_arrangements() const;
  void study_arrangement(Area area, Snake wrong, Snake right);
  void narrow_difference(Area area, Snake& wrong, Snake& right);
  std::vector<Snake> rearranged(Area area, const Snake& right);
  void study_route(const Route& route);
  void measure_reach(const Route& route, const OrderAndTurns& arrangement);
  std::optional<Snake> right_route_near(const Snake& wrong, const Hypothesis* hypothesis);
  bool is_not_too_long(const Snake& wrong, const Hypothesis* hypothesis);
  void add(Area area, const Hypothesis* hypothesis, const std::string& otherwise, const Snake& wrong,
           const Snake& right);

  Study& study_;
  SnakeLog& log_;
  std::vector<const Hypothesis*> found_;
  int failures_studied_ = 0;
};

}  // namespace platemaze::internal
