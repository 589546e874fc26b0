// censuses: takes the census of each puzzle on standard input by slabs alone, and with every rule on every
// kernel, and fails unless they agree.

#include <fmt/format.h>

#include "engine/search/census.h"
#include "io/puzzles/formats/format.h"
#include "io/puzzles/stream/puzzle_stream.h"

int main() {
  using namespace platemaze::internal;
  const std::vector<Puzzle> puzzles = read_puzzles(list_inputs({}));
  for (const Puzzle& puzzle : puzzles) {
    const Census whole = take_census(puzzle, {}, Search::kExhaustive);
    for (const Kernel* kernel : usable_kernels()) {
      if (take_census(puzzle, {.kernel = kernel}) == whole) continue;
      fmt::print("{} differs on {}\n", kernel->name, digits_of(puzzle));
      return 1;
    }
  }
  fmt::print("{} kernels agree on {} censuses\n", usable_kernels().size(), puzzles.size());
}
