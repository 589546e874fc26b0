// published FILE: answers the file's puzzles by the usual published method, which is the reference solver's.
// It is the baseline for speed.

#include <fmt/format.h>

#include "engine/reference/reference.h"
#include "io/puzzles/stream/puzzle_stream.h"

int main(int argc, char** argv) {
  using namespace platemaze::internal;
  for (const Puzzle& puzzle : read_puzzles(list_inputs({argv + 1, argv + argc})))
    fmt::print("{}\n", reference::solve(puzzle));
}
