#include "io/measure/figures.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "io/base/text/escaping.h"
#include "io/base/text/numbers.h"
#include "io/report/draw/plot.h"

namespace platemaze::internal {
namespace {

// It has a tick at each value, but no number on one that would touch that of a higher one.
PlotAxis axis_through(std::string title, const std::set<double>& values, Interval span) {
  const double margin = std::pow(span.high / span.low, 0.05);
  PlotAxis axis = {std::move(title), span.low / margin, span.high * margin, {}, true};
  double numbered = 2;
  for (const double value : std::vector(values.rbegin(), values.rend())) {
    const bool has_room = numbered - axis.share_of(value) > 0.065;
    if (has_room) numbered = axis.share_of(value);
    axis.ticks.push_back({value, has_room ? fmt::format("{:g}", value) : ""});
  }
  return axis;
}

std::vector<PlotPoint> points_of(const ScaleSeries& series, Estimate ScaleRow::*field) {
  std::vector<PlotPoint> points;
  for (const ScaleRow& row : series.rows) {
    const auto& [value, interval] = row.*field;
    points.push_back({static_cast<double>(row.threads), value, interval.low, interval.high});
  }
  return points;
}

std::vector<const ScaleRow*> rows_with_losses(const ScaleSeries& series) {
  std::vector<const ScaleRow*> rows;
  for (const ScaleRow& row : series.rows) {
    if (row.has_losses()) rows.push_back(&row);
  }
  return rows;
}

// A figure may be shown without the warnings.
std::string subtitle_with_doubts(const ScalingView& view) {
  std::string_view note = "95% intervals";
  for (const ShownSeries& each : view.curves) {
    for (const ScaleRow& row : each.series->rows) {
      if (!row.warnings.empty() && !row.oversubscribed) note = "see the report's warnings";
    }
  }
  return fmt::format("{}{}{}", view.subtitle, view.subtitle.empty() ? "" : "; ", note);
}

Plot empty_speedup_plot(const ScalingView& view, bool has_ceilings) {
  std::set<double> counts = {1};
  Interval speedups = {1, 2};
  for (const ShownSeries& each : view.curves) {
    for (const ScaleSeries* series : {each.series, each.earlier}) {
      if (series == nullptr) continue;
      for (const PlotPoint& point : points_of(*series, &ScaleRow::speedup)) {
        counts.insert(point.x);
        // One wild interval must not squash the curves.
        speedups = {std::min(speedups.low, std::clamp(point.low, point.y / 2, point.y)),
                    std::max({speedups.high, point.x, std::clamp(point.high, point.y, 2 * point.y)})};
      }
    }
  }
  const double most = std::max(*counts.rbegin(), 2.0);
  std::set<double> levels = counts;
  for (int power = -1; std::exp2(power) >= speedups.low; --power) levels.insert(std::exp2(power));
  if (most == 2) levels.insert({1.25, 1.5, 1.75, 2});
  Plot plot(view.is_weak ? "Speed-up over one thread, with the work growing too" : "Speed-up over one thread",
            subtitle_with_doubts(view) + (has_ceilings ? "; dotted: ceiling" : ""),
            axis_through("threads", counts, {1, most}), axis_through("speed-up", levels, speedups));
  // The band starts between two counts, so that no point is on its edge.
  if (const double cores = view.cores.value_or(most); cores < *counts.rbegin())
    plot.shade_from(std::sqrt(cores * std::min(*counts.upper_bound(cores), 2 * cores)),
                    "shaded: more threads than cores");
  plot.guide(std::vector<PlotPoint>{{1, 1}, {most, most}}, kGrey, Stroke::kDashed, "ideal");
  return plot;
}

}  // namespace

std::string figure_name(std::string_view name) { return printable(name, 60); }

// One scale for all the groups would shrink a quick group's bars to nothing, whatever their ratio.
Figure times_figure(std::span<const TimeBar> bars, const std::string& subtitle) {
  std::map<std::string, double> longest;
  for (const TimeBar& bar : bars) {
    const auto [value, interval] = bar.seconds.value_or(Estimate{1e-12});
    longest[bar.group] = std::max(longest[bar.group], std::clamp(interval.high, value, 1.5 * value));
  }
  BarChart chart = {
      "Time per puzzle (shorter is faster)", subtitle, {"each workload has its own scale, from zero"}};
  for (const auto& [group, name, colour, seconds, note] : bars) {
    BarChart::Row& row = chart.rows.emplace_back(BarChart::Row{group, name, {}, note});
    if (!seconds) continue;
    const double unit = longest[group];
    row.segments = {{seconds->value / unit, colour_number(colour)}};
    row.interval = {seconds->interval.low / unit, seconds->interval.high / unit};
    row.label = typeset(duration_text(seconds->value)) + (note.empty() ? "" : ", " + note);
  }
  if (longest.size() == 1) {
    const double unit = longest.begin()->second;
    chart.axis.title.clear();
    for (const auto& [value, label] : PlotAxis::linear("", 0, unit, unit / 6).ticks)
      chart.axis.ticks.push_back({value / unit, value == 0 ? "0" : typeset(duration_text(value))});
  }
  return {"times", chart.svg(), "Each bar is the median of the rounds, and any whisker is its interval."};
}

Figure speedup_figure(const ScalingView& view) {
  // More would hide the curves, and the tables have them all.
  constexpr std::size_t kMostCeilings = 5;
  const auto has_ceiling = [&](const ShownSeries& each) {
    return view.curves.size() <= kMostCeilings && each.series->rows.back().ceiling.value > 0;
  };
  const bool has_ceilings = std::ranges::any_of(view.curves, has_ceiling);
  Plot plot = empty_speedup_plot(view, has_ceilings);
  for (std::size_t i = 0; const ShownSeries& each : view.curves) {
    const std::string name = figure_name(each.name);
    if (has_ceiling(each))
      plot.guide(points_of(*each.series, &ScaleRow::ceiling), colour_number(i), Stroke::kDotted);
    if (each.earlier != nullptr)
      plot.guide(points_of(*each.earlier, &ScaleRow::speedup), colour_number(i), Stroke::kDashed,
                 name + ", its baseline");
    plot.curve(points_of(*each.series, &ScaleRow::speedup), i++, name,
               fmt::format("{}", fmt::join(each.notes, "; ")));
  }
  const std::string ceiling =
      " The ceiling is the speed-up of independent one-thread runs side by side: the most that this machine "
      "allows.";
  return {"speed-up", plot.svg(), "Both axes are logarithmic." + (has_ceilings ? ceiling : "")};
}

std::optional<Figure> lost_time_figure(const ScalingView& view) {
  constexpr BarChart::Key kSerial = {"idle in serial stages", "#11151c"};
  constexpr BarChart::Key kIdle = {"idle", "#66758a"};
  constexpr BarChart::Key kExtra = {"extra work", "#f2b632"};
  constexpr BarChart::Key kUseful = {"useful", kPaleGrey};
  BarChart chart = {"Where the cores' time was lost",
                    view.subtitle,
                    PlotAxis::linear("share of the time of all the threads, in %", 0, 100, 20),
                    {},
                    {kIdle, kExtra, kUseful}};
  std::size_t bars = 0;
  for (const ShownSeries& each : view.curves) bars += rows_with_losses(*each.series).size();
  // A slide has room for about so many. Past that, each curve has only its highest thread count.
  const bool has_all = bars <= 16;
  for (const ShownSeries& each : view.curves) {
    const std::vector<const ScaleRow*> rows = rows_with_losses(*each.series);
    for (const ScaleRow* row : rows) {
      if (!has_all && row != rows.back()) continue;
      const auto [serial, idle, extra] = *row->lost;
      const std::string threads = counted(row->threads, "thread");
      const std::string name = figure_name(each.name) + each.notes_in_brackets();
      const bool is_grouped = has_all && bars > view.curves.size();
      chart.rows.push_back({is_grouped ? name : "",
                            is_grouped ? threads : name + ", " + threads,
                            {{100 * serial.value_or(0), kSerial.colour},
                             {100 * (idle - serial.value_or(0)), kIdle.colour},
                             {100 * extra, kExtra.colour},
                             {100, kUseful.colour}},
                            fmt::format("{} idle, {} extra work", loss_text(idle), loss_text(extra))});
      if (serial) chart.keys = {kSerial, {"otherwise idle", kIdle.colour}, kExtra, kUseful};
    }
  }
  if (chart.rows.empty()) return std::nullopt;
  return Figure{
      "lost-time", chart.svg(),
      "A core is idle during a serial part, after an uneven share of the work, or in any wait. Extra work is "
      "CPU time beyond what one thread needs. It comes from repeated work, from spinning, or from cores that "
      "slow each other down. The measurements cannot tell these causes apart."};
}

}  // namespace platemaze::internal
