#include <fmt/format.h>

#include <algorithm>
#include <atomic>

#include "engine/generate/random.h"
#include "engine/search/census.h"
#include "engine/search/solve.h"
#include "io/measure/scaling.h"
#include "io/read/stream/puzzle_stream.h"
#include "io/system/cores.h"
#include "io/system/output.h"
#include "io/system/signals.h"
#include "io/system/terminal.h"
#include "io/text/unicode.h"
#include "io/write/results.h"

namespace platemaze::internal {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

struct Timed {
  double seconds = 0;
  std::uint64_t puzzles = 0;
  std::uint64_t checksum = 0;
};

// Returns a sum over puzzle numbers and results, so that checking costs the serial stages nothing.
std::uint64_t work_on(StreamedBatch& batch, ScaleJob job, const SearchContext& context) {
  ResultText text(batch.text, ResultFormat::kPlain, ResultKind::kAnswer, batch.first_number);
  std::uint64_t checksum = 0;
  if (job == ScaleJob::kCensus) {
    for (std::size_t i = 0; i < batch.size; ++i) {
      const Census census = take_census(batch.puzzles[i], context);
      text.add(census);
      census.for_each([&](Answer length, std::uint32_t count) {
        checksum += count * Random(batch.first_number + i, length).next();
      });
    }
    return checksum;
  }
  batch.answers.resize(batch.size);
  solve(batch.puzzles, batch.answers, context,
        job == ScaleJob::kPuzzles ? Search::kBounded : Search::kExhaustive);
  text.add(batch.answers);
  for (std::size_t i = 0; i < batch.size; ++i)
    checksum += Random(batch.first_number + i, batch.answers[i]).next();
  return checksum;
}

Timed run_once(ScaleJob job, const std::string& path, ThreadPool& pool, const SearchContext& context) {
  Timed timed;
  std::atomic<std::uint64_t> checksum = 0;
  Output nowhere("/dev/null");
  const auto deliver = [&](StreamedBatch& batch) {
    throw_if_interrupted();
    nowhere.write(batch.text);
    timed.puzzles += batch.size;
  };
  const auto start = Clock::now();
  stream_puzzles(
      {.inputs = list_inputs({path}), .scan = {context.kernel}}, pool,
      {.work = [&](StreamedBatch& batch) { checksum += work_on(batch, job, context); }, .deliver = deliver});
  timed.seconds = Seconds(Clock::now() - start).count();
  timed.checksum = checksum;
  return timed;
}

double serial_share_of(ScaleJob job, const std::string& path, const Kernel& kernel) {
  ThreadPool alone(1, job == ScaleJob::kArrangements ? Split::kArrangements : Split::kPuzzles);
  Timeline timeline(1);
  alone.record_to(timeline);
  const double seconds = run_once(job, path, alone, {&kernel, &alone}).seconds;
  return timeline.totals().serial / seconds;
}

double median_of(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
}

}  // namespace

Scaling describe_this_machine(const Kernel& kernel, int runs) {
#ifdef __clang__
  constexpr std::string_view kCompiler = "Clang " __clang_version__;
#else
  constexpr std::string_view kCompiler = "GCC " __VERSION__;
#endif
  return {.cpu = cpu_name(),
          .usable_cores = usable_cores(),
          .kernel = kernel.name,
          .compiler = trimmed(kCompiler),
          .runs = runs};
}

ScaleSeries measure_scaling(ScaleJob job, const std::string& path, const std::vector<int>& thread_counts,
                            int runs, const Kernel& kernel) {
  constexpr std::array<std::string_view, 3> kNames = {"puzzles", "arrangements", "census"};
  constexpr std::array kSplits = {Split::kPuzzles, Split::kArrangements, Split::kAuto};
  ScaleSeries series = {.job = kNames[static_cast<int>(job)],
                        .rows = std::vector<ScaleRow>(thread_counts.size())};
  std::vector<std::vector<double>> seconds(thread_counts.size());
  std::vector<double> serial_shares;
  Progress progress("rounds");
  for (int round = 0; round <= runs; ++round) {
    for (std::size_t i = 0; i < thread_counts.size(); ++i) {
      ThreadPool pool(thread_counts[i], kSplits[static_cast<int>(job)], move_off_this_core);
      const Timed timed = run_once(job, path, pool, {&kernel, &pool});
      series.puzzles = timed.puzzles;
      series.rows[i].checksum = timed.checksum;
      if (timed.checksum != series.rows[0].checksum) {
        throw std::logic_error(
            fmt::format("results on {} threads differ from those on one", thread_counts[i]));
      }
      if (round > 0) seconds[i].push_back(timed.seconds);
    }
    if (round > 0) serial_shares.push_back(serial_share_of(job, path, kernel));
    progress.update(round + 1, (round + 1.0) / (runs + 1));
  }

  series.serial_share = median_of(serial_shares);
  for (std::size_t i = 0; i < thread_counts.size(); ++i) {
    ScaleRow& row = series.rows[i];
    row.threads = thread_counts[i];
    row.median_seconds = median_of(seconds[i]);
    row.spread = (std::ranges::max(seconds[i]) - std::ranges::min(seconds[i])) / row.median_seconds;
    row.speedup = series.rows[0].median_seconds / row.median_seconds;
    row.oversubscribed = row.threads > usable_cores();
  }
  return series;
}

}  // namespace platemaze::internal
