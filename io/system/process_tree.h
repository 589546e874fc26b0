#pragma once

#include <sys/types.h>

#include <cstdint>
#include <vector>

// What /proc says of processes. One that has just gone reads as having and using nothing.
namespace platemaze::internal {

struct Usage {
  double cpu_seconds = 0;
  std::int64_t resident_bytes = 0;
  int processes = 0;
};

std::vector<pid_t> children_of(pid_t process);

// Adds what the process and all its descendants use now.
void add_tree_usage(pid_t process, Usage& usage);

}  // namespace platemaze::internal
