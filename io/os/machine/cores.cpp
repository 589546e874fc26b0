#include "io/os/machine/cores.h"

#include <sched.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <thread>

#include "io/os/files/descriptor.h"
#include "io/text/escaping.h"
#include "io/text/numbers.h"
#include "io/text/unicode.h"

namespace platemaze::internal {
namespace {

std::optional<double> quota_in(const std::string& folder, bool is_version_2) {
  const std::string setting = read_kernel_file(folder + (is_version_2 ? "/cpu.max" : "/cpu.cfs_quota_us"));
  const std::size_t space = setting.find(' ');
  const auto quota = parse_number<std::int64_t>(setting.substr(0, space));
  if (quota <= 0) return std::nullopt;
  const auto period = parse_number<std::int64_t>(
      is_version_2 ? setting.substr(space + 1) : read_kernel_file(folder + "/cpu.cfs_period_us"));
  if (period <= 0) return std::nullopt;
  return static_cast<double>(*quota) / static_cast<double>(*period);
}

// Moves the calling thread off a core if it is on it, and leaves it as free as it was.
void leave_core(int core) {
  cpu_set_t allowed;
  if (core < 0 || sched_getcpu() != core || sched_getaffinity(0, sizeof allowed, &allowed) != 0) return;
  cpu_set_t others = allowed;
  CPU_CLR(core, &others);
  if (sched_setaffinity(0, sizeof others, &others) == 0) sched_setaffinity(0, sizeof allowed, &allowed);
}

int schedulable_cores() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
  return static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
}

double seconds_on(clockid_t clock) {
  timespec time{};
  ::clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

}  // namespace

std::optional<double> cpu_quota(const std::string& root) {
  std::optional<double> tightest;
  const std::string groups = read_kernel_file(root + "/proc/self/cgroup");
  // Each line is `number:controllers:path`, and version 2 names no controllers.
  for (std::string_view rest = groups; !rest.empty();) {
    std::string_view line = take_line(rest);
    line.remove_prefix(line.find(':') + 1);
    const std::string controllers(line.substr(0, line.find(':')));
    const bool is_version_2 = controllers.empty();
    if (!is_version_2 && (',' + controllers + ',').find(",cpu,") == std::string::npos) continue;
    const std::string mount = root + (is_version_2 ? "/sys/fs/cgroup" : "/sys/fs/cgroup/cpu");
    for (std::string_view path = line.substr(line.find(':') + 1);; path = path.substr(0, path.rfind('/'))) {
      const auto quota = quota_in(mount + std::string(path), is_version_2);
      if (quota && (!tightest || quota < tightest)) tightest = quota;
      if (path.size() <= 1 || path[0] != '/') break;
    }
  }
  return tightest;
}

int usable_cores() {
  const double cores = schedulable_cores();
  return static_cast<int>(std::ceil(std::min(cores, cpu_quota().value_or(cores))));
}

std::function<void()> move_off_this_core() {
  return [core = sched_getcpu()] { leave_core(core); };
}

double thread_cpu_seconds() { return seconds_on(CLOCK_THREAD_CPUTIME_ID); }
double process_cpu_seconds() { return seconds_on(CLOCK_PROCESS_CPUTIME_ID); }

std::optional<double> load_average() {
  const std::string loads = read_kernel_file("/proc/loadavg");
  return parse_number<double>(loads.substr(0, loads.find(' ')));
}

std::string cpu_name() {
  const std::string info = read_kernel_file("/proc/cpuinfo");
  for (std::string_view rest = info; !rest.empty();) {
    const std::string_view line = take_line(rest);
    if (line.starts_with("model name")) return printable(trimmed(line.substr(line.find(':') + 1)));
  }
  return "unknown CPU";
}

}  // namespace platemaze::internal
