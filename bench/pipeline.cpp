// `solve` from a file in the judge's layout to /dev/null, across threads and splits.

#include <fmt/format.h>

#include "bench/bench.h"
#include "io/formats/results.h"
#include "io/os/files/scratch_folder.h"
#include "io/os/machine/cores.h"
#include "io/stream/output.h"
#include "io/stream/puzzle_output.h"
#include "io/stream/puzzle_stream.h"

namespace platemaze::internal {
namespace {

std::size_t time_pipeline(benchmark::State& state, const Workload& workload, int threads, Split split) {
  static const ScratchFolder scratch;
  const std::string path = scratch.path() / workload.name;
  if (!std::filesystem::exists(path)) write_judge_file(path, puzzles_of(workload));
  ThreadPool pool(threads, split, move_off_this_core);
  Output nowhere("/dev/null");
  SearchStats stats;
  const auto work = [&](StreamedBatch& batch) {
    batch.solve({.executor = &pool});
    ResultText(batch.text, ResultFormat::kPlain, ResultKind::kAnswer, 1).add(batch.answers);
  };
  const auto deliver = [&](StreamedBatch& batch) {
    nowhere.write(batch.text);
    stats += batch.stats;
  };
  while (state.KeepRunning())
    stream_puzzles({.inputs = {{path, {}}}}, pool, {.work = work, .deliver = deliver});
  state.counters["bfs_runs"] = {static_cast<double>(stats.bfs_runs) / static_cast<double>(workload.count),
                                benchmark::Counter::kAvgIterations};
  state.counters["split_sweeps"] = {static_cast<double>(stats.split_sweeps),
                                    benchmark::Counter::kAvgIterations};
  return workload.count;
}

}  // namespace

void add_pipeline_benchmarks() {
  for (const Workload& workload : kBenchmarkWorkloads) {
    for (const auto& [name, split] : {std::pair{"auto", Split::kAuto},
                                      {"puzzles", Split::kPuzzles},
                                      {"arrangements", Split::kArrangements}}) {
      for (int threads = split == Split::kAuto ? 1 : 2; threads <= usable_cores(); threads *= 2) {
        add_benchmark(fmt::format("pipeline/{}/{}/{}", name, threads, workload.name),
                      [&workload, threads, split = split](benchmark::State& state) {
                        return time_pipeline(state, workload, threads, split);
                      });
      }
    }
  }
}

}  // namespace platemaze::internal
