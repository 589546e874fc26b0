#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "engine/search/census.h"
#include "io/cli/commands.h"
#include "io/cli/shared_options.h"
#include "io/draw/page.h"
#include "io/draw/svg.h"
#include "io/draw/terminal.h"
#include "io/os/terminal/terminal.h"
#include "io/stream/output.h"

namespace platemaze::internal {
namespace {

Puzzle find_puzzle(StreamOptions options, ThreadPool& pool, std::uint64_t number) {
  std::optional<Puzzle> found;
  options.numbers = {number, number};
  const std::uint64_t seen = stream_puzzles(options, pool, {.deliver = [&](StreamedBatch& batch) {
                                              if (batch.size > 0) found = batch.puzzles[0];
                                            }});
  if (found) return *found;
  throw BadInput(fmt::format("there is no puzzle {}: the input has {}", number, counted(seen, "puzzle")));
}

std::string draw_for(std::string path, const Scene& scene) {
  if (path.empty()) return draw_for_terminal(scene, stdout_wants_colour());
  if (compression_of_name(path)) path.erase(path.rfind('.'));
  path = lower_cased(path);
  if (path.ends_with(".svg")) return draw_svg(scene);
  if (path.ends_with(".html") || path.ends_with(".htm")) return draw_page(scene, take_census(scene.puzzle));
  if (path.ends_with(".png") || path.ends_with(".jpg") || path.ends_with(".pdf")) {
    throw BadUsage("pictures are written as .svg, .html or text");
  }
  return draw_for_terminal(scene, false);
}

ExitStatus run_show(CommandLine& line) {
  std::string output_path;
  std::uint64_t number = 1;
  InputOptions inputs(line);
  line.number("--puzzle", "N", number, std::uint64_t{1}, UINT64_MAX,
              "Which puzzle, counted from 1 (default: 1)");
  line.text("-o,--output", "FILE", output_path, "Write FILE.svg, FILE.html, or text to any other name");
  ThreadOptions threading(line);
  line.parse();

  const StreamOptions stream = inputs.stream();
  keep_safe(stream.inputs, "-o", output_path);
  const Scene scene(find_puzzle(stream, threading.pool(), number), fmt::format("Puzzle {}", number));
  write_file(output_path, draw_for(output_path, scene));
  return kSuccess;
}

}  // namespace

constexpr Command kShowCommand = {"show", "Draw a puzzle's plates, its best stack and the path",
                                  "  platemaze show puzzle.txt\n"
                                  "  platemaze show set.txt --puzzle 17 -o path.html",
                                  run_show};

}  // namespace platemaze::internal
