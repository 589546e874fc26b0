#include "io/base/os/process/ulimits.h"

#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <csignal>

namespace platemaze::internal {
namespace {

using Resource = decltype(RLIMIT_CORE);

// Some solvers recurse deeply, and judges allow it.
constexpr rlim_t kStackBytes = rlim_t{256} << 20;

rlimit limit_on(Resource resource) {
  rlimit limit{};
  ::getrlimit(resource, &limit);
  return limit;
}

void set_own_limit(Resource resource, rlim_t wanted) {
  rlimit limit = limit_on(resource);
  limit.rlim_cur = std::min(wanted, limit.rlim_max);
  ::setrlimit(resource, &limit);
}

}  // namespace

void prepare_ulimits() {
  // Some programs close every possible descriptor, one by one.
  constexpr rlim_t kEnoughFiles = 8192;
  for (const Resource resource : {RLIMIT_AS, RLIMIT_DATA, RLIMIT_FSIZE, RLIMIT_CPU, RLIMIT_NPROC})
    set_own_limit(resource, RLIM_INFINITY);
  set_own_limit(RLIMIT_NOFILE, std::max(kEnoughFiles, limit_on(RLIMIT_NOFILE).rlim_cur));
  set_own_limit(RLIMIT_STACK, kStackBytes);
  set_own_limit(RLIMIT_CORE, 0);
}

void limit_cpu_time(pid_t process, double seconds) {
  const rlim_t whole = std::min(static_cast<rlim_t>(std::ceil(seconds)) + 1, limit_on(RLIMIT_CPU).rlim_max);
  const rlimit limit = {whole, whole};
  ::prlimit(process, RLIMIT_CPU, &limit, nullptr);
}

std::optional<std::string> limit_on_address_space() {
  for (const auto& [resource, flag] : {std::pair{RLIMIT_AS, 'v'}, {RLIMIT_DATA, 'd'}}) {
    if (const rlim_t limit = limit_on(resource).rlim_max; limit != RLIM_INFINITY)
      return fmt::format("`ulimit -{}` is {}", flag, limit / 1024);
  }
  return std::nullopt;
}

std::optional<std::string> ulimit_to_blame(const ProcessResult& ended, Limits limits) {
  struct Need {
    Resource resource;
    char flag;
    rlim_t unit;  // as the shell counts
    rlim_t least;
    bool fits_the_failure;
  };
  const rlim_t memory = (static_cast<rlim_t>(limits.megabytes) << 20) + kStackBytes;
  const int signal = ended.signal.value_or(0);
  const std::array<Need, 7> needs = {{{RLIMIT_AS, 'v', 1024, memory, true},
                                      {RLIMIT_DATA, 'd', 1024, memory, true},
                                      {RLIMIT_FSIZE, 'f', 1024, kMostOutput, true},
                                      {RLIMIT_NOFILE, 'n', 1, 64, true},
                                      {RLIMIT_NPROC, 'u', 1, most_processes(), true},
                                      {RLIMIT_STACK, 's', 1024, kStackBytes, signal == SIGSEGV},
                                      {RLIMIT_CPU, 't', 1, static_cast<rlim_t>(limits.seconds) + 1,
                                       signal == SIGKILL || signal == SIGXCPU}}};
  for (const Need& need : needs) {
    const rlim_t limit = limit_on(need.resource).rlim_max;
    if (need.fits_the_failure && limit < need.least) {
      return fmt::format("`ulimit -{}` is {}, and should be at least {}", need.flag, limit / need.unit,
                         need.least / need.unit);
    }
  }
  return std::nullopt;
}

}  // namespace platemaze::internal
