#include "engine/search/witness.h"

#include <stdexcept>

namespace platemaze::internal {

constexpr auto kNeighbours = [] {
  std::array<Cube, kCubeCells> all{};
  for (int cell = 0; cell < kCubeCells; ++cell) all[cell] = Cube::only(cell).neighbours();
  return all;
}();

Witness trace_path(Arrangement arrangement, Cube open, Cube goal) {
  std::array<Cube, kCubeCells + 1> at_distance = {goal};
  Witness witness = {.answer = 0, .arrangement = arrangement};
  for (Cube frontier = goal; !(frontier & Cube::entrance());) {
    if (!frontier) throw std::logic_error("there is no path to trace");
    open = open - frontier;
    at_distance[++witness.answer] = frontier = frontier.neighbours() & open;
  }
  for (int step = 1; step <= witness.answer; ++step) {
    const Cube closer = kNeighbours[witness.cells[step - 1]] & at_distance[witness.answer - step];
    witness.cells[step] = static_cast<std::uint8_t>(closer.first());
  }
  return witness;
}

// The cells by how many moves they would be from the exit if nothing were blocked.
constexpr auto kByMovesLeft = [] {
  std::array<Cube, kShortestPath + 1> cells{};
  for (int index = 0; index < kCubeCells; ++index) {
    Cube& same = cells[Cell::at(index).moves_left()];
    same = same | Cube::only(index);
  }
  return cells;
}();

// An arrangement's place under the tie rule.
static std::uint64_t rank_of(Arrangement at) {
  const int ends = at[0] * kFaces + at[kTopLayer];
  return std::uint64_t((ends * kSide + plate_of(at[1])) * kSide + plate_of(at[2])) << 32 | at.code;
}

Witness find_witness(const Puzzle& puzzle, Answer answer, const Kernel& kernel, Search search) {
  // A path of 12 is seldom rare. Nor is any, if the sieve leaves over this many.
  constexpr std::size_t kMostWorthListing = 4096;
  if (answer == kNoPath) return {};
  Sweep sweep({.kernel = &kernel}, puzzle, Mirrors::kOneOfEach);
  const bool is_listed =
      search == Search::kBounded && answer > kShortestPath && sweep.narrow(kMostWorthListing);
  if (!is_listed && answer == kUnsettled) answer = solve(puzzle, {.kernel = &kernel}, search);
  if (answer == kNoPath) return {};

  Bound with_ties(answer == kUnsettled ? kUnreached : answer + 1, 0);
  int shortest = kUnreached;
  Arrangement first{};
  const auto consider = [&](Arrangement at, int /*count*/, int length) {
    at = std::min(at, at.mirror());
    if (length < shortest || (length == shortest && rank_of(at) < rank_of(first))) first = at;
    shortest = std::min(shortest, length);
    with_ties.lower_to(length + 1);
  };
  // Slabs come in the tie rule's order of end faces, so the first part with a path has the winner. A list has
  // no order.
  Bound bound(kUnreached, is_listed ? 0 : answer);
  const auto search_part = [&](Sweep::Part part, Bound& /*own*/) {
    part(with_ties, consider);
    bound.lower_to(shortest);
  };
  SearchStats uncounted;
  sweep.for_parts(bound, search_part, uncounted);
  if (answer != kUnsettled && shortest != answer)
    throw std::logic_error("the sweep does not confirm the answer");
  if (shortest == kUnreached) return {};
  return trace_path(first, Cube(stack_of(Faces(puzzle), first)), Cube::exit());
}

void find_witnesses(std::span<const Puzzle> puzzles, std::span<const Answer> answers, const Kernel& kernel,
                    Search search, FunctionRef<void(const Witness&)> visit) {
  constexpr std::size_t kTwelvesAtOnce = 512;
  std::vector<Witness> witnesses(std::min(puzzles.size(), kTwelvesAtOnce));
  std::vector<Puzzle> twelves;
  for (std::size_t first = 0, last = 0; first < puzzles.size(); twelves.clear()) {
    for (; last < puzzles.size() && twelves.size() < kTwelvesAtOnce; ++last) {
      if (answers[last] == kShortestPath) twelves.push_back(puzzles[last]);
    }
    const bool is_many = twelves.size() >= kFewestSliced;
    if (is_many) kernel.witness_twelves(Selection::all_of(twelves), witnesses);
    for (auto twelve = witnesses.begin(); first < last; ++first) {
      if (is_many && answers[first] == kShortestPath) {
        visit(*twelve++);
      } else {
        visit(find_witness(puzzles[first], answers[first], kernel, search));
      }
    }
  }
}

Witness find_nearest_miss(const Puzzle& puzzle) {
  const Sweep sweep({}, puzzle, Mirrors::kBoth);
  const Faces faces(puzzle);
  Witness nearest;
  int fewest_left = kShortestPath + 1;
  const auto try_slabs = [&](std::span<const Slab> slabs, Bound& /*own*/) {
    for (const Slab slab : slabs) {
      for (int member = 0; member < Slab::kSize; ++member) {
        const Cube reached = flood(Cube(stack_of(faces, slab[member])));
        for (int left = 0; left < fewest_left; ++left) {
          if (const Cube goals = reached & kByMovesLeft[left]) {
            fewest_left = left;
            nearest = trace_path(slab[member], reached, Cube::only(goals.first()));
          }
        }
      }
    }
  };
  SearchStats uncounted;
  Bound never_lowered;
  sweep.for_slabs(never_lowered, try_slabs, uncounted);
  return nearest;
}

}  // namespace platemaze::internal
