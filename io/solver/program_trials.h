#pragma once

#include <vector>

#include "io/solver/solver.h"

namespace platemaze::internal {

// Corrects a guess at one person's programs in one language, where reading the sources cannot settle it. A
// project's own tool lists its programs, and a script that another imports is one if it answers a puzzle.
// The guess stands if the tools fail. There must be no Supervisor yet.
std::vector<SourceCode> confirm_programs(const std::vector<SourceCode>& guessed, const RunOptions& options);

}  // namespace platemaze::internal
