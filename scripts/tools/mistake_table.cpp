// Prints how many puzzles catch each known mistake, of the first 20 of `quick` and of 200 random ones.

#include <fmt/format.h>

#include <algorithm>

#include "engine/generate/families.h"
#include "engine/generate/suites.h"
#include "engine/search/solve.h"
#include "io/check/experiments/catalogue.h"

namespace platemaze::internal {
namespace {

// For the form of the mistake that is hardest to catch.
std::size_t count_catching(const Mistake& mistake, const std::vector<Puzzle>& puzzles) {
  std::size_t fewest = puzzles.size();
  for (const SolverModel& variant : mistake.variants) {
    const auto catches = [&](const Puzzle& puzzle) { return solve_with(variant, puzzle) != solve(puzzle); };
    fewest = std::min<std::size_t>(fewest, std::ranges::count_if(puzzles, catches));
  }
  return fewest;
}

void print_table() {
  const Generator generator({.seed = 1, .density = {{density_of(0.5), density_of(0.5)}}});
  std::vector<Puzzle> random;
  while (random.size() < 200) random.push_back(generator.puzzle(random.size()));

  fmt::print("| mistake | what goes wrong | first 20 of `quick` | 200 random |\n|---|---|--:|--:|\n");
  std::array<int, 2> caught{};
  for (const Mistake& mistake : catalogue()) {
    const std::array counts = {count_catching(mistake, puzzles_of(Suite::kDiagnostic)),
                               count_catching(mistake, random)};
    for (std::size_t i = 0; i < counts.size(); ++i) caught[i] += counts[i] > 0 ? 1 : 0;
    fmt::print("| `{}` | {} | {} | {} |\n", mistake.name, mistake.explanation, counts[0], counts[1]);
  }
  fmt::print("| **mistakes caught** | of {} | **{}** | **{}** |\n", catalogue().size(), caught[0], caught[1]);
}

}  // namespace
}  // namespace platemaze::internal

int main() { platemaze::internal::print_table(); }
