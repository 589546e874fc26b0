#include "engine/search/solve.h"

#include <algorithm>

namespace platemaze::internal {
namespace {

// The least length that is left once 12 is ruled out.
constexpr int kOneDetour = kShortestPath + kDetour;

// A path needs an open corner on two plates.
bool corners_allow_a_path(const Puzzle& puzzle) { return puzzle.plates_with_open_corner() >= 2; }

bool is_worth_slicing(const Selection& puzzles) { return puzzles.size() >= kFewestSliced; }

Answer solve_slowly(const Puzzle& puzzle, const SearchContext& context, Search search, SearchStats& stats) {
  if (search == Search::kPlain) return solve_plainly(puzzle, context, stats);
  const Sweep sweep(context, puzzle, Mirrors::kBoth);
  Bound bound(kUnreached, kShortestPath);
  sweep.minimise(bound, stats);
  ++stats.settled[sweep.empty() ? kByCorners : kBySweep];
  return answer_for(bound.best());
}

// Searches the short lists of many puzzles together, since each would leave most of a vector empty.
class ShortLists {
 public:
  static constexpr std::size_t kLongest = 64;

  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): only as many are read as have been added
  ShortLists(const Kernel& kernel, std::span<const Puzzle> batch, std::span<int> lengths)
      : kernel_(kernel), lengths_(lengths), owners_(batch) {}

  void add(std::size_t puzzle, std::span<const Arrangement> listed) {
    for (const Arrangement at : listed) {
      if (owners_.size() == listed_.size()) search();
      listed_[owners_.size()] = at;
      owners_.add_if(true, puzzle);
    }
  }

  // Lowers each puzzle's length to the shortest path in what has been added.
  void search() {
    kernel_.search_together(owners_, listed_, lengths_);
    owners_.clear();
  }

 private:
  const Kernel& kernel_;
  std::span<int> lengths_;
  Selection owners_;
  std::array<Arrangement, Selection::kCapacity> listed_;
};

// For puzzles that have no path of 12.
void sieve_and_sweep(const Selection& puzzles, std::span<Answer> answers, const SearchContext& context,
                     SearchStats& stats) {
  ShortLists short_lists(*context.kernel, puzzles.batch(), answers);
  const bool is_many = is_worth_slicing(puzzles);
  for (const auto i : puzzles) {
    Sweep sweep(context, puzzles.batch()[i], Mirrors::kOneOfEach);
    Bound bound(kUnreached, kOneDetour);
    const std::uint64_t earlier_runs = stats.bfs_runs;
    const bool is_short =
        sweep.narrow(bound, stats) && is_many && sweep.listed().size() <= ShortLists::kLongest;
    ++stats.settled[sweep.empty() && stats.bfs_runs == earlier_runs ? kBySieve : kBySweep];
    if (!is_short) sweep.minimise(bound, stats);
    answers[i] = bound.best();
    if (!is_short) continue;
    short_lists.add(i, sweep.listed());
    stats.bfs_runs += sweep.listed().size();
  }
  short_lists.search();
  for (const auto i : puzzles) answers[i] = answer_for(answers[i]);
}

Selection those_that(const Selection& puzzles, FunctionRef<bool(const Puzzle&)> test) {
  Selection chosen(puzzles.batch());
  for (const auto i : puzzles) chosen.add_if(test(puzzles.batch()[i]), i);
  return chosen;
}

// Returns the puzzles that it leaves.
Selection settle(std::span<const Puzzle> batch, std::span<Answer> answers, const Kernel& kernel,
                 SearchStats& stats) {
  std::ranges::fill(answers, kShortestPath);
  const Selection all = Selection::all_of(batch);
  const Selection not_in_order = is_worth_slicing(all) ? kernel.without_twelve_in_order(all) : all;
  const Selection not_twelve = is_worth_slicing(not_in_order)
                                   ? kernel.without_twelve(not_in_order)
                                   : those_that(not_in_order, std::not_fn(kernel.has_twelve));
  Selection open(batch);
  for (const auto i : not_twelve) {
    answers[i] = kNoPath;
    open.add_if(corners_allow_a_path(batch[i]), i);
  }
  stats.settled[kByTwelveInOrder] += batch.size() - not_in_order.size();
  stats.settled[kByTwelve] += not_in_order.size() - not_twelve.size();
  stats.settled[kByCorners] += not_twelve.size() - open.size();

  const std::size_t uncut = open.size();
  if (is_worth_slicing(open)) open = kernel.crossing_straight_cuts(open);
  open = is_worth_slicing(open) ? kernel.crossing_all_cuts(open) : those_that(open, kernel.crosses_all_cuts);
  stats.settled[kByCuts] += uncut - open.size();
  return open;
}

// Calls `visit` with as many puzzles at a time as a selection holds, and with the places for their answers.
template <class Visit>
void for_batches(std::span<const Puzzle> puzzles, std::span<Answer> answers, Visit visit) {
  for (std::size_t first = 0; first < puzzles.size(); first += Selection::kCapacity) {
    const std::size_t size = std::min(Selection::kCapacity, puzzles.size() - first);
    visit(puzzles.subspan(first, size), answers.subspan(first, size));
  }
}

}  // namespace

SearchStats solve(std::span<const Puzzle> puzzles, std::span<Answer> answers, const SearchContext& context,
                  Search search) {
  SearchStats stats;
  if (search != Search::kBounded) {
    for (std::size_t i = 0; i < puzzles.size(); ++i)
      answers[i] = solve_slowly(puzzles[i], context, search, stats);
    return stats;
  }
  for_batches(puzzles, answers, [&](std::span<const Puzzle> batch, std::span<Answer> own) {
    sieve_and_sweep(settle(batch, own, *context.kernel, stats), own, context, stats);
  });
  return stats;
}

void settle_quickly(std::span<const Puzzle> puzzles, std::span<Answer> answers, const Kernel& kernel) {
  SearchStats uncounted;
  for_batches(puzzles, answers, [&](std::span<const Puzzle> batch, std::span<Answer> own) {
    for (const auto i : settle(batch, own, kernel, uncounted)) own[i] = kUnsettled;
  });
}

Answer solve(const Puzzle& puzzle, const SearchContext& context, Search search) {
  // With fewer open cells than this, an uncrossed cut is likelier than a path of 12.
  constexpr int kSparse = 34;
  SearchStats uncounted;
  if (search != Search::kBounded) return solve_slowly(puzzle, context, search, uncounted);
  const Kernel& kernel = *context.kernel;
  const bool is_sparse = puzzle.open_cells() < kSparse;
  if (!corners_allow_a_path(puzzle) || (is_sparse && !kernel.crosses_all_cuts(puzzle))) return kNoPath;
  if (kernel.has_twelve(puzzle)) return kShortestPath;
  if (!is_sparse && !kernel.crosses_all_cuts(puzzle)) return kNoPath;
  Sweep sweep(context, puzzle, Mirrors::kOneOfEach);
  Bound bound(kUnreached, kOneDetour);
  sweep.narrow(bound, uncounted);
  sweep.minimise(bound, uncounted);
  return answer_for(bound.best());
}

}  // namespace platemaze::internal
