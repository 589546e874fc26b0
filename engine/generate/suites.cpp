#include "engine/generate/suites.h"

#include <string_view>

#include "engine/core/cube.h"
#include "engine/generate/families.h"
#include "engine/generate/random.h"
#include "engine/search/solve.h"

namespace platemaze::internal {
namespace {

// scripts/breed-suites writes these two. They hold no answers.
constexpr std::string_view kSuiteText =
#include "embedded/suite.txt.inc"
    ;
constexpr std::string_view kExtremesText =
#include "embedded/extremes.txt.inc"
    ;

}  // namespace

std::vector<Puzzle> puzzles_of(Suite suite) {
  const auto count = static_cast<std::size_t>(suite);
  std::vector<Puzzle> puzzles;
  puzzles.reserve(count);
  for (std::string_view text : {kSuiteText, kExtremesText}) {
    for (; !text.empty() && puzzles.size() < count; text.remove_prefix(kCubeCells + 1))
      puzzles.push_back(Puzzle::from_digits(text));
  }
  return puzzles;
}

std::uint64_t cost_of(const Puzzle& puzzle) {
  constexpr int kSamples = 256;
  Random random(0);
  std::uint64_t visited = 0;
  for (int i = 0; i < kSamples; ++i) {
    const Cube open(shuffled(puzzle, random).plates);
    if (open & Cube::exit()) visited += flood(open).size();
  }
  return visited * (kArrangementCount / kSamples);
}

// With most cells open and no path of 12 to stop at, a plain solver must search nearly every arrangement to
// its end.
TestKind kind_of(const Puzzle& puzzle) {
  const Answer answer = solve(puzzle);
  if (answer == kShortestPath) return TestKind::kTwelve;
  if (2 * puzzle.open_cells() > kCubeCells) return TestKind::kSlow;
  if (answer == kNoPath) return TestKind::kUnsolvable;
  return must_descend(puzzle, answer) ? TestKind::kDescents : TestKind::kDetours;
}

}  // namespace platemaze::internal
