#include "io/check/experiments/snake_study.h"

#include <fmt/format.h>

#include <algorithm>

namespace platemaze::internal {
namespace {

constexpr std::size_t kFew = 4;

PerLayer& part_of(OrderAndTurns& arrangement, Area area) {
  return area == Area::kOrdering ? arrangement.order : arrangement.turns;
}

std::vector<Snake> snakes_for(const Route& route, std::span<const OrderAndTurns> arrangements) {
  std::vector<Snake> snakes;
  snakes.reserve(arrangements.size());
  for (const OrderAndTurns& arrangement : arrangements) snakes.push_back({route, arrangement});
  return snakes;
}

}  // namespace

// Those with one turn for all plates come first, so that reordering them changes no plate's turn.
std::vector<OrderAndTurns> SnakeStudy::arrangements_to_try() {
  std::vector<OrderAndTurns> arrangements;
  arrangements.reserve(kTurns);
  for (int turn = 0; turn < kTurns; ++turn) arrangements.push_back({.turns = {turn, turn, turn, turn, turn}});
  const std::vector<OrderAndTurns> known = passing_arrangements();
  arrangements.insert(arrangements.end(), known.begin(),
                      known.begin() + std::min<std::ptrdiff_t>(std::ssize(known), kFew));
  Random random(4);
  for (int i = 0; i < study_.samples / 3; ++i) arrangements.push_back(OrderAndTurns::at_random(random));
  return arrangements;
}

// Those with the fewest plates moved or turned come first.
std::vector<OrderAndTurns> SnakeStudy::passing_arrangements() const {
  std::vector<OrderAndTurns> arrangements;
  for (const Snake& snake : log_.right()) {
    if (snake.route.is_unique && std::ranges::count(arrangements, snake.arrangement) == 0)
      arrangements.push_back(snake.arrangement);
  }
  std::ranges::stable_sort(arrangements, {}, &OrderAndTurns::disorder);
  return arrangements;
}

bool SnakeStudy::find_a_right_snake() {
  if (!passing_arrangements().empty()) return true;
  std::vector<OrderAndTurns> arrangements = arrangements_to_try();
  arrangements.insert(arrangements.begin(), study_.samples / 3, OrderAndTurns());
  std::vector<Snake> snakes;
  snakes.reserve(arrangements.size());
  for (const OrderAndTurns& arrangement : arrangements)
    snakes.push_back({routes_of_length(kShortestPath)[snakes.size()], arrangement});
  return log_.find(snakes, &Trial::is_right).has_value();
}

bool SnakeStudy::is_explained(const Snake& failure) const {
  return std::ranges::any_of(found_, [&](const Hypothesis* each) { return each->covers(failure); });
}

void SnakeStudy::explain(const Snake& failure) {
  const int most_studied = 2 + study_.samples / 20;
  if (is_explained(failure) || failures_studied_++ >= most_studied) return;
  if (!find_a_right_snake()) {
    failures_studied_ = most_studied;
    if (std::ssize(log_.wrong()) >= Study::kLeastSupport && log_.right().empty()) study_lone_paths(study_);
    return;
  }
  const auto right = log_.find(snakes_for(failure.route, arrangements_to_try()), &Trial::is_right);
  if (!right) return study_route(failure.route);

  const Snake reordered = {failure.route, {failure.arrangement.order, right->arrangement.turns}};
  const Snake turned = {failure.route, {right->arrangement.order, failure.arrangement.turns}};
  log_.run_all(std::array{reordered, turned});
  if (log_.trial_of(reordered).is_wrong()) study_arrangement(Area::kOrdering, reordered, *right);
  if (log_.trial_of(turned).is_wrong()) {
    study_arrangement(Area::kTurning, turned, *right);
  } else if (log_.trial_of(reordered).is_right()) {
    study_arrangement(Area::kTurning, failure, reordered);
  }
}

// Moves the two to a shortest route if they differ there too, and then toward each other: by one layer's
// turn, or one exchange of plates, at a time.
void SnakeStudy::narrow_difference(Area area, Snake& wrong, Snake& right) {
  for (const Route& route : routes_of_length(kShortestPath).first(kFew)) {
    if (wrong.route.is_unique && wrong.route.length == kShortestPath) break;
    const std::array pair = {Snake{route, wrong.arrangement}, Snake{route, right.arrangement}};
    log_.run_all(pair);
    if (log_.trial_of(pair[0]).is_wrong() && log_.trial_of(pair[1]).is_right())
      wrong.route = right.route = route;
  }
  // A step that is right becomes the goal, and then the two are one step apart.
  for (int z = 0; z < kSide; ++z) {
    Snake step = wrong;
    PerLayer& part = part_of(step.arrangement, area);
    const int wanted = part_of(right.arrangement, area)[z];
    if (area == Area::kOrdering) *std::ranges::find(part, wanted) = part[z];
    part[z] = wanted;
    const Trial& trial = log_.run(step);
    if (trial.is_right()) {
      right = step;
      return;
    }
    if (trial.is_wrong()) wrong = step;
  }
}

// Snakes that were right, with a new order or new turns. Every order comes up before any comes twice.
std::vector<Snake> SnakeStudy::rearranged(Area area, const Snake& right) {
  constexpr std::size_t kCandidates = 600;
  std::vector<Snake> bases;
  for (const Route& route : routes_of_length(kShortestPath).first(2 + study_.samples / 6))
    bases.push_back({route, right.arrangement});
  log_.run_all(bases);
  bases.push_back(right);
  if (area == Area::kTurning) bases.insert(bases.end(), log_.right().begin(), log_.right().end());
  std::erase_if(bases,
                [&](const Snake& base) { return !base.route.is_unique || !log_.trial_of(base).is_right(); });

  Random random(5);
  std::vector<PerLayer> orders;
  PerLayer order = OrderAndTurns().order;
  do {
    if (order.front() < order.back()) orders.push_back(order);
  } while (std::ranges::next_permutation(order).found);
  random.shuffle(orders);
  std::vector<Snake> snakes;
  for (std::size_t i = 0; i < kCandidates && !bases.empty(); ++i) {
    OrderAndTurns& arrangement =
        snakes.emplace_back(bases[(i + i / orders.size()) % bases.size()]).arrangement;
    part_of(arrangement, area) =
        area == Area::kOrdering ? orders[i % orders.size()] : OrderAndTurns::at_random(random).turns;
  }
  // Random turns are hardly ever all alike.
  for (int turn = 0; turn < kTurns && area == Area::kTurning; ++turn)
    snakes.emplace_back(right).arrangement.turns.fill(turn);
  return snakes;
}

void SnakeStudy::study_arrangement(Area area, Snake wrong, Snake right) {
  if (study_.has(area)) return;
  narrow_difference(area, wrong, right);
  const std::vector<Snake> candidates = rearranged(area, right);
  const auto sample =
      std::span(candidates).first(std::min<std::size_t>(candidates.size(), 4 + study_.samples / 4));
  log_.run_all(sample);
  // A pruning rule also passes a path in one arrangement and fails it in another, so two such runs prove
  // nothing.
  if (const Hypothesis* const hypothesis = log_.generalise(area, wrong, candidates, study_.samples))
    add(area, hypothesis, "", wrong, right);
}

// Bisects between the lengths that pass and this one.
void SnakeStudy::measure_reach(const Route& route, const OrderAndTurns& arrangement) {
  int passes = kShortestPath;
  for (int fails = route.length; fails - passes > kDetour;) {
    const int middle = (passes + fails) / 4 * 2;
    const auto routes = routes_of_length(middle);
    if (routes.empty()) return;
    (log_.run({routes[0], arrangement}).is_right() ? passes : fails) = middle;
  }
}

std::optional<Snake> SnakeStudy::right_route_near(const Snake& wrong, const Hypothesis* hypothesis) {
  std::vector<Snake> near;
  for (const Route& route : known_routes()) {
    const Snake snake = {route, wrong.arrangement};
    const bool is_reach = hypothesis != nullptr && hypothesis->area == Area::kReach;
    if (is_reach ? route.length == wrong.route.length - kDetour
                 : hypothesis == nullptr || !hypothesis->covers(snake))
      near.push_back(snake);
  }
  std::ranges::stable_sort(
      near, {}, [&](const Snake& snake) { return cells_apart(snake.route.cells, wrong.route.cells); });
  auto found = log_.find(std::span(near).first(std::min(near.size(), 2 * kFew)), &Trial::is_right);
  if (found) return found;
  const auto same_arrangement = std::ranges::find(log_.right(), wrong.arrangement, &Snake::arrangement);
  return same_arrangement == log_.right().end() ? std::nullopt : std::optional(*same_arrangement);
}

// Long routes make every kind of move, so length and moves are easily confused. The moves are to blame only
// if another route as long passes, or no route could be shorter and have such moves.
bool SnakeStudy::is_not_too_long(const Snake& wrong, const Hypothesis* hypothesis) {
  std::vector<Snake> as_long = log_.right();
  std::erase_if(as_long, [&](const Snake& snake) { return snake.route.length < wrong.route.length; });
  if (!as_long.empty() || wrong.route.length <= kShortestPath + kDetour) return true;
  for (const Route& route : routes_of_length(wrong.route.length)) {
    const Snake snake = {route, wrong.arrangement};
    if (as_long.size() < 2 * kFew && (hypothesis == nullptr || !hypothesis->covers(snake)))
      as_long.push_back(snake);
  }
  return log_.find(as_long, &Trial::is_right).has_value();
}

void SnakeStudy::study_route(const Route& route) {
  const auto arrangements =
      std::ranges::count(log_.wrong(), route.cells, [](const Snake& snake) { return snake.route.cells; });
  const std::vector<OrderAndTurns> good = passing_arrangements();
  Snake wrong = {route, good[0]};
  if (arrangements < Study::kLeastSupport || !log_.trial_of(wrong).is_wrong()) return;
  measure_reach(route, wrong.arrangement);

  std::vector<Snake> candidates;
  for (const Route& each : known_routes()) candidates.push_back({each, wrong.arrangement});
  const Hypothesis* const hypothesis = log_.generalise(Area::kMoves, wrong, candidates, study_.samples);
  for (const Snake& snake : log_.wrong()) {
    if (hypothesis != nullptr && hypothesis->applies_to(snake) && snake.arrangement == wrong.arrangement &&
        snake.route.length < wrong.route.length)
      wrong = snake;
  }
  // A short route has few features, and so says something by itself.
  if (hypothesis == nullptr && route.length > kShortestPath + kDetour) return;
  const auto right = right_route_near(wrong, hypothesis);
  const Area area = hypothesis != nullptr ? hypothesis->area : Area::kMoves;
  if (!right || study_.has(area) ||
      !(area == Area::kReach ? right->route.length + kDetour == wrong.route.length
                             : is_not_too_long(wrong, hypothesis)))
    return;
  add(area, hypothesis,
      fmt::format("It missed one path of {} moves in all {} orders and turns tried, even when the plates "
                  "needed no reordering or turning. It does find other paths. Look at the directions, the "
                  "bounds check, which corners are tested, and whether turning or stacking loses a cell.",
                  route.length, arrangements),
      wrong, *right);
}

void SnakeStudy::add(Area area, const Hypothesis* hypothesis, const std::string& otherwise,
                     const Snake& wrong, const Snake& right) {
  Finding finding = {area, otherwise, wrong.puzzle(), log_.trial_of(wrong).reply.output, right.puzzle()};
  if (hypothesis != nullptr) {
    found_.push_back(hypothesis);
    const auto tried = std::ranges::count_if(
        log_.wrong(), [&](const Snake& snake) { return hypothesis->applies_to(snake); });
    finding.text = fmt::format("It failed all {} single-path puzzles tried {}. {}", tried,
                               hypothesis->puzzles, hypothesis->advice);
    finding.prediction = prediction_of(*hypothesis);
  }
  study_.findings.push_back(std::move(finding));
}

}  // namespace platemaze::internal
