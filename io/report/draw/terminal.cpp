#include "io/report/draw/scene.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/core/function_ref.h"
#include "io/base/text/strings.h"

namespace platemaze::internal {
namespace {

class Painter {
 public:
  Painter(const Scene& scene, bool colour) : scene_(scene), colour_(colour) {}

  std::string draw() {
    text_ = paint("1", scene_.headline) + '\n' + paragraph(scene_.explanation) + "\nThe plates as given\n";
    add_labels([](int plate) { return fmt::format("plate {}", plate); });
    add_grids([&](Cell cell) { return ground(scene_.puzzle.plates, cell); });
    if (!scene_.has_stack()) return text_ + "\n## blocked   . open\n";

    text_ += '\n' + scene_.stack_title() + '\n';
    add_labels([](int layer) { return fmt::format("layer {}", layer); });
    add_labels([&](int layer) {
      return fmt::format("plate {} turn {}", plate_of(scene_.arrangement[layer]),
                         turn_of(scene_.arrangement[layer]));
    });
    add_grids([&](Cell cell) {
      const auto step = std::ranges::find(scene_.path, cell);
      if (step != scene_.path.end()) return numbered(step - scene_.path.begin());
      return scene_.reachable & Cube::only(cell.index()) ? paint("36", " o ") : ground(scene_.layers, cell);
    });
    text_ += "\n## blocked   . open   7 step   ^ then up a layer   v then down   (north is top)\n";
    text_ += scene_.reachable ? " o can also be reached from the entrance\n\n" : "\n";
    for (const std::string& line : scene_.directions()) text_ += paragraph(line, "  ");
    return text_;
  }

 private:
  [[nodiscard]] std::string paint(std::string_view style, const std::string& text) const {
    return colour_ ? fmt::format("\x1b[{}m{}\x1b[0m", style, text) : text;
  }

  [[nodiscard]] std::string ground(const std::array<Plate, kSide>& plates, Cell cell) const {
    return (plates[cell.layer] & cell_at(cell.row, cell.column)) != 0 ? " . " : paint("2", "## ");
  }

  // A cell is three columns wide, so steps past 99 would show only their last two digits.
  [[nodiscard]] std::string numbered(std::size_t step) const {
    const int climb = scene_.climb_after(step);
    return paint(climb > 0   ? "1;32"
                 : climb < 0 ? "1;31"
                             : "1;36",
                 fmt::format("{:2}{}", step % 100, "v ^"[climb + 1]));
  }

  void add_row(FunctionRef<std::string(int)> part) {
    for (int i = 0; i < kSide; ++i) text_ += part(i) + (i + 1 < kSide ? "|" : "");
    text_.erase(text_.find_last_not_of(' ') + 1);
    text_ += '\n';
  }

  void add_labels(FunctionRef<std::string(int)> label) {
    add_row([&](int i) { return fmt::format("{:15}", label(i)); });
  }

  void add_grids(FunctionRef<std::string(Cell)> draw_cell) {
    for (int row = 0; row < kSide; ++row) {
      add_row([&](int layer) {
        std::string cells;
        for (int column = 0; column < kSide; ++column) cells += draw_cell({layer, row, column});
        return cells;
      });
    }
  }

  const Scene& scene_;
  bool colour_;
  std::string text_;
};

}  // namespace

std::string draw_for_terminal(const Scene& scene, bool colour) { return Painter(scene, colour).draw(); }

}  // namespace platemaze::internal
