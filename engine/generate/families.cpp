#include "engine/generate/families.h"

#include <string>

#include "engine/generate/breeding.h"
#include "engine/search/census.h"

namespace platemaze::internal {
namespace {

// Breeding takes twice as long for every two moves more, so a wide range is aimed at only this far.
constexpr Answer kLongestQuickly = 40;

struct Traits {
  Range<Answer> possible;
  Range<Answer> usual;
};

constexpr Traits traits_of(Family family) {
  constexpr Range<Answer> kAny = {kNoPath, kLongestPath};
  constexpr Range<Answer> kSolvable = {kShortestPath, kLongestPath};
  switch (family) {
    case Family::kLong:
      return {kSolvable, {20, 40}};
    case Family::kDescents:
      return {{kShortestPath + kDetour, kLongestPath}, {14, 32}};
    case Family::kUnique:
      return {kSolvable, {12, 28}};
    case Family::kDecoy:
      return {kSolvable, {12, 16}};
    case Family::kNeedles:
      return {{kShortestPath, 20}, {12, 16}};
    case Family::kNearMiss:
      return {{kNoPath, kNoPath}, {kNoPath, kNoPath}};
    case Family::kCrowded:
      return {kAny, {kNoPath, 24}};
    default:
      return {kAny, kAny};
  }
}

Family family_for(const Recipe& recipe) {
  // The chain has only puzzles with a path, and `random` is fair too.
  if (recipe.family == Family::kFair && (!recipe.answers || recipe.answers->contains(kNoPath)))
    return Family::kRandom;
  const bool too_rare_for_random = recipe.answers && recipe.answers->low > kShortestPath;
  return recipe.family.value_or(too_rare_for_random && !recipe.density ? Family::kLong : Family::kRandom);
}

// Each method makes one attempt at a puzzle of its family.
class Breeder {
 public:
  Breeder(Random& random, Effort& effort) : random_(random), effort_(effort) {}

  std::optional<Puzzle> grown(Goal goal) { return grown(goal, some_cells()); }

  // A cell that could not be opened never can be later, as opening others only shortens paths.
  std::optional<Puzzle> crowded(Answer target) {
    if (target == kNoPath) return opened(Cube(), kCubeCells, {kUnreached}, random_);
    return grown({target}, kCubeCells);
  }

  std::optional<Puzzle> decoy(Answer target) {
    const auto snake = breed_snake({target, Ties::kOnlyTheMirror}, random_, effort_);
    return snake ? with_decoys(*snake, target, random_, effort_) : std::nullopt;
  }

  std::optional<Puzzle> needle(Answer target) {
    constexpr int kPatience = 15;
    const auto snake = breed_snake({target, Ties::kOnlyTheMirror}, random_, effort_);
    if (!snake) return std::nullopt;
    const Puzzle puzzle = with_most_paths(*snake, kPatience, random_, effort_);
    return take_census(puzzle).with_path() >= kFewestPathsInNeedle ? std::optional(puzzle) : std::nullopt;
  }

  // Closes a cell of a snake or flips one of its plates. Opening more cells keeps that one step away.
  std::optional<Puzzle> near_miss() {
    const auto snake = breed_snake({kShortestPath + kDetour * random_.below(8)}, random_, effort_);
    if (!snake) return std::nullopt;
    Puzzle puzzle = puzzle_of(*snake);
    if (random_.one_in(4)) {
      Plate& plate = puzzle.plates[random_.below(kSide)];
      plate = flipped(plate);
    } else {
      int cell = 0;
      do cell = random_.below(kCubeCells);
      while (!puzzle.is_open(cell));
      puzzle.toggle(cell);
    }
    if (solve(puzzle) != kNoPath) return std::nullopt;
    return opened(Cube(puzzle.plates), some_cells(), {kUnreached}, random_);
  }

  // As few open cells as its answer allows, for short cuts that count them. Half must descend.
  std::optional<Puzzle> bare_path() {
    const Answer target = kShortestPath + kDetour * (1 + random_.below(4));
    return grown({target, random_.one_in(2) ? Ties::kOnlyDescents : Ties::kAny}, 0);
  }

  Puzzle edge() {
    Puzzle puzzle;
    for (Plate& plate : puzzle.plates) plate = odd_plate();
    const int equal = random_.below(kSide + 1);
    std::fill_n(puzzle.plates.begin(), equal, Plate{puzzle.plates[0]});
    // Odd plates are so few that puzzles made only of them would repeat.
    const Plate last = any_plate();
    puzzle.plates.back() = last | flipped(last);
    if (equal == kSide) puzzle.plates.fill(last);
    return puzzle;
  }

 private:
  // Enough that the path does not show.
  int some_cells() { return 15 + random_.below(30); }

  std::optional<Puzzle> grown(Goal goal, int cells) {
    const auto snake = breed_snake(goal, random_, effort_);
    return snake ? std::optional(opened(*snake, cells, goal, random_)) : std::nullopt;
  }

  Plate any_plate() {
    return random_puzzle(random_, density_of(0.2) + random_.below(density_of(0.3))).plates[0];
  }

