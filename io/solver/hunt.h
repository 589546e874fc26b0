#pragma once

#include "io/solver/testing.h"

namespace platemaze::internal {

// Feeds a batch solver new streams until the hunt's limits are reached, or one fails. `pace` is at least the
// seconds that it takes for a puzzle. Each puzzle that it tries is added to `tests_run`.
std::optional<FailedTest> hunt_in_batches(const Judge& judge, const TestPlan& plan, double pace,
                                          std::uint64_t& tests_run,
                                          const decltype(StreamRun::on_fed)& on_fed);

}  // namespace platemaze::internal
