#pragma once

#include <variant>

#include "io/check/testing/testing.h"

namespace platemaze::internal {

// Feeds a batch solver new streams until the hunt's limits are reached, or one fails. `pace` is at least the
// seconds that it takes for a puzzle. The log gets the puzzles that it tries, and the streams that it
// excuses.
std::optional<FailedTest> hunt_in_batches(const Judge& judge, const TestPlan& plan, double pace, TestLog& log,
                                          const decltype(StreamRun::on_fed)& on_fed);

// Nobody promised streams of any length in so much time, memory or output. So a solver is excused for running
// out of one of those, but only if shorter streams show that its use grows steadily with their length.

struct TooLong {
  std::uint64_t passes = 0;  // the length of a stream that it passed
  double pace = 0;           // in that
};

// Gives the failure, perhaps in a part of its stream, unless the length is to blame. Its `test` is that of
// the stream's first puzzle, going in and coming out. Any solver must cope with
// `promised` puzzles. The stream failed as one of so many `copies` that ran at once.
std::variant<FailedTest, TooLong> try_shorter_streams(const Judge& judge, FailedTest failure,
                                                      std::uint64_t promised, int copies);

}  // namespace platemaze::internal
