#pragma once

#include <benchmark/benchmark.h>

#include <functional>
#include <string>
#include <vector>

#include "engine/generate/workloads.h"

namespace platemaze::internal {

inline constexpr auto kBenchmarkWorkloads = std::span(kWorkloads).first<6>();

void add_kernel_benchmarks();
void add_search_benchmarks();
void add_text_benchmarks();
void add_pipeline_benchmarks();
void add_tool_benchmarks();

// Timed by the wall clock. The body returns how many items an iteration handles.
void add_benchmark(const std::string& name, const std::function<std::size_t(benchmark::State&)>& body);

// The start of a workload: too many puzzles for a branch predictor to learn.
const std::vector<Puzzle>& sample_of(const Workload& workload);

}  // namespace platemaze::internal
