#pragma once

#include <span>

#include "io/check/submit/solver.h"

namespace platemaze::internal {

// The verdict on a run, in order of precedence: TLE, MLE, OLE, RE, WA. Output is compared token by token.
RunResult judge_run(const ProcessResult& ended, std::span<const Answer> expected, Limits limits);

// A compiler's output from its first error on, printable.
std::string first_error_in(std::string_view output);

}  // namespace platemaze::internal
