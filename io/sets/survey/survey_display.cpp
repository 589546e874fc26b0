#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>

#include "io/base/text/numbers.h"
#include "io/report/draw/plot.h"
#include "io/sets/survey/survey.h"

namespace platemaze::internal {
namespace {

// "1 in 25 million", to two digits.
std::string one_in(double share) {
  constexpr std::array kNames = {"million",     "billion",     "trillion",
                                 "quadrillion", "quintillion", "sextillion"};
  const double puzzles = parse_number<double>(fmt::format("{:.2g}", 1 / share)).value_or(HUGE_VAL);
  if (puzzles < 1.5) return "most";
  if (puzzles >= 1e3 && puzzles < 1e6)
    return fmt::format("1 in {},{:03}", static_cast<int>(puzzles) / 1000, static_cast<int>(puzzles) % 1000);
  for (double unit = 1e6; const char* name : kNames) {
    if (puzzles >= 0.999 * unit && puzzles < 999 * unit)
      return fmt::format("1 in {:g} {}", puzzles / unit, name);
    unit *= 1000;
  }
  return fmt::format("1 in {:g}", puzzles);
}

std::string line_for(std::optional<double> density, const Share& share, ResultFormat format,
                     bool interrupted) {
  const auto or_else = [](const auto& number, const char* none) {
    return number ? fmt::format("{}", *number) : none;
  };
  const int digits = !share.count ? 3 : format == ResultFormat::kPlain ? 6 : 10;
  const auto rounded = [&](double number) { return fmt::format("{:.{}g}", number, digits); };
  const std::string middle = rounded(share.share);
  const std::string low = rounded(share.interval.low);
  const std::string high = rounded(share.interval.high);
  if (format == ResultFormat::kCsv)
    return fmt::format("{},{},{},{},{},{}{}\n", or_else(density, ""), share.answer, or_else(share.count, ""),
                       middle, low, high, interrupted ? ",true" : "");
  if (format == ResultFormat::kJsonl) {
    return fmt::format(R"({{"density":{},"answer":{},"count":{},"share":{},"low":{},"high":{}{}}})"
                       "\n",
                       or_else(density, "null"), share.answer, or_else(share.count, "null"), middle, low,
                       high, interrupted ? R"(,"interrupted":true)" : "");
  }
  return fmt::format("{:6} {:>14} {:>12}  {:26}  {}\n", share.answer, or_else(share.count, "estimated"),
                     middle, low + " to " + high, one_in(share.share));
}

// The answers from 12 up, and -1 a little apart from them.
PlotAxis answer_axis(Answer longest) {
  PlotAxis axis = {"answer",
                   kShortestPath - 3 * kDetour,
                   static_cast<double>(std::max(longest, 20) + kDetour),
                   {{kShortestPath - 2 * kDetour, "-1"}}};
  for (Answer answer = kShortestPath; answer < axis.high; answer += (longest > 40 ? 4 : 1) * kDetour)
    axis.ticks.push_back({static_cast<double>(answer), std::to_string(answer)});
  return axis;
}

// An answer's point in each row, if it has one there.
using Points = std::vector<std::optional<PlotPoint>>;

// The line has a gap wherever the answer has no share.
void draw_answer(Plot& plot, Answer answer, const Points& points) {
  const std::string_view colour =
      answer == kNoPath ? kGrey : colour_number((answer - kShortestPath) / kDetour);
  std::vector<PlotPoint> joined;
  for (const auto& point : points) {
    if (point) {
      joined.push_back(*point);
    } else {
      plot.line(std::exchange(joined, {}), colour);
    }
  }
  plot.line(joined, colour);
  plot.legend(answer == kNoPath ? "no path (-1)" : fmt::format("{} moves", answer), colour);
}

}  // namespace

std::string to_text(const Survey& survey, ResultFormat format) {
  std::string text;
  if (format == ResultFormat::kCsv)
    text = fmt::format("density,answer,count,share,low,high{}\n", survey.interrupted ? ",interrupted" : "");
  for (const Survey::Row& row : survey.rows) {
    if (format == ResultFormat::kPlain) {
      text += fmt::format("{}{}{}\nanswer          count        share  95% interval                about\n",
                          text.empty() ? "" : "\n", counted(row.tally.total(), "puzzle"),
                          row.density ? fmt::format(" of density {}", *row.density) : "");
    }
    for (const Share& share : row.shares()) text += line_for(row.density, share, format, survey.interrupted);
  }
  if (format == ResultFormat::kPlain && survey.interrupted)
    text += fmt::format("\ninterrupted: only the finished puzzles are counted{}\n",
                        survey.up_to ? ", and there are no estimates" : "");
  return text;
}

std::string missing_estimates(const Survey& survey) {
  std::size_t missing = 0;
  Answer first = kLongestPath;
  for (const Survey::Row& row : survey.rows) {
    const std::vector<Share> shares = row.shares();
    for (const auto& [answer, totals] : row.runs) {
      if (std::ranges::count(shares, answer, &Share::answer) > 0) continue;
      ++missing;
      first = std::min(first, answer);
    }
  }
  if (missing == 0 || survey.shard.count > 1) return "";
  return fmt::format("left out {} as too uncertain, from the answer {} on; raise --effort",
                     counted(missing, "estimate"), first);
}

// The scale is logarithmic, and reaches below the interval for a single puzzle, and below every estimate.
std::string to_svg(const Survey& survey) {
  constexpr double kLeastDrawn = 1e-300;
  const Survey::Row& first = survey.rows.front();
  const Survey::Row& last = survey.rows.back();
  const bool is_histogram = !(first.density < last.density);
  std::map<Answer, Points> answers;
  double rarest = 0.15 / std::max(1.0, static_cast<double>(first.tally.total()));
  bool has_estimates = false;
  for (std::size_t row = 0; row < survey.rows.size(); ++row) {
    for (const Share& share : survey.rows[row].shares()) {
      const double x =
          is_histogram ? std::max(share.answer, kShortestPath - 2 * kDetour) : *survey.rows[row].density;
      Points& points = answers.try_emplace(share.answer, survey.rows.size()).first->second;
      points[row] = PlotPoint{x, share.share, share.interval.low, share.interval.high, !share.count};
      if (share.count) continue;
      rarest = std::min(rarest, std::max(share.interval.low, kLeastDrawn));
      has_estimates = true;
    }
  }
  const std::string where = !first.density ? ""
                            : is_histogram ? fmt::format(" of density {}", *first.density)
                                           : " at each density";
  Plot plot("How often each answer occurs",
            fmt::format("{}{}, with 95% intervals{}", counted(first.tally.total(), "puzzle"), where,
                        survey.interrupted ? "; interrupted" : ""),
            is_histogram ? answer_axis(answers.empty() ? kNoPath : answers.rbegin()->first)
                         : PlotAxis::linear("density", *first.density, *last.density),
            PlotAxis::logarithmic("share of the puzzles", rarest, 1));
  for (const auto& [answer, points] : answers) {
    if (!is_histogram) {
      draw_answer(plot, answer, points);
    } else if (points[0]) {
      plot.bar(*points[0], 1.6, answer == kNoPath ? kGrey : colour_number(0));
    }
  }
  if (has_estimates) {
    plot.note("filled: counted");
    plot.note("hollow: estimated");
  }
  return plot.svg();
}

}  // namespace platemaze::internal
