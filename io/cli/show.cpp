#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "engine/search/census.h"
#include "io/base/os/terminal/terminal.h"
#include "io/cli/commands.h"
#include "io/cli/shared_options.h"
#include "io/puzzles/stream/output.h"
#include "io/puzzles/stream/overwriting.h"
#include "io/report/draw/scene.h"

namespace platemaze::internal {
namespace {

Puzzle find_puzzle(StreamOptions options, ThreadPool& pool, std::uint64_t number) {
  std::optional<Puzzle> found;
  options.numbers = {number, number};
  // A pipe or a terminal may never end.
  options.checks_alignment =
      std::ranges::all_of(options.inputs, [](const Input& input) { return input.stamp.has_value(); });
  const std::uint64_t seen = stream_puzzles(options, pool, {.deliver = [&](StreamedBatch& batch) {
                                              if (batch.size > 0) found = batch.puzzles[0];
                                            }});
  if (found) return *found;
  throw BadInput(fmt::format("there is no puzzle {}: the input has {}", number, counted(seen, "puzzle")));
}

std::string draw_as(std::string_view format, const Scene& scene, bool colour) {
  if (format == "svg") return draw_svg(scene);
  if (format == "html") return draw_page(scene, take_census(scene.puzzle));
  return draw_for_terminal(scene, colour);
}

struct ShowCommand {
  std::string output_path;
  std::uint64_t number = 1;
  InputOptions inputs;
  ThreadOptions threading;

  explicit ShowCommand(CommandLine& line);
  ExitStatus run(const CommandLine& line);
};

ShowCommand::ShowCommand(CommandLine& line) : inputs(line), threading(line) {
  line.puzzles.number("--puzzle", "N", number, std::uint64_t{1}, UINT64_MAX,
                      "Draw this puzzle, counted from 1 (default: 1)");
  line.output.file("-o,--output", output_path,
                   "Write a picture (.svg), a web page that steps along the path (.html), or text");
}

ExitStatus ShowCommand::run(const CommandLine& /*line*/) {
  const std::string_view format =
      format_for_output("-o", output_path, std::to_array<std::string_view>({"svg", "html"}));
  const StreamOptions stream = inputs.stream();
  refuse_to_replace_inputs("-o", output_path, stream.inputs);
  refuse_to_replace_set("-o", output_path);
  const Scene scene(find_puzzle(stream, threading.pool(), number), fmt::format("Puzzle {}", number));
  write_file(output_path, draw_as(format, scene, output_path.empty() && stdout_wants_colour()));
  return kSuccess;
}

}  // namespace

constexpr Command kShowCommand = {"show", "Draw a puzzle and its shortest path",
                                  "Draws a puzzle's plates, its best arrangement and the path. If there is "
                                  "no path, it says why, and draws the arrangement that comes nearest.",
                                  "  platemaze show puzzle.txt\n"
                                  "  platemaze show set.txt --puzzle 17 -o path.html",
                                  defined_by<ShowCommand>};

}  // namespace platemaze::internal