  Plate odd_plate() {
    const Plate plate = any_plate();
    const Plate sparse = plate & any_plate();
    const std::array kinds = {Plate{0},
                              kOpenPlate,
                              kOpenPlate ^ kCorners,
                              cell_at(2, 2),
                              sparse | turned(sparse) | turned(sparse, 2) | turned(sparse, 3),
                              sparse | turned(sparse, 2),
                              plate | turned(plate, 2),
                              plate | flipped(plate)};
    constexpr int kPlainKinds = 4;
    const int kind = random_.below(kPlainKinds);
    return kinds[kind + (random_.one_in(6) ? 0 : kPlainKinds)];
  }

  Random& random_;
  Effort& effort_;
};

// The bytes of this family are promised across releases: nothing that it draws may change.
Density draw_density(Range<Density> density, Random& random) {
  return density.low + random.below(static_cast<int>(density.high - density.low + 1));
}

Puzzle draw_random(Range<Density> density, Random& random) {
  return random_puzzle(random, draw_density(density, random));
}

}  // namespace

std::vector<Answer> possible_answers(Family family, Range<Answer> wanted) {
  std::vector<Answer> answers;
  for (Answer answer = kNoPath; answer <= kLongestPath; answer = next_answer(answer)) {
    if (wanted.contains(answer)) answers.push_back(answer);
  }
  if (answers.empty())
    throw std::invalid_argument(
        "no puzzle has such an answer. An answer is -1, or an even number from 12 to 124");
  std::erase_if(answers, [&](Answer answer) { return !traits_of(family).possible.contains(answer); });
  if (answers.empty()) {
    throw std::invalid_argument("no puzzle of the " + std::string(kFamilyNames[static_cast<int>(family)]) +
                                " workload has such an answer; choose another");
  }
  return answers;
}

Generator::Generator(const Recipe& recipe)
    : recipe_(recipe),
      family_(family_for(recipe)),
      density_(recipe.density.value_or(kUsualDensity)),
      targets_(possible_answers(family_, recipe.answers.value_or(traits_of(family_).usual))) {
  if (family_ == Family::kFair) fair_.emplace(density_, Range<Answer>{targets_.front(), targets_.back()});
  while (targets_.size() > 1 && targets_.back() > kLongestQuickly) targets_.pop_back();
  // The only crowded 12 is the cube with every cell open.
  if (family_ == Family::kCrowded && targets_.size() > 1) std::erase(targets_, kShortestPath);
}

void Generator::fill(std::uint64_t first, std::span<Puzzle> puzzles) const {
  if (!is_quick()) {
    for (Puzzle& each : puzzles) each = puzzle(first++);
    return;
  }
  constexpr std::size_t kAtOnce = 256;
  std::array<Random, kAtOnce> randoms;
  std::array<Density, kAtOnce> densities;
  for (std::size_t count = 0; !puzzles.empty(); puzzles = puzzles.subspan(count)) {
    count = std::min(kAtOnce, puzzles.size());
    for (std::size_t i = 0; i < count; ++i) {
      Random random(recipe_.seed, first++);
      densities[i] = draw_density(density_, random);
      randoms[i] = random;
    }
    best_kernel().draw_puzzles(randoms, densities, puzzles.first(count));
  }
}

Puzzle Generator::puzzle(std::uint64_t index) const {
  Random random(recipe_.seed, index);
  if (is_quick()) return draw_random(density_, random);
  if (fair_) return fair_->draw(random);
  if (family_ == Family::kEdge && !recipe_.answers && index < 2) return index == 0 ? Puzzle{} : kOpenPuzzle;

  const Answer target =
      family_ == Family::kRandom ? 0 : targets_[random.below(static_cast<int>(targets_.size()))];
  Effort effort(recipe_.effort);
  Breeder breeder(random, effort);
  const auto attempt = [&]() -> std::optional<Puzzle> {
    switch (family_) {
      case Family::kRandom:
      case Family::kFair:
        return draw_random(density_, random);
      case Family::kLong:
        return breeder.grown({target});
      case Family::kDescents:
        return breeder.grown({target, Ties::kOnlyDescents});
      case Family::kUnique:
        return breeder.grown({target, Ties::kOnlyTheMirror});
      case Family::kDecoy:
        return breeder.decoy(target);
      case Family::kNeedles:
        return breeder.needle(target);
      case Family::kNearMiss:
        return breeder.near_miss();
      case Family::kCrowded:
        return breeder.crowded(target);
      case Family::kEdge:
        return breeder.edge();
      case Family::kShapes:
        return random.one_in(6) ? breeder.bare_path() : breed_shape(random);
    }
    return std::nullopt;
  };
  while (effort.spend()) {
    const auto found = attempt();
    if (!found || (recipe_.answers && !recipe_.answers->contains(solve(*found)))) continue;
    return family_ == Family::kRandom ? *found : shuffled(*found, random);
  }
  throw OutOfEffort("puzzle " + std::to_string(index + 1) +
                    ": none with such an answer was found with an effort of " +
                    std::to_string(recipe_.effort));
}

}  // namespace platemaze::internal
