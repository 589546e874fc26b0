#pragma once

#include "io/solver/testing.h"

namespace platemaze::internal {

// Feeds a batch solver new streams until the hunt's limits are reached, or one fails. `pace` is at least the
// seconds that it takes for a puzzle. The log gets the puzzles that it tries, and the streams that it
// excuses.
std::optional<FailedTest> hunt_in_batches(const Judge& judge, const TestPlan& plan, double pace, TestLog& log,
                                          const decltype(StreamRun::on_fed)& on_fed);

}  // namespace platemaze::internal
