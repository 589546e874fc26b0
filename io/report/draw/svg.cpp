#include "io/report/draw/scene.h"

#include <fmt/format.h>

#include "io/base/text/escaping.h"
#include "io/base/text/strings.h"

namespace platemaze::internal {
namespace {

struct Point {
  double x;
  double y;
};

// Where one plate's cells go on the page: flat, or slanted for the exploded view.
struct Plane {
  Point origin;
  double column_width;
  Point row_step;

  [[nodiscard]] Point at(double row, double column) const {
    return {origin.x + column * column_width + row * row_step.x, origin.y + row * row_step.y};
  }
  [[nodiscard]] Point centre(Cell cell) const { return at(cell.row + 0.5, cell.column + 0.5); }
};

constexpr double kMargin = 24;
constexpr double kCellSize = 30;
constexpr double kPlatePitch = 164;
constexpr double kPlatesTop = 146;
constexpr double kLayersTop = 372;
constexpr double kDirectionsTop = 584;
constexpr double kLineHeight = 18;
constexpr double kFlatWidth = 854;
constexpr double kFullWidth = 1260;
constexpr double kExplodedHeight = 730;

constexpr Plane flat_plane(int index, double top) {
  return {{kMargin + index * kPlatePitch, top}, kCellSize, {0, kCellSize}};
}
constexpr Plane slanted_plane(int layer) { return {{965, 590.0 - layer * 134}, 46, {-19, 21}}; }

constexpr std::string_view kStyle =
#include "embedded/picture.css.inc"
    ;

constexpr std::string_view class_for(int climb) { return climb > 0 ? "up" : climb < 0 ? "down" : "level"; }

class Drawing {
 public:
  explicit Drawing(const Scene& scene) : scene_(scene) {}

  std::string draw() {
    text({kMargin, 42}, "headline", scene_.headline);
    double y = 50;
    for (const std::string_view line : wrapped(scene_.explanation, 115))
      text({kMargin, y += kLineHeight}, "note", line);
    text({kMargin, kPlatesTop - 30}, "title", "The plates as given (white is open)");
    for (int plate = 0; plate < kSide; ++plate) {
      text({flat_plane(plate, 0).origin.x, kPlatesTop - 8}, "note", fmt::format("plate {}", plate));
      grid(flat_plane(plate, kPlatesTop), scene_.puzzle.plates[plate], 0, 0);
    }
    if (!scene_.has_stack()) return framed(kFlatWidth, kPlatesTop + kSide * kCellSize + kMargin);
    draw_layers();
    draw_exploded();
    return framed(kFullWidth, std::max(kExplodedHeight, draw_directions() + kMargin));
  }

 private:
  [[nodiscard]] std::string framed(double width, double height) const {
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" class="maze" role="img" viewBox="0 0 {0} {1}" width="{0}" height="{1}">)"
        "\n<title>{2}</title>\n<style>\n{3}</style>\n"
        R"(<rect width="{0}" height="{1}" fill="#f7f8fa"/>)"
        "\n{4}</svg>\n",
        width, height, as_markup(scene_.headline), kStyle, body_);
  }

  void text(Point at, std::string_view style, std::string_view words) {
    body_ +=
        fmt::format("<text x=\"{}\" y=\"{}\" class=\"{}\">{}</text>\n", at.x, at.y, style, as_markup(words));
  }

  void grid(const Plane& plane, Plate open, Plate reachable, Plate goals) {
    for (int row = 0; row < kSide; ++row) {
      for (int column = 0; column < kSide; ++column) {
        const Plate cell = cell_at(row, column);
        const Point corner = plane.at(row, column);
        body_ += fmt::format(R"(<path d="M{} {}h{}l{} {}h{}z" class="{}"/>)", corner.x, corner.y,
                             plane.column_width, plane.row_step.x, plane.row_step.y, -plane.column_width,
                             (goals & cell) != 0       ? "goal"
                             : (reachable & cell) != 0 ? "reachable"
                             : (open & cell) != 0      ? "open"
                                                       : "blocked");
      }
    }
    body_ += '\n';
  }

  void layer_grid(const Plane& plane, int layer) {
    grid(plane, scene_.layers[layer], scene_.reachable.layer(layer),
         layer == 0           ? kEntrance
         : layer == kTopLayer ? kExit
                              : 0);
  }

