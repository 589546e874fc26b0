#pragma once

#include <string>

#include "io/check/explain/explain.h"

// Puzzles in five lines of text, with their plates in a row.
namespace platemaze::internal {

// A best path is marked, and a key stands beside it.
std::string sketch(const Puzzle& puzzle);

// The first puzzles that it fails and passes, side by side under a title each. It must have both.
std::string sketch_pair(const StoredFinding& finding);

}  // namespace platemaze::internal
