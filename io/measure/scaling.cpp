#include "io/measure/scaling.h"

#include <fmt/format.h>

#include <algorithm>

#include "io/base/text/numbers.h"

namespace platemaze::internal {
namespace {

// Starting and joining threads takes about a millisecond, and the scheduler's ticks are up to ten.
constexpr double kShortestRun = 0.02;
constexpr double kWidestInterval = 1.25;
// A thread that never waits should be running for nearly all of the time.
constexpr double kLeastCpuShare = 0.9;

std::vector<double> each(const std::vector<Timing>& timings, double Timing::*field) {
  std::vector<double> values(timings.size());
  std::ranges::transform(timings, values.begin(), field);
  return values;
}

Estimate scaled_ratio(const std::vector<double>& above, const std::vector<double>& below, double factor) {
  const auto [value, interval] = paired_ratio(above, below);
  return {factor * value, {factor * interval.low, factor * interval.high}};
}

double cores_used(const std::vector<Timing>& timings) {
  return median_of(quotients_of(each(timings, &Timing::cpu_seconds), each(timings, &Timing::seconds)));
}

// A runtime's own threads, such as a garbage collector's, account for a little over one core.
bool ignores_thread_count(const ScaleRow& alone) { return cores_used(alone.runs) > 1.4; }

// The threads' whole time is useful, idle or extra. Idle time shows within a single run, so noise between
// runs falls on the extra work.
LostTime lost_time(const ScaleRow& row, const ScaleRow& alone) {
  const double idle =
      1 - cores_used(row.runs) / row.threads - row.efficiency() * (1 - cores_used(alone.runs));
  return {.idle = idle, .extra = 1 - row.efficiency() - idle};
}

// Reports part these with semicolons, so none may have one.
std::vector<std::string> warnings_for(const ScaleRow& row, const ScaleRow& alone, const Machine& machine) {
  std::vector<std::string> warnings;
  if (row.median_seconds < kShortestRun)
    warnings.push_back(fmt::format("too short to time well: a run takes under {:g} ms, so use more puzzles",
                                   1000 * kShortestRun));
  const Interval interval = row.threads == 1 ? typical_value(row.samples()).interval : row.speedup.interval;
  if (row.runs.size() + 1 < fewest_samples()) {
    warnings.push_back(fmt::format("too few runs: {} cannot show how much the times vary, so raise --runs",
                                   row.runs.size()));
  } else if (interval.high > kWidestInterval * interval.low) {
    warnings.push_back(fmt::format(
        "too noisy: the result is uncertain by over {:g}%, so close other programs or raise --runs",
        100 * (kWidestInterval - 1)));
  }
  if (row.oversubscribed) {
    warnings.push_back(
        fmt::format("more threads than cores: they share {}", counted(machine.usable_cores, "core")));
  } else if (row.threads > machine.whole_cores()) {
    warnings.push_back(
        fmt::format("the threads share {} as hyperthreads", counted(machine.whole_cores(), "core")));
  }
  if (ignores_thread_count(alone)) {
    warnings.emplace_back(
        "the solver seems to ignore the thread count, as it used several cores when given one thread (the "
        "count is in OMP_NUM_THREADS and {threads})");
  } else if (cores_used(row.copies) < kLeastCpuShare && !machine.is_busy) {
    warnings.push_back(fmt::format(
        "probably waiting, or sharing its cores: a one-thread run was on a CPU for under {:g}% of its time",
        100 * kLeastCpuShare));
  }
  return warnings;
}

}  // namespace

std::optional<double> ScaleRow::karp_flatt() const {
  if (!has_losses() || size > 1) return std::nullopt;
  return (threads / speedup.value - 1) / (threads - 1);
}

std::vector<double> ScaleRow::samples() const { return each(runs, &Timing::seconds); }

std::vector<double> ScaleRow::ceiling_samples() const { return each(copies, &Timing::seconds); }

const ScaleRow& ScaleSeries::widest_row() const {
  return *std::ranges::max_element(rows, {},
                                   [](const ScaleRow& row) { return row.oversubscribed ? 0 : row.threads; });
}

// Every other round goes backwards, so that no row always follows the same one.
void time_round(std::vector<ScaleRow>& rows, const Machine& machine,
                FunctionRef<Timing(const ScaleRow& row)> run, FunctionRef<Timing(int copy)> run_copy) {
  std::vector<ScaleRow> after = rows;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    ScaleRow& row = after[rows[0].runs.size() % 2 == 0 ? i : rows.size() - 1 - i];
    row.copy_count = std::min(row.threads, machine.usable_cores);
    row.runs.push_back(run(row));
    row.copies.push_back(row.threads == 1 ? row.runs.back() : time_copies(row.copy_count, run_copy));
  }
  rows = std::move(after);
}

void summarise(std::vector<ScaleRow>& rows, const Machine& machine) {
  const std::vector<double> alone = rows.front().samples();
  for (ScaleRow& row : rows) {
    const std::vector<double> samples = row.samples();
    const std::vector<double> copies = row.ceiling_samples();
    row.median_seconds = median_of(samples);
    row.cpu_seconds = median_of(each(row.runs, &Timing::cpu_seconds));
    row.spread = (std::ranges::max(samples) - std::ranges::min(samples)) / row.median_seconds;
    row.speedup = scaled_ratio(alone, samples, row.size);
    row.ceiling = scaled_ratio(alone, copies, row.copy_count);
    row.of_ceiling = scaled_ratio(copies, samples, static_cast<double>(row.size) / row.copy_count);
    row.oversubscribed = row.threads > machine.usable_cores;
    const bool can_tell = !row.oversubscribed && !ignores_thread_count(rows.front());
    row.lost = can_tell ? std::optional(lost_time(row, rows.front())) : std::nullopt;
    row.warnings = warnings_for(row, rows.front(), machine);
  }
}

}  // namespace platemaze::internal
