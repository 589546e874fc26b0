#include "engine/search/solve.h"

#include <algorithm>

#include "engine/search/plain.h"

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

Answer improve_on_climb(const Puzzle& puzzle, Answer climb, PartitionSet partitions,
                        const SearchContext& context, SearchStats& stats) {
  Sweep sweep(context, puzzle, Mirrors::kOneOfEach);
  sweep.keep_only_descents(partitions);
  ++stats.settled[sweep.empty() ? kByJoints : kBySweep];
  if (sweep.empty()) return climb;
  Bound bound(climb == kNoPath ? kUnreached : climb, kShortestDescent);
  sweep.minimise(bound, stats);
  return answer_for(bound.best());
}

void solve_bounded(std::span<const Puzzle> batch, std::span<Answer> answers, const SearchContext& context,
                   SearchStats& stats) {
  const Kernel& kernel = *context.kernel;
  std::ranges::fill(answers, kShortestPath);
  const Selection not_in_order = kernel.without_twelve_in_order(Selection::all_of(batch));
  const Selection not_twelve = kernel.without_twelve(not_in_order);
  Selection open(batch);
  for (const auto i : not_twelve) {
    answers[i] = kNoPath;
    open.add_if(corners_allow_a_path(batch[i]), i);
  }
  stats.settled[kByTwelveInOrder] += batch.size() - not_in_order.size();
  stats.settled[kByTwelve] += not_in_order.size() - not_twelve.size();
  stats.settled[kByCorners] += not_twelve.size() - open.size();

  std::array<PartitionSet, Selection::kCapacity> partitions;
  const Selection climbing = kernel.screen(open, partitions);
  kernel.best_climbs(climbing, answers);
  const auto unbeatable = std::ranges::count(climbing, kShortestDescent, [&](auto i) { return answers[i]; });
  Selection beatable(batch);
  for (const auto i : open) beatable.add_if(partitions[i] != 0 && answers[i] != kShortestDescent, i);
  stats.settled[kByClimb] += unbeatable;
  stats.settled[kByJoints] += open.size() - unbeatable - beatable.size();

  for (const auto i : beatable)
    answers[i] = improve_on_climb(batch[i], answers[i], partitions[i], context, stats);
}

}  // namespace

SearchStats solve(std::span<const Puzzle> puzzles, std::span<Answer> answers, const SearchContext& context,
                  Search search) {
  SearchStats stats;
  if (search != Search::kBounded) {
    const auto solve_one = search == Search::kPlain ? solve_plainly : sweep_everything;
    for (std::size_t i = 0; i < puzzles.size(); ++i) answers[i] = solve_one(puzzles[i], context, stats);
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
  Answer length = kNoPath;
  PartitionSet partitions = 0;
  const Kernel& kernel = best_kernel();
  kernel.best_climbs(kernel.screen(Selection::all_of({&puzzle, 1}), {&partitions, 1}), {&length, 1});
  return length;
}

}  // namespace platemaze::internal
