#pragma once

#include "io/measure/bench/bench_report.h"

// What a run of `bench` shows, in sentences.
namespace platemaze::internal {

std::string baseline_name(const Comparison& workload);
// There is none for the baseline itself.
std::optional<Estimate> shown_ratio(const Comparison& workload, const BenchResult& solver);

// Such as "5.2 times faster".
std::string short_ratio_text(Estimate ratio);
// Such as "5.2 times faster than mine.cpp (4.9 to 5.5)", if the other has a name.
std::string ratio_text(Estimate ratio, const std::string& other = "");

std::vector<std::string> findings_of(const BenchReport& report);

}  // namespace platemaze::internal
