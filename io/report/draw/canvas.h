#pragma once

#include <string>
#include <string_view>

namespace platemaze::internal {

enum class Stroke { kSolid, kDashed, kDotted };

constexpr std::string_view kInk = "#1c2430";
constexpr std::string_view kGrey = "#6b788a";
constexpr std::string_view kPaleGrey = "#dde1e7";
// Colours that are easy to tell apart, which repeat after twelve.
std::string_view colour_number(std::size_t number);

// What a chart is drawn on: a stand-alone SVG picture that grows to fit its text. All text is escaped.
class Canvas {
 public:
  enum Anchor { kStart, kMiddle, kEnd };

  Canvas(std::string_view title, std::string_view subtitle);

  // It errs on the wide side, as the font is the viewer's.
  static double width_of(std::string_view words) { return 8.6 * static_cast<double>(words.size()); }

  void text(double x, double y, std::string_view words, Anchor anchor = kStart,
            std::string_view colour = kInk);
  void bold_text(double x, double y, std::string_view words);
  // It reads upward, and is centred.
  void turned_text(double x, double y, std::string_view words);
  // The path is in SVG's notation.
  void stroke(std::string_view path, std::string_view colour, double width, Stroke stroke = Stroke::kSolid);
  void rectangle(double left, double top, double right, double bottom, std::string_view colour,
                 double opacity = 1);
  void dot(double x, double y, std::string_view colour, bool is_hollow);
  // A symbol in the colour of that number. The first twelve differ in shape or filling.
  void marker(double x, double y, std::size_t number);

  [[nodiscard]] std::string svg() const;

 private:
  static constexpr double kFontSize = 15;

  void add_text(double x, double y, std::string_view words, Anchor anchor, std::string_view style,
                double size = kFontSize);

  std::string body_;
  double width_ = 820;
  double height_ = 0;
};

}  // namespace platemaze::internal
