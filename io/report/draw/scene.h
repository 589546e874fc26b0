#pragma once

#include <array>
#include <string>
#include <vector>

#include "engine/core/cube.h"
#include "engine/core/solution.h"

namespace platemaze::internal {

// Everything that a picture of a puzzle shows, whatever it is drawn with.
class Scene {
 public:
  Scene(const Puzzle& shown, const std::string& name);

  Puzzle puzzle;
  Answer answer;
  std::string headline;
  std::string explanation;

  // The best stack, or for -1 the one that gets furthest. With too few open corners there is none.
  Arrangement arrangement{};
  std::array<Plate, kSide> layers{};
  std::vector<Cell> path;
  Cube reachable;  // from the entrance; only for -1

  [[nodiscard]] bool has_stack() const { return !path.empty(); }
  [[nodiscard]] std::string stack_title() const;

  // 1 if the move after this step goes up a layer, -1 if down, else 0.
  [[nodiscard]] int climb_after(std::size_t step) const;

  // The path in words, a line for each stay on a layer.
  [[nodiscard]] std::vector<std::string> directions() const;
};

// "north", "up" and so on.
std::string_view direction_between(Cell from, Cell to);

// The picture is ASCII, within 80 columns. Colour adds nothing that the characters do not say.
std::string draw_for_terminal(const Scene& scene, bool colour);

// A stand-alone picture, which can also be inlined in a page any number of times. Whatever belongs to
// step N of the path has the attribute data-step="N".
std::string draw_svg(const Scene& scene);

// A self-contained HTML document, which is forbidden to load anything. The body is markup.
std::string html_document(std::string_view title, std::string_view body);

// The picture, controls to step along the path, and the census as a chart.
std::string draw_page(const Scene& scene, const Census& census);

}  // namespace platemaze::internal