  void move_line(std::size_t step, Point from, Point to) {
    body_ += fmt::format("<line data-step=\"{}\" x1=\"{}\" y1=\"{}\" x2=\"{}\" y2=\"{}\" class=\"{}\"/>\n",
                         step + 1, from.x, from.y, to.x, to.y, class_for(scene_.climb_after(step)));
  }

  // A disc, or for a step that leaves the layer a badge that points the way.
  void marker(Point at, int climb, std::string_view label, std::string_view attributes) {
    const std::string shape =
        climb == 0
            ? R"(<circle r="9.5"/>)"
            : fmt::format(R"svg(<path d="M-10 7h20v-12l-10 -9l-10 9z" transform="scale(1 {})"/>)svg", climb);
    body_ += fmt::format(
        R"svg(<g{} class="{}" transform="translate({} {})">{}<text y="4" class="number">{}</text></g>)svg"
        "\n",
        attributes, class_for(climb), at.x, at.y, shape, label);
  }

  void moves_within(const Plane& plane, int layer) {
    const auto& path = scene_.path;
    for (std::size_t step = 0; step + 1 < path.size(); ++step) {
      if (path[step].layer == layer && scene_.climb_after(step) == 0) {
        move_line(step, plane.centre(path[step]), plane.centre(path[step + 1]));
      }
    }
  }

  void steps_on(const Plane& plane, int layer) {
    for (std::size_t step = 0; step < scene_.path.size(); ++step) {
      if (scene_.path[step].layer != layer) continue;
      marker(plane.centre(scene_.path[step]), scene_.climb_after(step), std::to_string(step),
             fmt::format(" data-step=\"{}\"", step));
    }
  }

  void draw_layers() {
    text({kMargin, kLayersTop - 30}, "title", scene_.stack_title());
    for (int layer = 0; layer < kSide; ++layer) {
      const Plane plane = flat_plane(layer, kLayersTop);
      const Face face = scene_.arrangement[layer];
      text({plane.origin.x, kLayersTop - 8}, "note",
           fmt::format("layer {}: plate {}, turn {}", layer, plate_of(face), turn_of(face)));
      layer_grid(plane, layer);
      moves_within(plane, layer);
      steps_on(plane, layer);
    }
    const double y = kLayersTop + kSide * kCellSize + 28;
    double x = kMargin + 10;
    for (const auto& [climb, meaning] :
         {std::pair{0, "step, counted from 0"}, {1, "then up a layer"}, {-1, "then down a layer"}}) {
      marker({x, y}, climb, "n", "");
      text({x + 16, y + 4}, "note", meaning);
      x += kPlatePitch + 12;
    }
    text({x - 10, y + 4}, "note", "yellow: entrance and exit; north is top");
    if (scene_.reachable)
      text({x - 10, y + 4 + kLineHeight}, "note", "blue: can be reached from the entrance");
  }

  // From the bottom up, so that each plate covers what is behind it.
  void draw_exploded() {
    const auto& path = scene_.path;
    for (int layer = 0; layer < kSide; ++layer) {
      const Plane plane = slanted_plane(layer);
      body_ += "<g class=\"slanted\">";
      layer_grid(plane, layer);
      body_ += "</g>\n";
      const Point edge = plane.at(3, kSide);
      text({edge.x + 22, edge.y}, "note", fmt::format("layer {}", layer));
      moves_within(plane, layer);
      for (std::size_t step = 0; step + 1 < path.size(); ++step) {
        if (scene_.climb_after(step) == 0 || std::min(path[step].layer, path[step + 1].layer) != layer)
          continue;
        move_line(step, plane.centre(path[step]), slanted_plane(layer + 1).centre(path[step]));
      }
      steps_on(plane, layer);
    }
  }

  // Returns where they end.
  double draw_directions() {
    const std::vector<std::string> directions = scene_.directions();
    const std::size_t first_column = directions.size() <= 7 ? directions.size() : (directions.size() + 1) / 2;
    std::array<double, 2> y = {kDirectionsTop, kDirectionsTop};
    for (std::size_t i = 0; i < directions.size(); ++i) {
      const int column = i < first_column ? 0 : 1;
      double x = kMargin + column * kFlatWidth / 2;
      for (const std::string_view line : wrapped(directions[i], 56)) {
        text({x, y[column] += kLineHeight}, "", line);
        x = 2 * kMargin + column * kFlatWidth / 2;
      }
    }
    return std::max(y[0], y[1]);
  }

  const Scene& scene_;
  std::string body_;
};

}  // namespace

std::string draw_svg(const Scene& scene) { return Drawing(scene).draw(); }

}  // namespace platemaze::internal
