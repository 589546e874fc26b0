#include "io/measure/scaling_display.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "io/base/text/numbers.h"
#include "io/base/text/strings.h"
#include "io/measure/figures.h"

namespace platemaze::internal {
namespace {

double seconds_a_puzzle(const ScaleRow& row) { return row.median_seconds / static_cast<double>(row.puzzles); }

std::vector<std::string> cells_for(const ScaleRow& row, const ScaleSeries* earlier) {
  const auto two_places = [](double number) { return number > 0 ? fmt::format("{:.2f}", number) : ""; };
  const auto percent = [](const std::optional<double>& share) {
    return share ? percent_text(*share, 1) : "";
  };
  const auto [low, high] = row.speedup.interval;
  const LostTime* const lost = row.has_losses() ? &*row.lost : nullptr;
  const ScaleRow* then = nullptr;
  if (earlier != nullptr) {
    const auto same = std::ranges::find(earlier->rows, row.threads, &ScaleRow::threads);
    if (same != earlier->rows.end()) then = &*same;
  }
  return {std::to_string(row.threads),
          fmt::format("{:.4f}", row.median_seconds),
          rounded_text(1 / seconds_a_puzzle(row)),
          two_places(row.speedup.value),
          low < high ? fmt::format("{:.2f} to {:.2f}", low, high) : "",
          two_places(row.ceiling.value),
          percent_text(row.efficiency()),
          lost != nullptr ? percent(lost->idle) : "",
          lost != nullptr ? percent(lost->serial) : "",
          lost != nullptr ? percent(lost->extra) : "",
          percent(row.karp_flatt()),
          row.bfs_steps ? fmt::format("{:.0f}", *row.bfs_steps) : "",
          then != nullptr ? two_places(then->speedup.value) : "",
          then != nullptr ? two_places(seconds_a_puzzle(row) / seconds_a_puzzle(*then)) : ""};
}

StudyTable table_for(const ShownSeries& shown) {
  const ScaleSeries& series = *shown.series;
  StudyTable table = {fmt::format("{}{}: {} of {}{}", series.job, shown.notes_in_brackets(),
                                  counted(series.rows.front().puzzles, "puzzle"), series.workload,
                                  series.rows.back().size > 1 ? " for each thread" : ""),
                      {{"threads"},
                       {"seconds"},
                       {"puzzles/s"},
                       {"speed-up"},
                       {"interval"},
                       {"ceiling"},
                       {"efficiency"},
                       {"idle"},
                       {"of which serial"},
                       {"extra work"},
                       {"Karp-Flatt"},
                       {"BFS steps"},
                       {"baseline speed-up"},
                       {"time / baseline"}}};
  for (const ScaleRow& row : series.rows) table.rows.push_back(cells_for(row, shown.earlier));
  return table;
}

std::optional<std::string> finding_for(const ShownSeries& shown) {
  const ScaleRow& widest = shown.series->widest_row();
  if (widest.threads == 1) return std::nullopt;
  const std::string speed =
      fmt::format("{}{} is {} times as fast on {} threads as on one", shown.name, shown.notes_in_brackets(),
                  rounded_text(widest.speedup.value), widest.threads);
  if (!widest.has_losses()) return speed + '.';
  return fmt::format("{}. It loses {} of the cores' time to idling, and {} to extra work.", speed,
                     loss_text(widest.lost->idle), loss_text(widest.lost->extra));
}

// Of many curves, only the best and the worst get a sentence.
void add_findings(SpeedStudy& study, const ScalingView& view) {
  const auto [worst, best] = std::ranges::minmax_element(
      view.curves, {}, [](const ShownSeries& shown) { return shown.series->widest_row().speedup.value; });
  for (const ShownSeries& shown : view.curves) {
    const auto finding = finding_for(shown);
    if (!finding) continue;
    if (view.curves.size() <= 5) {
      study.findings.push_back(*finding);
    } else if (&shown == &*best) {
      study.findings.push_back("The highest speed-up: " + *finding);
    } else if (&shown == &*worst) {
      study.findings.push_back("The lowest speed-up: " + *finding);
    }
  }
}

// Each curve has a bar for its most threads, and if there is room one for a single thread.
std::vector<TimeBar> time_bars(const ScalingView& view) {
  std::vector<TimeBar> bars;
  std::set<std::string> workloads;
  for (const ShownSeries& shown : view.curves) workloads.insert(shown.series->workload);
  for (std::size_t colour = 0; const ShownSeries& shown : view.curves) {
    for (const ScaleRow& row : shown.series->rows) {
      if (&row != &shown.series->widest_row() && (row.threads > 1 || view.curves.size() > 8)) continue;
      const auto puzzles = static_cast<double>(row.puzzles);
      const auto [low, high] = row.runs.empty() ? Interval() : typical_value(row.samples()).interval;
      bars.push_back({workloads.size() > 1 ? shown.series->workload : "",
                      figure_name(shown.name) + shown.notes_in_brackets(), colour,
                      Estimate{seconds_a_puzzle(row), {low / puzzles, high / puzzles}},
                      "on " + counted(row.threads, "thread")});
    }
    ++colour;
  }
  std::ranges::stable_sort(bars, {}, &TimeBar::group);
  return bars;
}

// Each warning comes once, with the curves and thread counts that have it unless all do.
void add_row_warnings(SpeedStudy& study, const ScalingView& view) {
  struct Places {
    std::string words;
    std::vector<std::string> names;
    std::set<int> counts;
    std::size_t rows = 0;
  };
  std::map<std::string, Places> warnings;
  std::set<int> all_counts;
  for (const ShownSeries& shown : view.curves) {
    const std::string name = shown.name + shown.notes_in_brackets();
    for (const ScaleRow& row : shown.series->rows) {
      all_counts.insert(row.threads);
      for (const std::string& warning : row.warnings) {
        // Rows may differ in what follows the colon, and then that is left out.
        const std::string kind = warning.substr(0, warning.find(':'));
        Places& places = warnings[kind];
        places.words = places.rows == 0 || places.words == warning ? warning : kind;
        if (places.names.empty() || places.names.back() != name) places.names.push_back(name);
        places.counts.insert(row.threads);
        ++places.rows;
      }
    }
  }
  for (const auto& [kind, places] : warnings) {
    std::vector<std::string> where;
    if (places.rows < places.names.size() * places.counts.size()) where.emplace_back("in some rows");
    if (places.names.size() < view.curves.size())
      where.push_back("for " + (places.names.size() > 3 ? counted(places.names.size(), "curve")
                                                        : joined_with_and(places.names)));
    if (places.counts != all_counts)
      where.push_back(fmt::format("on {} thread{}", fmt::join(places.counts, ", "),
                                  *places.counts.rbegin() > 1 ? "s" : ""));
    study.warnings.push_back(
        fmt::format("{}{}{}", fmt::join(where, " "), where.empty() ? "" : ", ", places.words));
  }
}

}  // namespace

std::string ShownSeries::notes_in_brackets() const {
  return notes.empty() ? "" : fmt::format(" ({})", fmt::join(notes, "; "));
}

SpeedStudy study_on(const Machine& machine, std::string title, const std::string& command, bool interrupted) {
  SpeedStudy study = {.title = std::move(title),
                      .setting = machine.description(),
                      .early_warnings = machine.warnings(),
                      .method = {"The command was: " + command},
                      .interrupted = interrupted};
  if (machine.pinning)
    study.method.push_back(
        fmt::format("Threads took CPUs {}, in that order.", fmt::join(machine.pinned_ids, ", ")));
  return study;
}

std::string subtitle_for(const Machine& machine, bool interrupted) {
  return fmt::format("{}, {}{}{}{}", machine.cpu, counted(machine.usable_cores, "usable core"),
                     machine.pinning ? "; pinned, " + *machine.pinning : "", machine.is_busy ? "; busy" : "",
                     interrupted ? "; interrupted" : "");
}

void add_scaling(SpeedStudy& study, const ScalingView& view) {
  for (const ShownSeries& shown : view.curves) study.tables.push_back(table_for(shown));
  add_findings(study, view);
  add_row_warnings(study, view);
  study.figures.push_back(speedup_figure(view));
  if (const auto figure = lost_time_figure(view)) study.figures.push_back(*figure);
  study.figures.push_back(times_figure(time_bars(view), view.subtitle));
  study.method.emplace_back(
      "Efficiency is the speed-up divided by the number of threads. Karp-Flatt is the serial fraction that "
      "would give that speed-up by Amdahl's law. If it grows with the threads, time is also being lost to "
      "something other than a fixed serial part.");
}

std::string loss_text(double share) { return percent_text(std::max(share, 0.0)); }

// Adding zero makes -0 positive.
std::string percent_text(double share, int decimals) {
  const double scale = std::pow(10, decimals);
  return fmt::format("{:.{}f}%", std::round(100 * share * scale) / scale + 0.0, decimals);
}

}  // namespace platemaze::internal
