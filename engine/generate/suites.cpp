#include "engine/generate/suites.h"

#include <string_view>

namespace platemaze::internal {
namespace {

// suite.txt, which scripts/breed-suites writes. It holds no answers.
constexpr std::string_view kSuiteText =
#include "embedded/suite.txt.inc"
    ;

}  // namespace

std::vector<Puzzle> puzzles_of(Suite suite) {
  std::vector<Puzzle> puzzles(static_cast<std::size_t>(suite));
  for (std::size_t i = 0; i < puzzles.size(); ++i) {
    puzzles[i] = Puzzle::from_digits(kSuiteText.substr(i * (kCubeCells + 1)));
  }
  return puzzles;
}

}  // namespace platemaze::internal
