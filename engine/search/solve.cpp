#include "engine/search/solve.h"

#include <algorithm>

#include "engine/search/selection.h"

namespace platemaze::internal {
namespace {

// A step down is a move away from the exit.
constexpr int kShortestDescent = kShortestPath + kDetour;

// A path needs an open corner on two plates.
bool corners_allow_a_path(const Puzzle& puzzle) { return puzzle.plates_with_open_corner() >= 2; }

Answer sweep_everything(const Puzzle& puzzle, const SearchContext& context, SearchStats& stats) {
  const Sweep sweep(context, puzzle, Mirrors::kBoth);
  Bound bound(kUnreached, kShortestPath);
  sweep.minimise(bound, stats);
  ++stats.settled[sweep.empty() ? kByCorners : kBySweep];
  return answer_for(bound.best());
}

Answer improve_on_climb(const Puzzle& puzzle, Answer climb, const SearchContext& context,
                        SearchStats& stats) {
  Sweep sweep(context, puzzle, Mirrors::kOneOfEach);
  sweep.keep_only_descents();
  ++stats.settled[sweep.empty() ? kByJoints : kBySweep];
  if (sweep.empty()) return climb;
  Bound bound(climb == kNoPath ? kUnreached : climb, kShortestDescent);
  sweep.minimise(bound, stats);
  return answer_for(bound.best());
}

void solve_bounded(std::span<const Puzzle> batch, std::span<Answer> answers, const SearchContext& context,
                   SearchStats& stats) {
  const Kernel& kernel = *context.kernel;
  Selection all(batch);
  for (std::size_t i = 0; i < batch.size(); ++i) all.add_if(true, i);

  std::ranges::fill(answers, kShortestPath);
  const Selection not_in_order = all.where(kernel.twelve_in_order, false);
  const Selection not_twelve = not_in_order.where(kernel.twelve, false);
  Selection open(batch);
  for (const auto i : not_twelve) {
    answers[i] = kNoPath;
    open.add_if(corners_allow_a_path(batch[i]), i);
  }
  stats.settled[kByTwelveInOrder] += all.size() - not_in_order.size();
  stats.settled[kByTwelve] += not_in_order.size() - not_twelve.size();
  stats.settled[kByCorners] += not_twelve.size() - open.size();

  open.where(kernel.has_climb, true).for_each_group([&](const Group& group, auto indices) {
    const auto lengths = kernel.best_climbs(group);
    for (int lane = 0; lane < group.size; ++lane) answers[indices[lane]] = lengths[lane];
  });
  Selection beatable(batch);
  for (const auto i : open) beatable.add_if(answers[i] != kShortestDescent, i);
  const Selection jointed = beatable.where(kernel.may_descend, true);
  stats.settled[kByClimb] += open.size() - beatable.size();
  stats.settled[kByJoints] += beatable.size() - jointed.size();

  for (const auto i : jointed) answers[i] = improve_on_climb(batch[i], answers[i], context, stats);
}

}  // namespace

SearchStats solve(std::span<const Puzzle> puzzles, std::span<Answer> answers, const SearchContext& context,
                  Search search) {
  SearchStats stats;
  if (search == Search::kExhaustive) {
    for (std::size_t i = 0; i < puzzles.size(); ++i)
      answers[i] = sweep_everything(puzzles[i], context, stats);
    return stats;
  }
  for (std::size_t first = 0; first < puzzles.size(); first += Selection::kCapacity) {
    const std::size_t size = std::min(Selection::kCapacity, puzzles.size() - first);
    solve_bounded(puzzles.subspan(first, size), answers.subspan(first, size), context, stats);
  }
  return stats;
}

Answer solve(const Puzzle& puzzle, const SearchContext& context, Search search) {
  Answer answer = kNoPath;
  solve({&puzzle, 1}, {&answer, 1}, context, search);
  return answer;
}

Answer best_climb(const Puzzle& puzzle) {
  Group group;
  group.add(puzzle.plates);
  const Kernel& kernel = best_kernel();
  return kernel.has_climb(group) != 0 ? kernel.best_climbs(group)[0] : kNoPath;
}

}  // namespace platemaze::internal
