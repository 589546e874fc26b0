#include "io/report/draw/canvas.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "io/base/text/escaping.h"

namespace platemaze::internal {

std::string_view colour_number(std::size_t number) {
  constexpr std::array<std::string_view, 12> kColours = {"#0b62b4", "#c8460a", "#00795a", "#8a3fb5",
                                                         "#a37b00", "#d1307e", "#1295b5", "#6b4423",
                                                         "#5a9216", "#30336b", "#9c1c2b", "#3f5c5c"};
  return kColours[number % kColours.size()];
}

Canvas::Canvas(std::string_view title, std::string_view subtitle) {
  add_text(20, 26, title, kStart, fmt::format(R"(fill="{}" font-weight="600")", kInk), 20);
  add_text(20, 47, subtitle, kStart, fmt::format(R"(fill="{}")", kGrey), 13);
}

void Canvas::add_text(double x, double y, std::string_view words, Anchor anchor, std::string_view style,
                      double size) {
  constexpr std::array kAnchors = {"start", "middle", "end"};
  width_ = std::max(width_, std::ceil(x + width_of(words) * size / kFontSize * (kEnd - anchor) / 2 + 12));
  height_ = std::max(height_, std::ceil(y + 14));
  body_ += fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" text-anchor=\"{}\" font-size=\"{}\" {}>{}</text>\n",
                       x, y, kAnchors[anchor], size, style, as_markup(words));
}

void Canvas::text(double x, double y, std::string_view words, Anchor anchor, std::string_view colour) {
  add_text(x, y, words, anchor, fmt::format(R"(fill="{}")", colour));
}

void Canvas::bold_text(double x, double y, std::string_view words) {
  add_text(x, y, words, kStart, fmt::format(R"(fill="{}" font-weight="600")", kInk));
}

void Canvas::turned_text(double x, double y, std::string_view words) {
  add_text(x, y, words, kMiddle, fmt::format(R"svg(fill="{}" transform="rotate(-90 {} {})")svg", kInk, x, y));
}

void Canvas::stroke(std::string_view path, std::string_view colour, double width, Stroke stroke) {
  constexpr std::array kDashes = {"none", "7 4", "2 3"};
  body_ += fmt::format(
      "<path d=\"{}\" fill=\"none\" stroke=\"{}\" stroke-width=\"{}\" stroke-dasharray=\"{}\"/>\n", path,
      colour, width, kDashes[static_cast<int>(stroke)]);
}

void Canvas::rectangle(double left, double top, double right, double bottom, std::string_view colour,
                       double opacity) {
  body_ += fmt::format(
      "<rect x=\"{:.1f}\" y=\"{:.1f}\" width=\"{:.1f}\" height=\"{:.1f}\" fill=\"{}\" opacity=\"{}\"/>\n",
      left, top, right - left, bottom - top, colour, opacity);
}

void Canvas::dot(double x, double y, std::string_view colour, bool is_hollow) {
  body_ += fmt::format("<circle cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"2.5\" fill=\"{}\" stroke=\"{}\"/>\n", x, y,
                       is_hollow ? "#fff" : colour, colour);
}

void Canvas::marker(double x, double y, std::size_t number) {
  // These are a circle, a square, a triangle, a diamond, a triangle on its point and a cross.
  constexpr std::array kShapes = {"m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
                                  "m-3.5-3.5h7v7h-7z",
                                  "m0-5l4.5 8h-9z",
                                  "m0-5l5 5l-5 5l-5-5z",
                                  "m0 5l4.5-8h-9z",
                                  "m-1.5-4.5h3v3h3v3h-3v3h-3v-3h-3v-3h3z"};
  const bool is_hollow = number / kShapes.size() % 2 == 1;
  body_ += fmt::format(
      "<path class=\"marker\" d=\"M{:.1f} {:.1f}{}\" fill=\"{}\" stroke=\"{}\" stroke-width=\"1.3\"/>\n", x,
      y, kShapes[number % kShapes.size()], is_hollow ? "#fff" : colour_number(number), colour_number(number));
}

std::string Canvas::svg() const {
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {1}" width="{0}" height="{1}" font-family="system-ui,sans-serif">)"
      "\n{2}{3}</svg>\n",
      width_, height_, "<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n", body_);
}

}  // namespace platemaze::internal
