#include <fmt/format.h>

#include <algorithm>

#include "io/base/text/numbers.h"
#include "io/measure/scale/scale_report.h"
#include "io/report/data/json.h"

namespace platemaze::internal {
namespace {

// Viewers slow down with more. A longer run is cut off at the same moment on every thread.
constexpr std::size_t kMostEvents = 200'000;

std::optional<double> cut_off_for(const Timeline& timeline) {
  std::vector<double> times;
  for (const Timeline::Lane& lane : timeline.lanes) {
    for (const Timeline::Change& change : lane.changes) {
      if (change.activity.kind != Activity::kIdle) times.push_back(change.seconds);
    }
  }
  if (times.size() <= kMostEvents) return std::nullopt;
  std::nth_element(times.begin(), times.begin() + kMostEvents, times.end());
  return times[kMostEvents];
}

// A trace is too large to hold as one Json, so each event becomes text at once. Times are rounded to whole
// nanoseconds, so that an event never seems to overlap the next.
void append_run(std::string& events, int process, const std::string& title, const Timeline& timeline) {
  const auto append = [&](const Json& event) { events += (events.empty() ? "" : ",\n") + event.dump(); };
  const std::optional<double> cut_off = cut_off_for(timeline);
  const auto nanoseconds = [](const Timeline::Change& change) { return std::round(change.seconds * 1e9); };
  append({{"ph", "M"},
          {"name", "process_name"},
          {"pid", process},
          {"args", {{"name", title + (cut_off ? " (its start)" : "")}}}});
  for (std::size_t thread = 0; thread < timeline.lanes.size(); ++thread) {
    const std::size_t id = process * 10'000 + thread;
    append({{"ph", "M"},
            {"name", "thread_name"},
            {"pid", process},
            {"tid", id},
            {"args", {{"name", fmt::format("thread {}", thread)}}}});
    const std::vector<Timeline::Change>& changes = timeline.lanes[thread].changes;
    for (std::size_t i = 0; i + 1 < changes.size() && !(cut_off && changes[i].seconds >= *cut_off); ++i) {
      const Activity activity = changes[i].activity;
      if (activity.kind == Activity::kIdle) continue;
      append({{"ph", "X"},
              {"name", activity.name},
              {"cat", activity.kind == Activity::kSerial ? "serial" : "parallel"},
              {"pid", process},
              {"tid", id},
              {"ts", nanoseconds(changes[i]) / 1000},
              {"dur", (nanoseconds(changes[i + 1]) - nanoseconds(changes[i])) / 1000}});
    }
  }
}

}  // namespace

// Each row is shown as a process.
std::string to_trace(const ScaleReport& report) {
  std::string events;
  int process = 0;
  for (std::size_t i = 0; i < report.timelines.size(); ++i) {
    for (const Timeline& timeline : report.timelines[i]) {
      if (!timeline.lanes.empty())
        append_run(events, ++process,
                   report.series[i].job + " on " + counted(timeline.lanes.size(), "thread"), timeline);
    }
  }

  return "{\"displayTimeUnit\":\"ns\",\"traceEvents\":[\n" + events + "\n]}\n";
}

}  // namespace platemaze::internal
