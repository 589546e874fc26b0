// walks COUNT [STEPS]: prints short walks of one-cell changes from the puzzles on standard input. They stay
// near the hard cases, where a wrong pruning rule shows.

#include "engine/generate/random.h"
#include "io/base/text/numbers.h"
#include "io/puzzles/formats/format.h"
#include "io/puzzles/stream/output.h"
#include "io/puzzles/stream/puzzle_stream.h"

namespace platemaze::internal {
namespace {

void print_walks(std::size_t count, std::size_t steps) {
  const std::vector<Puzzle> starts = read_puzzles(list_inputs({}));
  Random random(1);
  Output output("-");
  Puzzle puzzle;
  for (std::size_t i = 0; i < count; ++i) {
    if (i % steps == 0) puzzle = shuffled(starts[i / steps % starts.size()], random);
    puzzle.toggle(random.below(kCubeCells));
    output.write(digits_of(puzzle) + '\n');
  }
  output.commit();
}

}  // namespace
}  // namespace platemaze::internal

int main(int argc, char** argv) {
  using namespace platemaze::internal;
  const auto count = parse_number<std::size_t>(argc == 2 || argc == 3 ? argv[1] : "");
  const auto steps = parse_number<std::size_t>(argc == 3 ? argv[2] : "4");
  if (!count || !steps || *steps == 0) return 2;
  print_walks(*count, *steps);
}
