#include "io/base/os/machine/system.h"

#include <sched.h>

#include <algorithm>
#include <array>
#include <clocale>
#include <ctime>
#include <thread>

#include "io/base/os/files/descriptor.h"
#include "io/base/quota/quota.h"
#include "io/base/text/escaping.h"
#include "io/base/text/numbers.h"
#include "io/base/text/strings.h"

namespace platemaze::internal {
namespace {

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

int usable_cores() { return within_quota(schedulable_cores()); }

std::function<void()> move_off_this_core() {
  return [core = sched_getcpu()] { leave_core(core); };
}

double thread_cpu_seconds() { return seconds_on(CLOCK_THREAD_CPUTIME_ID); }
double process_cpu_seconds() { return seconds_on(CLOCK_PROCESS_CPUTIME_ID); }

std::optional<double> load_average() {
  const std::string loads = read_kernel_file("/proc/loadavg");
  return parse_number<double>(loads.substr(0, loads.find(' ')));
}

std::string cpu_name() { return cpu_name_in(read_kernel_file("/proc/cpuinfo")); }

// On AArch64 there are only numbers for the maker and the design.
std::string cpu_name_in(std::string_view info) {
  constexpr auto kArmNames =
      std::to_array<std::pair<std::string_view, std::string_view>>({{"0x41 0xd03", "Arm Cortex-A53"},
                                                                    {"0x41 0xd08", "Arm Cortex-A72"},
                                                                    {"0x41 0xd0b", "Arm Cortex-A76"},
                                                                    {"0x41 0xd0c", "Arm Neoverse N1"},
                                                                    {"0x41 0xd40", "Arm Neoverse V1"},
                                                                    {"0x41 0xd49", "Arm Neoverse N2"},
                                                                    {"0x41 0xd4f", "Arm Neoverse V2"},
                                                                    {"0x46 0x001", "Fujitsu A64FX"},
                                                                    {"0xc0 0xac3", "AmpereOne"}});
  const auto field = [&](std::string_view name) {
    for (std::string_view rest = info; !rest.empty();) {
      const std::string_view line = take_line(rest);
      if (line.starts_with(name)) return printable(trimmed(line.substr(line.find(':') + 1)));
    }
    return std::string();
  };
  const std::string maker = field("CPU implementer");
  if (maker.empty()) return field("model name").empty() ? "unknown CPU" : field("model name");
  const std::string design = field("CPU part");
  for (const auto& [numbers, name] : kArmNames) {
    if (numbers == maker + ' ' + design) return std::string(name);
  }
  return "AArch64 CPU of implementer " + maker + ", part " + design;
}

const char* utf8_locale() {
  static const char* const name = [] {
    for (const char* each : {"C.UTF-8", "en_US.UTF-8"}) {
      const locale_t locale = ::newlocale(LC_CTYPE_MASK, each, nullptr);
      if (locale == nullptr) continue;
      ::freelocale(locale);
      return each;
    }
    return "C";
  }();
  return name;
}

}  // namespace platemaze::internal
