#pragma once

#include <string>
#include <vector>

#include "io/diagnose/explain/explain.h"

// Counterexamples kept between runs, as NAME.in in the judge's layout and NAME.out.
namespace platemaze::internal {

// Makes the folder if it is not there.
std::vector<Puzzle> load_saved_cases(const std::string& folder);

// Named after its content, so saving it twice keeps one. Returns the path of the .in file.
std::string save_case(const std::string& folder, const Counterexample& example);

}  // namespace platemaze::internal
