#include <map>

#include "bench/bench.h"

namespace platemaze::internal {

void add_benchmark(const std::string& name, const std::function<std::size_t(benchmark::State&)>& body) {
  const auto run = [body](benchmark::State& state) {
    const auto items = static_cast<double>(body(state));
    state.counters["each"] = {items,
                              benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
  };
  benchmark::RegisterBenchmark(name.c_str(), run)->UseRealTime()->Unit(benchmark::kMillisecond);
}

const std::vector<Puzzle>& sample_of(const Workload& workload) {
  static std::map<std::string_view, std::vector<Puzzle>> samples;
  std::vector<Puzzle>& sample = samples[workload.name];
  if (sample.empty()) sample = puzzles_of(workload, workload.count / 20);
  return sample;
}

}  // namespace platemaze::internal

int main(int argc, char** argv) {
  using namespace platemaze::internal;
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  add_kernel_benchmarks();
  add_search_benchmarks();
  add_text_benchmarks();
  add_pipeline_benchmarks();
  add_tool_benchmarks();
  return benchmark::RunSpecifiedBenchmarks() > 0 ? 0 : 2;
}
