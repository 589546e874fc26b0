#pragma once

#include <optional>
#include <string>

// This is apart from io/base/os, since the library needs it and nothing else of that.
namespace platemaze::internal {

// The tightest CPU quota of our control group and those above it, in cores. Tests pass another root.
std::optional<double> cpu_quota(const std::string& root = "");

// So many cores, or fewer if a container's CPU quota would not keep them busy.
int within_quota(int cores);

}  // namespace platemaze::internal
