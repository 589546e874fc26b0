#include "engine/mistakes/shrink.h"

#include <set>
#include <vector>

#include "engine/search/solve.h"
#include "engine/search/witness.h"

namespace platemaze::internal {
namespace {

std::vector<int> open_cells_of(const Puzzle& puzzle) {
  std::vector<int> cells;
  for (int cell = 0; cell < kCubeCells; ++cell) {
    if (puzzle.is_open(cell)) cells.push_back(cell);
  }
  return cells;
}

// Only the cells of the right path. If the solver misses that path, this is often all that it takes.
Puzzle bare_path_of(const Puzzle& puzzle) {
  const Witness witness = find_witness(puzzle, solve(puzzle));
  Puzzle bare;
  for (const int index : witness.path()) {
    const Cell cell = Cell::at(index);
    const Face face = witness.arrangement[cell.layer];
    bare.plates[plate_of(face)] |= turned(cell_at(cell.row, cell.column), kTurns - turn_of(face));
  }
  return bare;
}

class Shrinker {
 public:
  Shrinker(const Puzzle& failing, std::uint64_t budget, const FirstFailing& first_failing)
      : result_{failing, true, 0}, budget_(budget), first_failing_(first_failing) {}

  Shrunk run() {
    take_first_failing({Puzzle{}, bare_path_of(result_.puzzle)});
    constexpr std::size_t kFewForStretches = 24;
    for (std::size_t stretch = 32; stretch > 1; stretch /= 2) {
      if (open_cells_of(result_.puzzle).size() > std::max(kFewForStretches, 2 * stretch))
        close_stretches(stretch);
    }
    // Closing one cell can free another that was needed before.
    while (close_stretches(1)) {
    }
    return result_;
  }

 private:
  // One pass over the open cells, so many at a time. Returns whether any closed.
  bool close_stretches(std::size_t stretch) {
    const std::vector<int> cells = open_cells_of(result_.puzzle);
    for (std::size_t first = 0;;) {
      std::vector<Puzzle> candidates;
      for (std::size_t i = first; i < cells.size(); ++i) {
        if (i % stretch == 0) candidates.push_back(result_.puzzle);
        candidates.back().toggle(cells[i]);
      }
      const auto taken = take_first_failing(candidates);
      if (!taken) return first > 0;
      first += (*taken + 1) * stretch;
    }
  }

  std::optional<std::size_t> take_first_failing(const std::vector<Puzzle>& candidates) {
    std::vector<Puzzle> fresh;
    for (const Puzzle& candidate : candidates) {
      if (candidate != result_.puzzle && !passed_.contains(candidate) &&
          (fresh.empty() || candidate != fresh.back()))
        fresh.push_back(candidate);
    }
    const std::size_t affordable = std::min<std::uint64_t>(fresh.size(), budget_ - result_.runs);
    const auto failing = first_failing_(std::span(fresh).first(affordable));
    passed_.insert(fresh.begin(), fresh.begin() + static_cast<std::ptrdiff_t>(failing.value_or(affordable)));
    result_.runs += failing ? *failing + 1 : affordable;
    result_.minimal = affordable == fresh.size();
    if (!failing) return std::nullopt;
    result_.puzzle = fresh[*failing];
    return std::ranges::find(candidates, result_.puzzle) - candidates.begin();
  }

  Shrunk result_;
  std::uint64_t budget_;
  const FirstFailing& first_failing_;
  std::set<Puzzle> passed_;
};

}  // namespace

Shrunk shrink(const Puzzle& failing, std::uint64_t budget, const FirstFailing& first_failing) {
  return Shrinker(failing, budget, first_failing).run();
}

}  // namespace platemaze::internal
