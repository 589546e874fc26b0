#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "io/base/text/numbers.h"
#include "io/report/data/statistics.h"
#include "io/report/draw/plot.h"
#include "io/sets/survey/survey.h"

namespace platemaze::internal {
namespace {

// The share of the puzzles that have an answer.
PlotPoint share_at(double x, const Tally& tally, Answer answer) {
  const auto [low, high] = share_interval(tally[answer], tally.total());
  return {x, static_cast<double>(tally[answer]) / static_cast<double>(tally.total()), low, high};
}

std::string line_for(const Survey::Row& row, Answer answer, ResultFormat format, bool interrupted) {
  const PlotPoint share = share_at(0, row.tally, answer);
  const std::uint64_t count = row.tally[answer];
  const std::string density = row.density ? fmt::format("{}", *row.density) : "";
  if (format == ResultFormat::kCsv)
    return fmt::format("{},{},{},{:.10g},{:.10g},{:.10g}{}\n", density, answer, count, share.y, share.low,
                       share.high, interrupted ? ",true" : "");
  if (format == ResultFormat::kJsonl) {
    return fmt::format(
        R"({{"density":{},"answer":{},"count":{},"share":{:.10g},"low":{:.10g},"high":{:.10g}{}}})"
        "\n",
        row.density ? density : "null", answer, count, share.y, share.low, share.high,
        interrupted ? R"(,"interrupted":true)" : "");
  }
  return fmt::format("{:6} {:14} {:12.6g}  {:.6g} to {:.6g}\n", answer, count, share.y, share.low,
                     share.high);
}

void draw_histogram(Plot& plot, const Tally& tally) {
  for (const Answer answer : tally.answers())
    plot.bar(share_at(std::max(answer, kShortestPath - 2 * kDetour), tally, answer), 1.6,
             answer == kNoPath ? kGrey : colour_number(0));
}

// The answers from 12 up, and -1 a little apart from them.
PlotAxis answer_axis(Answer longest) {
  PlotAxis axis = {"answer",
                   kShortestPath - 3 * kDetour,
                   static_cast<double>(std::max(longest, 20) + kDetour),
                   {{kShortestPath - 2 * kDetour, "-1"}}};
  for (Answer answer = kShortestPath; answer<axis.high; answer += longest> 40 ? 4 * kDetour : kDetour)
    axis.ticks.push_back({static_cast<double>(answer), std::to_string(answer)});
  return axis;
}

// The line has a gap wherever the answer did not occur.
void draw_answer(Plot& plot, const Survey& survey, Answer answer) {
  const std::string_view colour =
      answer == kNoPath ? kGrey : colour_number((answer - kShortestPath) / kDetour);
  std::vector<PlotPoint> points;
  for (const auto& [density, tally] : survey.rows) {
    if (tally[answer] > 0) {
      points.push_back(share_at(*density, tally, answer));
    } else {
      plot.line(std::exchange(points, {}), colour);
    }
  }
  plot.line(points, colour);
  plot.legend(answer == kNoPath ? "no path (-1)" : fmt::format("{} moves", answer), colour);
}

}  // namespace

std::string to_text(const Survey& survey, ResultFormat format) {
  std::string text;
  if (format == ResultFormat::kCsv)
    text = fmt::format("density,answer,count,share,low,high{}\n", survey.interrupted ? ",interrupted" : "");
  for (const Survey::Row& row : survey.rows) {
    if (format == ResultFormat::kPlain) {
      text += fmt::format("{}{}{}\nanswer          count        share  95% interval\n",
                          text.empty() ? "" : "\n", counted(row.tally.total(), "puzzle"),
                          row.density ? fmt::format(" of density {}", *row.density) : "");
    }
    for (const Answer answer : row.tally.answers()) text += line_for(row, answer, format, survey.interrupted);
  }
  if (format == ResultFormat::kPlain && survey.interrupted)
    text += "\ninterrupted: this has only the puzzles that were finished\n";
  return text;
}

// The scale is logarithmic, and reaches below the interval for a single puzzle.
std::string to_svg(const Survey& survey) {
  std::set<Answer> answers;
  for (const Survey::Row& row : survey.rows) {
    for (const Answer answer : row.tally.answers()) answers.insert(answer);
  }
  const Survey::Row& first = survey.rows.front();
  const Survey::Row& last = survey.rows.back();
  const bool is_histogram = !(first.density < last.density);
  const std::string where = !first.density ? ""
                            : is_histogram ? fmt::format(" of density {}", *first.density)
                                           : " at each density";
  Plot plot("How often each answer occurs",
            fmt::format("{}{}, with 95% intervals{}", counted(first.tally.total(), "puzzle"), where,
                        survey.interrupted ? "; interrupted" : ""),
            is_histogram ? answer_axis(answers.empty() ? kNoPath : *answers.rbegin())
                         : PlotAxis::linear("density", *first.density, *last.density),
            PlotAxis::logarithmic("share of the puzzles",
                                  0.15 / std::max(1.0, static_cast<double>(first.tally.total())), 1));
  if (is_histogram) {
    draw_histogram(plot, first.tally);
  } else {
    for (const Answer answer : answers) draw_answer(plot, survey, answer);
  }
  return plot.svg();
}

}  // namespace platemaze::internal
