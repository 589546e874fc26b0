#pragma once

#include <optional>
#include <string>

namespace platemaze::internal {

// The cores that we may be scheduled on, or fewer if a container's CPU quota would not keep them busy.
int usable_cores();

// The tightest CPU quota of our control group and those above it, in cores. Tests pass another root.
std::optional<double> cpu_quota(const std::string& root = "");

}  // namespace platemaze::internal
