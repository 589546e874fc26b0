#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "io/measure/machine.h"
#include "io/report/data/statistics.h"

// How a job's speed grows with its threads, whether the job is ours or someone else's solver.
namespace platemaze::internal {

// Shares of the time of all a run's threads.
struct LostTime {
  double serial = 0;   // idle while another was in a serial stage
  double waiting = 0;  // idle otherwise
  double extra = 0;    // busy, beyond what one thread needs for the same job
};

struct ScaleRow {
  int threads = 1;
  int size = 1;  // of its job, in multiples of the first row's
  std::uint64_t puzzles = 0;

  // One of each for every round. `copies` is the mean of independent one-thread copies that ran at once.
  std::vector<Timing> runs;
  std::vector<Timing> copies;
  int copy_count = 1;

  // These follow from those, by summarise().
  double median_seconds = 0;
  double cpu_seconds = 0;
  double spread = 0;  // slowest less fastest, over the median
  Estimate speedup;
  Estimate ceiling;  // 0 if neither it nor any interval was measured
  Estimate of_ceiling;
  bool oversubscribed = false;
  std::optional<std::string> warning;

  // These are known only of our own jobs.
  std::optional<std::string> checksum;
  std::optional<LostTime> lost;
  std::optional<double> handout_seconds;  // what it costs to hand the job out, measured with no work to do
  std::optional<double> bfs_steps;        // for each puzzle

  [[nodiscard]] double efficiency() const { return speedup.value / threads; }
  [[nodiscard]] std::vector<double> samples() const;
  [[nodiscard]] std::vector<double> ceiling_samples() const;
};

struct ScaleSeries {
  std::string job;  // these two are printable
  std::string workload;
  std::vector<ScaleRow> rows;          // the first has one thread
  std::optional<double> serial_share;  // of one thread's time
};

// Each function runs the job once. Several copies run at once, numbered from 0.
struct JobRunner {
  std::function<Timing(const ScaleRow& row)> run;
  std::function<Timing(int copy)> run_copy;
};

// Adds a sample to every row, or to none if the job throws.
void time_round(const JobRunner& job, std::vector<ScaleRow>& rows, const Machine& machine);

// The rows must have samples.
void summarise(std::vector<ScaleRow>& rows, const Machine& machine);

// Each row is compared with that of `earlier` for the same thread count.
std::string to_table(const ScaleSeries& series, const ScaleSeries* earlier = nullptr);
std::string to_svg(std::span<const ScaleSeries> all, std::span<const ScaleSeries> earlier,
                   const Machine& machine, bool is_weak, bool interrupted);

// A series as it is drawn. The texts are printable.
struct PlottedSeries {
  const ScaleSeries* series;
  std::string name;
  std::vector<std::string> notes;  // what sets it apart from the others
  const ScaleSeries* earlier = nullptr;
};
// Past `cores`, if that is given, the plot is shaded.
std::string speedup_plot(std::span<const PlottedSeries> all, std::string_view subtitle,
                         std::optional<int> cores, bool is_weak);

}  // namespace platemaze::internal
