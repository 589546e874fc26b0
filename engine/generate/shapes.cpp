#include "engine/generate/families.h"

#include <vector>

#include "engine/search/solve.h"

namespace platemaze::internal {
namespace {

using Motion = Plate (*)(Plate);

// The first leaves a plate alone, the next two turn it, and the rest reflect it.
constexpr auto kMotions = std::to_array<Motion>({
    [](Plate plate) { return plate; },
    [](Plate plate) { return turned(plate); },
    [](Plate plate) { return turned(plate, 2); },
    [](Plate plate) { return flipped(plate); },
    [](Plate plate) { return turned(flipped(plate)); },
});

constexpr Plate kCentre = cell_at(2, 2);
constexpr Plate kInside = (cell_at(1, 1) | cell_at(2, 1) | cell_at(3, 1)) * 0b111;
constexpr Plate kRim = kOpenPlate ^ kInside;
constexpr Plate kCross = kFirstRow << cell_bit(2, 0) | kFirstColumn << 2;

// What is special about a puzzle: cells that are open whatever happens, and groups of cells that open and
// close together. All other cells are blocked.
class Shape {
 public:
  explicit Shape(Random& random) : random_(random) {
    for (int cell = 0; cell < kCubeCells; ++cell) groups.emplace_back().toggle(cell);
    for (int traits = 1 + random.below(2); traits > 0; --traits) add_trait();
    random.shuffle(groups);
  }

  Puzzle open;
  std::vector<Puzzle> groups;

 private:
  template <class Items>
  auto any_of(const Items& items) {
    return items[random_.below(static_cast<int>(items.size()))];
  }

  static Puzzle on_plate(int plate, Plate cells) {
    Puzzle puzzle;
    puzzle.plates[plate] = cells;
    return puzzle;
  }

  // Removes the groups that have any of these cells, and returns all their cells.
  Puzzle take_groups_with(const Puzzle& cells) {
    Puzzle taken;
    std::erase_if(groups, [&](const Puzzle& group) {
      const bool meets = (group & cells) != Puzzle{};
      if (meets) taken = taken | group;
      return meets;
    });
    return taken;
  }

  // Makes that part of one plate move onto the other.
  void tie(int from, int to, Motion motion, Plate part) {
    for (; part != 0; part &= part - 1) {
      const Plate cell = part & -part;
      const Puzzle group = take_groups_with(on_plate(from, cell) | on_plate(to, motion(cell)));
      if (group != Puzzle{}) groups.push_back(group);
    }
  }

  void fix(int plate, Plate cells, bool is_open) {
    const Puzzle taken = take_groups_with(on_plate(plate, cells));
    if (is_open) open = open | taken;
  }

  // Each trait is shared by some plates.
  void add_trait() {
    std::array plates = {0, 1, 2, 3, 4};
    random_.shuffle(plates);
    const int trait = random_.below(5);
    const int count = trait == 0 ? 1 + random_.below(3) : 1 + random_.below(kSide);
    const Motion motion = any_of(kMotions);
    const Plate compared =
        random_.one_in(2) ? kOpenPlate : any_of(std::array{kRim, kInside, kOpenPlate ^ kCorners});
    const int column = random_.below(kSide);
    const Plate cell = cell_at(random_.below(kSide), column);
    const Plate pattern =
        any_of(std::array{kCorners, kCentre, kRim, kInside, kCross, kChequer, kOpenPlate ^ kChequer,
                          kOpenPlate ^ kCorners, kFirstRow, cell, kOpenPlate ^ cell});
    for (int i = 0; i < count; ++i) {
      if (trait == 0) fix(plates[i], kOpenPlate, true);
      if (trait == 1) tie(plates[i], plates[i], motion, compared);
      if (trait == 2 && i + 1 < kSide) tie(plates[i], plates[i + 1], motion, compared);
      if (trait >= 3) fix(plates[i], pattern, trait == 3);
    }
  }

  Random& random_;
};

// Toggles each group in turn that is open, or each that is blocked, if the answer is then a wanted one.
template <class Test>
void toggle_each(Puzzle& puzzle, const Shape& shape, bool is_open, Test is_wanted) {
  for (const Puzzle& group : shape.groups) {
    if (((puzzle & group) == group) == is_open && is_wanted(solve(puzzle ^ group))) puzzle = puzzle ^ group;
  }
}

// A walk among the puzzles of the shape, which never lets the answer fall. It leans toward fewer open cells,
// as more would bring short cuts.
void lengthen(Puzzle& puzzle, const Shape& shape, int steps, Random& random) {
  const auto any_group = [&] { return shape.groups[random.below(static_cast<int>(shape.groups.size()))]; };
  for (Answer answer = solve(puzzle); steps > 0; --steps) {
    Puzzle changed = puzzle ^ any_group();
    if (random.one_in(2)) changed = changed ^ any_group();
    if (changed.open_cells() > puzzle.open_cells() && !random.one_in(4)) continue;
    if (const Answer length = solve(changed); length >= answer) puzzle = changed, answer = length;
  }
}

// Changes one cell. If that leaves a path, it is likely to be in fewer arrangements than the shape had.
void add_near_miss(Puzzle& puzzle, Random& random) {
  constexpr int kTries = 20;
  const Answer answer = solve(puzzle);
  for (int tries = 0; tries < kTries; ++tries) {
    Puzzle changed = puzzle;
    changed.toggle(random.below(kCubeCells));
    if (solve(changed) == answer && tries + 1 < kTries) continue;
    puzzle = changed;
    return;
  }
}

}  // namespace

Puzzle breed_shape(Random& random) {
  constexpr int kMostSteps = 3000;
  const Shape shape(random);
  Puzzle puzzle = shape.open;
  for (const Puzzle& group : shape.groups) puzzle = puzzle | group;
  if (shape.groups.empty() || solve(puzzle) == kNoPath) return breed_shape(random);

  toggle_each(puzzle, shape, true, [](Answer answer) { return answer != kNoPath; });
  lengthen(puzzle, shape, random.below(kMostSteps), random);
  if (random.one_in(4)) {
    // One group short of any path.
    toggle_each(puzzle, shape, true,
                [closed = false](Answer answer) mutable { return !closed && (closed = answer == kNoPath); });
  }
  // The fewest open cells that give the answer, and then a few more or else the most. For 12 that would be
  // all.
  const Answer kept = solve(puzzle);
  const int few = 4 + random.below(8);
  toggle_each(puzzle, shape, true, [=](Answer answer) { return answer == kept; });
  toggle_each(puzzle, shape, false,
              [=, more = kept == kShortestPath || random.one_in(2) ? few : kCubeCells](
                  Answer answer) mutable { return answer == kept && more-- > 0; });
  if (random.one_in(2)) add_near_miss(puzzle, random);
  return puzzle;
}

}  // namespace platemaze::internal
