#include "io/measure/scale/jobs.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>

#include "engine/core/random.h"
#include "engine/core/stopwatch.h"
#include "engine/search/census.h"
#include "io/base/os/machine/system.h"
#include "io/base/os/process/signals.h"
#include "io/puzzles/formats/results.h"
#include "io/puzzles/stream/output.h"
#include "io/puzzles/stream/puzzle_stream.h"

namespace platemaze::internal {
namespace {

// Returns a sum over puzzle numbers and results, so that checking costs the serial stages nothing.
std::uint64_t work_on(StreamedBatch& batch, std::uint64_t first_number, const ScaleJob& job,
                      const SearchContext& context) {
  ResultText text(batch.text, ResultFormat::kPlain, ResultKind::kAnswer, batch.first_number);
  std::uint64_t checksum = 0;
  if (!job.search) {
    for (std::size_t i = 0; i < batch.size; ++i) {
      const Census census = take_census(batch.puzzles[i], context, Search::kExhaustive);
      text.add(census);
      census.for_each([&](Answer length, std::uint32_t count) {
        checksum += count * Random(first_number + i, length).next();
      });
    }
    return checksum;
  }
  batch.solve(context, *job.search);
  text.add(batch.answers);
  for (std::size_t i = 0; i < batch.size; ++i) checksum += Random(first_number + i, batch.answers[i]).next();
  return checksum;
}

// The time to bring every thread into a sweep that has no work, and to join them again.
double seconds_to_share(ThreadPool& pool) {
  constexpr int kTries = 31;
  constexpr double kLongestWait = 0.002;
  std::vector<double> seconds(kTries);
  for (double& each : seconds) {
    std::atomic<int> arrived = 0;
    const Stopwatch waited;
    each = seconds_to([&] {
      pool.share(pool.threads(), [&](std::size_t /*worker*/, std::size_t /*first*/, std::size_t /*last*/) {
        for (++arrived; arrived < pool.threads() && waited.seconds() < kLongestWait;) {
        }
      });
    });
  }
  return median_of(seconds);
}

}  // namespace

struct JobRounds::Run {
  Timing timing;
  std::uint64_t puzzles = 0;
  std::uint64_t checksum = 0;
  std::uint64_t bfs_steps = 0;
};

JobRounds::JobRounds(JobPlan plan, const Machine& machine) : plan_(std::move(plan)), machine_(machine) {
  const Run first = run(1, 1, 0);
  puzzles_in_pass_ = first.puzzles;
  checksum_ = first.checksum;
  for (const int threads : plan_.thread_counts) {
    const int size = plan_.is_weak ? threads : 1;
    rows_.push_back({.threads = threads,
                     .size = size,
                     .puzzles = puzzles_in_pass_ * plan_.passes * size,
                     .checksum = fmt::format("{:016x}", first.checksum)});
    if (threads > 1) run(threads, 1, 0);
  }
  breakdowns_.resize(rows_.size());
}

void JobRounds::pin(ThreadPool& pool, int first_thread) const {
  if (machine_.pinned_ids.empty()) return;
  const auto bind = [this](int thread) {
    // A worker may join many times in a run.
    thread_local int bound_to = -1;
    const int id = machine_.pinned_ids[thread % machine_.pinned_ids.size()];
    if (id != bound_to && machine_.topology->bind({id})) bound_to = id;
  };
  bind(first_thread);
  pool.on_joining(bind);
}

JobRounds::Run JobRounds::run(int threads, int passes, int first_thread, Timeline* timeline) const {
  ThreadPool pool(threads, plan_.job->split, machine_.pinned_ids.empty() ? move_off_this_core : nullptr);
  pin(pool, first_thread);
  const SearchContext context = {plan_.kernel, &pool, plan_.job->sharing};
  StreamOptions stream = {.read = {.kernel = plan_.kernel}};
  for (int pass = 0; pass < passes; ++pass)
    std::ranges::copy(plan_.inputs, std::back_inserter(stream.inputs));
  Run result;
  std::atomic<std::uint64_t> checksum = 0;
  Output nowhere("/dev/null");
  const auto work = [&](StreamedBatch& batch) {
    checksum += work_on(batch, (batch.first_number - 1) % puzzles_in_pass_ + 1, *plan_.job, context);
  };
  const auto deliver = [&](StreamedBatch& batch) {
    throw_if_interrupted();
    nowhere.hand_over(batch.slot, batch.text);
    result.bfs_steps += batch.stats.bfs_steps;
  };

  if (timeline != nullptr) pool.record_to(*timeline = Timeline(threads));
  const auto cpu_clock = threads == 1 ? thread_cpu_seconds : process_cpu_seconds;
  const double cpu_before = cpu_clock();
  result.timing.seconds = seconds_to([&] {
    result.puzzles = stream_puzzles(stream, pool, {work, deliver, {}, nowhere.stages(pool.slots())});
  });
  result.timing.cpu_seconds = cpu_clock() - cpu_before;
  result.checksum = checksum;
  if (checksum_ && result.checksum != passes * *checksum_)
    throw std::logic_error(
        fmt::format("results on {} differ from those of the first run", counted(threads, "thread")));
  return result;
}

double JobRounds::handout_seconds(const Timeline& timeline) const {
  constexpr std::size_t kEmptyItems = 500;
  ThreadPool pool(static_cast<int>(timeline.lanes.size()), Split::kArrangements);
  pin(pool, 0);
  const double for_sweep = seconds_to_share(pool);
  const double for_item =
      seconds_to([&] { pool.for_each(kEmptyItems, [](std::size_t /*item*/) {}); }) / kEmptyItems;
  double seconds = 0;
  for (const Timeline::Lane& lane : timeline.lanes)
    seconds += for_sweep * static_cast<double>(lane.sweeps) + for_item * static_cast<double>(lane.items);
  return seconds;
}

void JobRounds::add_timelines() {
  timelines_.assign(rows_.size(), Timeline(0));
  double busy_alone = 0;
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    const ScaleRow& row = rows_[i];
    const Run traced = run(row.threads, plan_.passes * row.size, 0, &timelines_[i]);
    const Timeline::Totals totals = timelines_[i].totals();
    const double busy = totals.serial + totals.parallel;
    const double whole = busy + totals.held_up + totals.waiting;
    if (row.threads == 1) {
      busy_alone = busy;
      serial_shares_.push_back(totals.serial / whole);
    } else if (row.threads <= machine_.usable_cores) {
      breakdowns_[i].handout_seconds.push_back(handout_seconds(timelines_[i]));
    }
    breakdowns_[i].serial.push_back(totals.held_up / whole);
    breakdowns_[i].waiting.push_back(totals.waiting / whole);
    breakdowns_[i].extra.push_back((busy - busy_alone * row.size) / whole);
    if (traced.bfs_steps > 0)
      breakdowns_[i].bfs_steps.push_back(static_cast<double>(traced.bfs_steps) /
                                         static_cast<double>(traced.puzzles));
  }
}

void JobRounds::add_round() {
  add_timelines();
  time_round(
      rows_, machine_,
      [&](const ScaleRow& row) { return run(row.threads, plan_.passes * row.size, 0).timing; },
      [&](int copy) { return run(1, plan_.passes, copy).timing; });
}

ScaleSeries JobRounds::series() const {
  ScaleSeries series = {std::string(plan_.job->name), plan_.workload, rows_, median_of(serial_shares_)};
  summarise(series.rows, machine_);
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    const Breakdown& shown = breakdowns_[i];
    ScaleRow& row = series.rows[i];
    row.lost = {median_of(shown.serial), median_of(shown.serial) + median_of(shown.waiting),
                median_of(shown.extra)};
    if (!shown.handout_seconds.empty()) row.handout_seconds = median_of(shown.handout_seconds);
    if (!shown.bfs_steps.empty()) row.bfs_steps = median_of(shown.bfs_steps);
  }
  return series;
}

}  // namespace platemaze::internal
