// one_at_a_time KERNEL: solves each puzzle on standard input by a call of its own, as the library's users do,
// and prints the answers.

#include <fmt/format.h>

#include "engine/search/solve.h"
#include "io/puzzles/stream/puzzle_stream.h"

int main(int argc, char** argv) {
  using namespace platemaze::internal;
  if (argc != 2) return 2;
  const SearchContext context = {.kernel = &kernel_named(argv[1])};
  for (const Puzzle& puzzle : read_puzzles(list_inputs({}))) fmt::print("{}\n", solve(puzzle, context));
}
