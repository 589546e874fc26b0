#include "io/check/experiments/traits.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "engine/generate/families.h"
#include "engine/search/census.h"
#include "engine/search/witness.h"

namespace platemaze::internal {
namespace {

int layer_at(Path path, std::size_t step) { return Cell::at(path[step]).layer; }

int count_moves(Path path, int offset) {
  int count = 0;
  for (std::size_t step = 1; step < path.size(); ++step)
    count += path[step] - path[step - 1] == offset ? 1 : 0;
  return count;
}

// How often the path enters each layer, after its first visit.
std::array<int, kSide> returns_in(Path path) {
  std::array<int, kSide> returns{};
  for (std::size_t step = 1, highest = 0; step < path.size(); ++step) {
    const std::size_t layer = layer_at(path, step);
    if (layer <= highest && layer_at(path, step) != layer_at(path, step - 1)) ++returns[layer];
    highest = std::max(highest, layer);
  }
  return returns;
}

// A solver that searches both of a mirror pair fails only if both are past its limit. One that searches only
// one may fail if either is.
template <int Layer>
int returns_to_either(Path path) {
  return std::max(returns_in(path)[Layer], returns_in(path)[kTopLayer - Layer]);
}
template <int Layer>
int returns_to_both(Path path) {
  return std::min(returns_in(path)[Layer], returns_in(path)[kTopLayer - Layer]);
}

// A solver that sweeps up the layers and then down needs one more round for each of these.
int changes_to_down(Path path) {
  int count = 0;
  bool is_descending = false;
  for (std::size_t step = 1; step < path.size(); ++step) {
    const int rise = layer_at(path, step) - layer_at(path, step - 1);
    count += rise < 0 && !is_descending ? 1 : 0;
    if (rise != 0) is_descending = rise < 0;
  }
  return count;
}

int deepest_fall(Path path) {
  int highest = 0;
  int deepest = 0;
  for (std::size_t step = 0; step < path.size(); ++step) {
    highest = std::max(highest, layer_at(path, step));
    deepest = std::max(deepest, highest - layer_at(path, step));
  }
  return deepest;
}

int longest_stay(Path path) {
  int stay = 0;
  int longest = 0;
  for (std::size_t step = 1; step < path.size(); ++step) {
    stay = layer_at(path, step) == layer_at(path, step - 1) ? stay + 1 : 0;
    longest = std::max(longest, stay);
  }
  return longest;
}

// A search that is led by the distance left may give up on such a stretch. It may start from either end.
int longest_stall(Path path) {
  int longest = 0;
  for (const bool is_reversed : {false, true}) {
    for (int step = 1, nearest = kShortestPath, stall = 0; step < std::ssize(path); ++step) {
      const int left =
          Cell::at(is_reversed ? kCubeCells - 1 - path[path.size() - 1 - step] : path[step]).moves_left();
      stall = left < nearest ? 0 : stall + 1;
      nearest = std::min(nearest, left);
      longest = std::max(longest, stall);
    }
  }
  return longest;
}

constexpr auto kPathTraits = std::to_array<Trait<Path>>({
    {"{} steps down a layer", 2, [](Path path) { return count_moves(path, -kUp); }},
    {"{} changes from going up to going down", 2, changes_to_down},
    {"a fall of {} layers", 2, deepest_fall},
    {"{} returns to the bottom layer or to the top one", 1, returns_to_either<0>},
    {"{} returns to each of the bottom and top layers", 1, returns_to_both<0>},
    {"{} returns to layer 1 or to layer 3", 2, returns_to_either<1>},
    {"{} returns to each of layers 1 and 3", 2, returns_to_both<1>},
    {"{} returns to the middle layer", 2, returns_to_both<kMiddleLayer>},
    {"{} returns to one layer", 2, [](Path path) { return std::ranges::max(returns_in(path)); }},
    {"{} moves north or west", 3,
     [](Path path) { return count_moves(path, -kSouth) + count_moves(path, -kEast); }},
    {"{} moves in a row on one layer", 9, longest_stay},
    {"{} moves in a row that bring it no nearer to the entrance or the exit", 6, longest_stall},
});

std::array<int, kSide> groups_in(const Analysis& analysis) {
  std::array<int, kSide> groups{};
  for (int i = 0; i < kSide; ++i) {
    for (Plate rest = analysis.puzzle.plates[i]; rest != 0; rest ^= first_group_of(rest)) ++groups[i];
  }
  return groups;
}

template <class Measure>
int sum_over_plates(const Analysis& analysis, Measure measure) {
  int sum = 0;
  for (const Plate plate : analysis.puzzle.plates) sum += static_cast<int>(measure(plate));
  return sum;
}

int count_like(const Analysis& analysis, Plate plate) {
  return sum_over_plates(analysis, [=](Plate other) {
    return other == plate || other == turned(plate) || other == turned(plate, 2) || other == turned(plate, 3);
  });
}

int equal_plates(const Analysis& analysis) {
  return sum_over_plates(analysis, [&](Plate plate) { return count_like(analysis, plate) > 1; });
}

int reflected_plates(const Analysis& analysis) {
  return sum_over_plates(analysis, [&](Plate plate) {
    return count_like(analysis, flipped(plate)) > 0 &&
           least_rearrangement({{plate}}) != least_rearrangement({{flipped(plate)}});
  });
}

Cube best_stack(const Analysis& analysis) {
  if (analysis.witness.answer == kNoPath) return {};
  return Cube(stack_of(Faces(analysis.puzzle), analysis.witness.arrangement));
}

int widest_contact(const Analysis& analysis) {
  const Cube stack = best_stack(analysis);
  int widest = 0;
  for (int z = 0; z < kTopLayer; ++z)
    widest = std::max(widest, std::popcount(stack.layer(z) & stack.layer(z + 1)));
  return widest;
}

int widest_frontier(const Analysis& analysis) {
  Cube open = best_stack(analysis);
  int widest = 0;
  for (Cube frontier = open & Cube::entrance(); frontier && !(frontier & Cube::exit());) {
    widest = std::max(widest, frontier.size());
    open = open - frontier;
    frontier = frontier.neighbours() & open;
  }
  return widest;
}

// Between two of the path's cells that are also joined within their layer.
int saved_by_leaving_a_group(const Analysis& analysis) {
  const Path path = analysis.witness.path();
  const Cube stack = best_stack(analysis);
  int most = 0;
  for (int from = 0; from < std::ssize(path); ++from) {
    Cube open = stack;
    for (auto [frontier, moves] = std::pair(Cube::only(path[from]), 0); frontier; ++moves) {
      for (int to = from; to < std::ssize(path); ++to) {
        if (frontier & Cube::only(path[to])) most = std::max(most, moves - (to - from));
      }
      open = open - frontier;
      frontier = (frontier.beside<kEast>() | frontier.beside<kSouth>()) & open;
    }
  }
  return most;
}

int saved_by_descending(const Analysis& analysis) {
  return std::max(best_climb(analysis.puzzle, kLongestPath) - analysis.witness.answer, 0);
}

std::vector<Answer> lengths_in(const Analysis& analysis) {
  std::vector<Answer> lengths;
  analysis.census.for_each([&](Answer length, std::uint32_t /*count*/) { lengths.push_back(length); });
  std::erase(lengths, kNoPath);
  return lengths;
}

int count_at(const Analysis& analysis, int moves_more) {
  const Answer answer = analysis.witness.answer;
  return answer == kNoPath ? 0
                           : static_cast<int>(analysis.census[std::min(answer + moves_more, kLongestPath)]);
}

int count_with_path(const Analysis& analysis) { return static_cast<int>(analysis.census.with_path()); }

using A = const Analysis&;
constexpr auto kPuzzleTraits = std::to_array<Trait<A>>({
    {"{} plates that are equal after turning", 2, equal_plates, true},
    {"{} plates that are reflections of another", 2, reflected_plates, true},
    {"{} plates that look the same after a half turn", 1,
     [](A a) { return sum_over_plates(a, [](Plate plate) { return plate == turned(plate, 2); }); }, true},
    {"{} open cells on one plate", 22,
     [](A a) { return std::popcount(std::ranges::max(a.puzzle.plates, {}, std::popcount<Plate>)); }},
    {"{} open cells on every plate", 13,
     [](A a) { return std::popcount(std::ranges::min(a.puzzle.plates, {}, std::popcount<Plate>)); }},
    {"{} open cells of one layer that lie on open cells of the next", 12, widest_contact},
    {"{} separate groups of open cells on one plate", 9, [](A a) { return std::ranges::max(groups_in(a)); }},
    {"{} separate groups of open cells on all the plates", 31,
     [](A a) { return std::apply([](auto... groups) { return (groups + ...); }, groups_in(a)); }},
    {"{} open corners", 16,
     [](A a) { return sum_over_plates(a, [](Plate plate) { return std::popcount(plate & kCorners); }); }},
    {"a best path of {} moves", 20, [](A a) { return a.witness.answer; }, true},
    {"{} cells at one distance from the entrance", 13, widest_frontier},
    {"{} moves saved by leaving a group of cells and coming back to it", 2, saved_by_leaving_a_group},
    {"{} moves saved by stepping down", 2, saved_by_descending},
    {"{} arrangements with a path, all of which must step down", 10,
     [](A a) { return best_climb(a.puzzle, kLongestPath) == kNoPath ? count_with_path(a) : 0; }},
    {"{} arrangements with a path, and no path of 12", 200,
     [](A a) { return a.witness.answer > kShortestPath ? count_with_path(a) : 0; }, true},
    {"{} arrangements with a path for each that has the shortest", 50,
     [](A a) { return count_with_path(a) / std::max(count_at(a, 0), 1); }, true},
    {"{} arrangements that tie for an answer over 12", 50,
     [](A a) { return a.witness.answer > kShortestPath ? count_at(a, 0) : 0; }, true},
    {"{} arrangements whose path is 2 moves longer than the best, for each that has the best", 25,
     [](A a) { return count_at(a, kDetour) / std::max(count_at(a, 0), 1); }},
    {"{} different lengths of path among its arrangements", 11,
     [](A a) { return static_cast<int>(lengths_in(a).size()); }},
    {"an arrangement whose path is {} moves longer than the best", 22,
     [](A a) { return a.witness.answer == kNoPath ? 0 : lengths_in(a).back() - a.witness.answer; }},
});

}  // namespace

Analysis::Analysis(const Puzzle& analysed)
    : puzzle(analysed), census(take_census(puzzle)), witness(find_witness(puzzle, census.best())) {}

std::string at_least(int value, std::string_view name) {
  return fmt::format(fmt::runtime(name), fmt::format("{} or more", fmt::group_digits(value)));
}

std::span<const Trait<Path>> path_traits() { return kPathTraits; }
std::span<const Trait<const Analysis&>> puzzle_traits() { return kPuzzleTraits; }

std::string shared_traits(std::span<const Puzzle> failed, std::span<const Puzzle> passed,
                          std::span<const Puzzle> also_failed) {
  constexpr std::size_t kMostNamed = 3;
  const std::vector<Analysis> failures(failed.begin(), failed.end());
  const std::vector<Analysis> passes(passed.begin(), passed.end());
  const std::vector<Analysis> others(also_failed.begin(), also_failed.end());
  std::multimap<std::ptrdiff_t, std::string> shared;
  const auto consider = [&](const auto& trait, std::string_view prefix, auto measure) {
    const int least = measure(std::ranges::min(failures, {}, measure));
    if (least < trait.unusual || std::ranges::any_of(others, [&](A each) { return measure(each) < least; }))
      return;
    shared.emplace(std::ranges::count_if(passes, [&](A each) { return measure(each) >= least; }),
                   std::string(prefix) + at_least(least, trait.name));
  };
  for (const auto& trait : kPuzzleTraits) consider(trait, "", trait.of);
  for (const auto& trait : kPathTraits)
    consider(trait, "a best path with ", [&](A each) { return trait.of(each.witness.path()); });
  std::vector<std::string> names;
  for (const auto& [passes_with_it, name] : shared) {
    // One that many passed puzzles have too is likely to be chance.
    if (names.empty() || (names.size() < kMostNamed && 4 * passes_with_it <= std::ssize(passes)))
      names.push_back(name);
  }
  return fmt::format("{}", fmt::join(names, "; "));
}

}  // namespace platemaze::internal
