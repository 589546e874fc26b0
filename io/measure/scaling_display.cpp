#include <fmt/format.h>

#include <algorithm>

#include "io/base/text/escaping.h"
#include "io/base/text/numbers.h"
#include "io/measure/scaling.h"
#include "io/report/draw/plot.h"

namespace platemaze::internal {
namespace {

double seconds_a_puzzle(const ScaleRow& row) { return row.median_seconds / static_cast<double>(row.puzzles); }

std::string table_row(const ScaleSeries& series, const ScaleRow& row, const ScaleSeries* earlier) {
  std::string line = fmt::format("{:7} {:9.4f} {:6.1f}% {:9.2f} {:10.0f}%", row.threads, row.median_seconds,
                                 100 * row.spread, row.speedup.value, 100 * row.efficiency());
  if (series.serial_share) line += fmt::format(" {:6.1f}%  {}", 100 * *series.serial_share, *row.checksum);
  line += fmt::format("  {:>12} {:8.2f} {:10.0f}%",
                      row.runs.size() == 1 ? "-"
                                           : fmt::format("{:.2f} to {:.2f}", row.speedup.interval.low,
                                                         row.speedup.interval.high),
                      row.ceiling.value, 100 * row.of_ceiling.value);
  if (row.bfs_steps) line += fmt::format(" {:10.0f}", *row.bfs_steps);
  if (earlier != nullptr) {
    const auto then = std::ranges::find(earlier->rows, row.threads, &ScaleRow::threads);
    line += then == earlier->rows.end() ? fmt::format(" {:>14} {:>20}", "-", "-")
                                        : fmt::format(" {:14.2f} {:20.2f}", then->speedup.value,
                                                      seconds_a_puzzle(row) / seconds_a_puzzle(*then));
  }
  return line + (row.oversubscribed ? "  oversubscribed\n" : "\n");
}

std::vector<PlotPoint> points_of(const ScaleSeries& series, Estimate ScaleRow::*field, double shift) {
  std::vector<PlotPoint> points;
  for (const ScaleRow& row : series.rows) {
    const Estimate& estimate = row.*field;
    points.push_back({row.threads + (row.threads > 1 ? shift : 0), estimate.value, estimate.interval.low,
                      estimate.interval.high});
  }
  return points;
}

}  // namespace

std::string to_table(const ScaleSeries& series, const ScaleSeries* earlier) {
  const ScaleRow& first = series.rows.front();
  std::string table = fmt::format(
      "\n{}: {} of {}{}\nthreads   seconds  spread  speed-up  efficiency{}      interval  ceiling  of "
      "ceiling{}{}\n",
      series.job, counted(first.puzzles, "puzzle"), series.workload,
      series.rows.back().size > 1 ? " for each thread" : "",
      series.serial_share ? "  serial  checksum        " : "", first.bfs_steps ? "  BFS steps" : "",
      earlier != nullptr ? "  speed-up then  time, now over then" : "");
  for (const ScaleRow& row : series.rows) table += table_row(series, row, earlier);
  for (const ScaleRow& row : series.rows) {
    if (row.threads == 1 || !row.lost || row.oversubscribed) continue;
    table += fmt::format(
        "time lost on {} threads: {:.1f}% to serial stages, {:.1f}% to waiting, {:.1f}% to extra work\n",
        row.threads, 100 * row.lost->serial, 100 * row.lost->waiting, 100 * row.lost->extra);
  }
  for (const ScaleRow& row : series.rows) {
    if (row.warning) table += fmt::format("warning, {}: {}\n", counted(row.threads, "thread"), *row.warning);
  }
  return table;
}

std::string speedup_plot(std::span<const PlottedSeries> all, std::string_view subtitle,
                         std::optional<int> cores, bool is_weak) {
  constexpr double kWidestSpread = 0.4;
  double most = 2;
  double highest = 2;
  bool has_warnings = false;
  for (const PlottedSeries& each : all) {
    for (const ScaleSeries* series : {each.series, each.earlier}) {
      if (series == nullptr) continue;
      for (const ScaleRow& row : series->rows) {
        most = std::max<double>(most, row.threads);
        highest = std::max(highest, series == each.series ? row.speedup.interval.high : row.speedup.value);
        has_warnings = has_warnings || (series == each.series && row.warning && !row.oversubscribed);
      }
    }
  }
  const double margin = (most - 1) / 12;
  Plot plot(
      is_weak ? "Speed-up over one thread, with work in step with the threads" : "Speed-up over one thread",
      fmt::format("{}{}{}", subtitle, subtitle.empty() ? "" : "; ",
                  has_warnings ? "doubtful: see the table's warnings" : "bars are 95% intervals"),
      PlotAxis::linear("threads", 1 - margin, most + margin, 1),
      PlotAxis::linear("speed-up", 0, 1.05 * std::max(most, highest)));
  if (cores && most > *cores) plot.shade_from(*cores, "oversubscribed");
  plot.line(std::vector<PlotPoint>{{1, 1}, {most, most}}, kGrey, Stroke::kDashed);
  plot.legend("ideal", kGrey, Stroke::kDashed);
  const auto has_ceiling = [](const PlottedSeries& each) {
    return each.series->rows.back().ceiling.value > 0;
  };
  if (std::ranges::any_of(all, has_ceiling)) plot.legend("each curve's ceiling", kGrey, Stroke::kDotted);
  for (std::size_t i = 0; i < all.size(); ++i) {
    const auto& [series, name, notes, earlier] = all[i];
    // A little apart, so that their intervals do not hide each other, but never near another thread count.
    const double shift = std::min(margin, kWidestSpread) *
                         (static_cast<double>(i) - static_cast<double>(all.size() - 1) / 2) /
                         static_cast<double>(all.size() + 1);
    plot.line(points_of(*series, &ScaleRow::speedup, shift), colour_number(i));
    plot.legend(name, colour_number(i));
    for (const std::string& note : notes) plot.note(note);
    if (has_ceiling(all[i]))
      plot.line(points_of(*series, &ScaleRow::ceiling, 0), colour_number(i), Stroke::kDotted);
    if (earlier == nullptr) continue;
    plot.line(points_of(*earlier, &ScaleRow::speedup, 0), colour_number(i), Stroke::kDashed);
    plot.legend(fmt::format("its baseline ({})", printable(earlier->workload, 20)), colour_number(i),
                Stroke::kDashed);
  }
  return plot.svg();
}

std::string to_svg(std::span<const ScaleSeries> all, std::span<const ScaleSeries> earlier,
                   const Machine& machine, bool is_weak, bool interrupted) {
  std::vector<PlottedSeries> plotted;
  for (const ScaleSeries& series : all) {
    const auto then = std::ranges::find(earlier, series.job, &ScaleSeries::job);
    plotted.push_back({&series,
                       fmt::format("{} ({})", printable(series.job, 40), printable(series.workload, 20)),
                       {},
                       then == earlier.end() ? nullptr : &*then});
  }
  return speedup_plot(
      plotted,
      fmt::format("{}, {}{}{}", machine.cpu, counted(machine.usable_cores, "usable core"),
                  machine.pinning ? "; pinned, " + *machine.pinning : "", interrupted ? "; interrupted" : ""),
      machine.usable_cores, is_weak);
}

}  // namespace platemaze::internal
