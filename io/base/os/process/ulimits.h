#pragma once

#include <optional>
#include <string>

#include "io/base/os/process/supervisor.h"

// The limits that we inherit, and pass on to the programs that we start.
namespace platemaze::internal {

// Raises each as far as we may, so that only our own limits hold a program back. Core files are turned off.
void prepare_ulimits();

// Holds a process to so much CPU time even if we are killed outright.
void limit_cpu_time(pid_t process, double seconds);

// Names an inherited limit on address space, if there is one. Each thread's stack counts against that.
std::optional<std::string> limit_on_address_space();

// Names an inherited limit that is too low for a program with these limits, and so may be why it failed.
std::optional<std::string> ulimit_to_blame(const ProcessResult& ended, Limits limits);

}  // namespace platemaze::internal
