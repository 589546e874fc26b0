// `solve` from a file in the judge's layout to /dev/null, across threads and splits; and the serial share of
// whole commands.

#include <fmt/format.h>

#include "bench/bench.h"
#include "io/base/os/files/temporary_files.h"
#include "io/base/os/machine/system.h"
#include "io/base/text/strings.h"
#include "io/cli/commands.h"
#include "io/cli/shared_options.h"
#include "io/puzzles/formats/results.h"
#include "io/puzzles/stream/output.h"
#include "io/puzzles/stream/puzzle_stream.h"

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
    nowhere.hand_over(batch.slot, batch.text);
    stats += batch.stats;
  };
  while (state.KeepRunning())
    stream_puzzles({.inputs = {{path, {}}}}, pool, {work, deliver, {}, nowhere.stages(pool.slots())});
  state.counters["bfs_runs"] = {static_cast<double>(stats.bfs_runs) / static_cast<double>(workload.count),
                                benchmark::Counter::kAvgIterations};
  state.counters["split_sweeps"] = {static_cast<double>(stats.split_sweeps),
                                    benchmark::Counter::kAvgIterations};
  return workload.count;
}

void run_command(std::string_view line) {
  std::vector<std::string> words;
  while (!line.empty()) words.emplace_back(take_word(line));
  CommandLine(*command_named(words[0])).run({words.begin() + 1, words.end()});
}

// A whole command on one thread, from file to file. Its counter is the percentage of the time that is in
// serial stages.
void add_serial_share(const std::string& command, const Format& format, const std::string& ending) {
  constexpr std::size_t kCount = 1'000'000;
  add_benchmark(fmt::format("serial/{}/{}{}", replaced_all(command, " ", ""), format.name, ending),
                [=, &format](benchmark::State& state) {
                  const ScratchFolder scratch;
                  const std::string making =
                      fmt::format("--workload mixed --seed 1 --count {} --to {}", kCount, format.name);
                  const std::string in = scratch.path() / ("in" + ending);
                  const std::string options = command == "generate" ? making
                                              : command.starts_with("solve")
                                                  ? in
                                                  : fmt::format("{} --to {}", in, format.name);
                  if (command != "generate") run_command(fmt::format("generate {} -o {}", making, in));
                  Timeline timeline(0);
                  ThreadOptions::timeline = &timeline;
                  while (state.KeepRunning())
                    run_command(fmt::format("{} {} -j 1 -o {}/out{}", command, options,
                                            scratch.path().native(), ending));
                  ThreadOptions::timeline = nullptr;
                  const Timeline::Totals totals = timeline.totals();
                  state.counters["serial"] = 100 * totals.serial / (totals.serial + totals.parallel);
                  return kCount;
                });
}

}  // namespace

void add_pipeline_benchmarks() {
  for (const char* command : {"solve", "solve --to csv", "generate", "convert", "select --unique"}) {
    for (const Format* format : kFormats) {
      for (const char* ending : {"", ".gz", ".zst"}) {
        if (format->is_written()) add_serial_share(command, *format, ending);
      }
    }
  }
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
