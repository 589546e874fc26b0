#pragma once

#include <string>
#include <vector>

#include "io/check/testing/test_stream.h"

// Counterexamples kept between runs, as NAME.in in the judge's layout and NAME.out. The name is a hash of the
// puzzles, and then any words for how to run them, as in `0123456789abcdef-pieces-x20`.
namespace platemaze::internal {

std::vector<TestStream> load_saved_cases(const std::string& folder);

// Saving one twice keeps one. Returns the path of the .in file.
std::string save_case(const std::string& folder, const TestStream& stream);

}  // namespace platemaze::internal
