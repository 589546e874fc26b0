#pragma once

#include <functional>
#include <optional>
#include <string>

namespace platemaze::internal {

// The cores that we may be scheduled on, or fewer if a container's CPU quota would not keep them busy.
int usable_cores();

// A thread pool's first task. Linux often queues a new thread behind its parent and takes several
// milliseconds to separate them, which is much of a typical run. So the first worker moves itself.
std::function<void()> move_off_this_core();

// These give the CPU time of the calling thread, and of the whole process.
double thread_cpu_seconds();
double process_cpu_seconds();

// How many threads wanted a core, on average over the last minute.
std::optional<double> load_average();

// The name is printable. Tests pass another text of /proc/cpuinfo.
std::string cpu_name();
std::string cpu_name_in(std::string_view info);

// The name of a UTF-8 locale that this system has, or else C. Old ones lack C.UTF-8.
const char* utf8_locale();

}  // namespace platemaze::internal
