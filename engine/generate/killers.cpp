#include "engine/generate/killers.h"

#include <functional>
#include <optional>

#include "engine/search/sweep.h"

namespace platemaze::internal {
namespace {

constexpr Arrangement kAsGiven = [] {
  Arrangement given{};
  for (int z = 0; z < kSide; ++z) given = given | Arrangement::layer(z, face_of(z, 0));
  return given;
}();

bool has_climb(Cube open, int length) {
  Cube frontier = open & Cube::entrance();
  for (int move = 0; frontier && move < length; ++move) {
    open = open - frontier;
    frontier = (frontier.beside<kEast>() | frontier.beside<kSouth>() | frontier.ahead<kUp>()) & open;
  }
  return static_cast<bool>(frontier & Cube::exit());
}

bool is_allowed_tie(const Faces& faces, Arrangement at, Goal goal) {
  if (goal.ties == Ties::kOnlyTheMirror) return at == kAsGiven || at == kAsGiven.mirror();
  return !has_climb(Cube(stack_of(faces, at)), goal.length);
}

bool is_beaten_by_twelve(const Puzzle& puzzle, Goal goal) {
  return goal.length > kShortestPath && best_kernel().has_twelve(puzzle);
}

struct Rivals {
  std::uint64_t count = 0;
  Arrangement last{};
};

// Counts those among the arrangements that `search(faces, bound, report)` tries, and stops once they are over
// `most`.
template <class Search>
Rivals find_rivals(const Puzzle& puzzle, Goal goal, std::uint64_t most, Search search) {
  Bound bound(goal.ties == Ties::kAny ? goal.length : goal.length + 1);
  const Faces faces(puzzle);
  Rivals rivals;
  search(faces, bound, [&](Arrangement at, int /*count*/, int length) {
    if (rivals.count > most || (length == goal.length && is_allowed_tie(faces, at, goal))) return;
    rivals = {rivals.count + 1, at};
    if (rivals.count > most) bound.lower_to(0);
  });
  return rivals;
}

}  // namespace

std::optional<std::uint64_t> count_rivals(Cube open, Goal goal, std::uint64_t most) {
  const Puzzle puzzle = puzzle_of(open);
  if (is_beaten_by_twelve(puzzle, goal)) return std::nullopt;
  const std::uint64_t count = find_rivals(puzzle, goal, most, std::bind_front(search_each, puzzle)).count;
  return count <= most ? std::optional(count) : std::nullopt;
}

bool Killers::refute_quickly(Cube open, Goal goal) const {
  const Puzzle puzzle = puzzle_of(open);
  const auto search = [&](const Faces& faces, const Bound& bound, OnArrival report) {
    best_kernel().search_stacks(faces, std::span(killers_).first(std::min(found_, killers_.size())), bound,
                                report);
  };
  return is_beaten_by_twelve(puzzle, goal) || (found_ > 0 && find_rivals(puzzle, goal, 0, search).count > 0);
}

bool Killers::refute_by_sieve(Cube open, Goal goal) {
  const Puzzle puzzle = puzzle_of(open);
  if (goal.length == kUnreached && !best_kernel().crosses_all_cuts(puzzle)) return false;
  const Rivals rivals = find_rivals(puzzle, goal, 0, std::bind_front(search_each, puzzle));
  if (rivals.count > 0) killers_[found_++ % killers_.size()] = rivals.last;
  return rivals.count > 0;
}

}  // namespace platemaze::internal
