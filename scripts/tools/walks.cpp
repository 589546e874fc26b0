// walks COUNT: prints short walks of one-cell changes from the puzzles on standard input. They stay near
// the hard cases, where a wrong pruning rule shows.

#include "engine/generate/random.h"
#include "io/base/text/numbers.h"
#include "io/puzzles/formats/format.h"
#include "io/puzzles/stream/output.h"
#include "io/puzzles/stream/puzzle_stream.h"

namespace platemaze::internal {
namespace {

void print_walks(std::size_t count) {
  constexpr std::size_t kSteps = 4;
  const std::vector<Puzzle> starts = read_puzzles(list_inputs({}));
  Random random(1);
  Output output("-");
  Puzzle puzzle;
  for (std::size_t i = 0; i < count; ++i) {
    if (i % kSteps == 0) puzzle = shuffled(starts[i / kSteps % starts.size()], random);
    puzzle.toggle(random.below(kCubeCells));
    output.write(digits_of(puzzle) + '\n');
  }
  output.commit();
}

}  // namespace
}  // namespace platemaze::internal

int main(int argc, char** argv) {
  const auto count = platemaze::internal::parse_number<std::size_t>(argc == 2 ? argv[1] : "");
  if (count) platemaze::internal::print_walks(*count);
  return count ? 0 : 2;
}
