#include "io/measure/machine.h"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <ctime>
#include <latch>
#include <thread>

#include "engine/core/stopwatch.h"
#include "engine/parallel/find_first.h"
#include "io/base/os/machine/system.h"
#include "io/base/os/terminal/terminal.h"
#include "io/base/text/errors.h"
#include "io/base/text/numbers.h"

namespace platemaze::internal {

extern const char* const kBuiltFromCommit;

namespace {

// The load average would not do: it lags by a minute, and counts cores that we are not going to use.
bool cores_are_taken(int count) {
  const Timing spun = time_copies(count, [](int /*copy*/) {
    const double cpu_before = thread_cpu_seconds();
    const Stopwatch clock;
    while (clock.seconds() < 0.05) {
    }
    return Timing{clock.seconds(), thread_cpu_seconds() - cpu_before};
  });
  return spun.cpu_seconds < 0.85 * spun.seconds;
}

void choose_cores(Machine& machine, int threads) {
  const auto& topology = machine.topology;
  if (!topology)
    throw SystemError(
        "--pin needs hwloc's library, libhwloc.so.15, which was not found or cannot describe this machine");
  const auto chosen =
      topology->choose(machine.pinning == "compact" ? Pinning::kCompact : Pinning::kSpread, threads);
  for (const HardwareThread& each : chosen) {
    machine.pinned_ids.push_back(each.id);
    machine.mixes_core_kinds |= each.kind != chosen[0].kind;
  }
  if (!topology->is_this_machine()) {
    tell_user("hwloc describes another machine, so cores are chosen but no thread is pinned");
  } else if (!topology->bind(machine.pinned_ids)) {
    throw SystemError::from_errno("cannot pin threads");
  }
}

// Only the threads that are timed stay pinned.
void release_cores(const Topology& topology) {
  std::vector<int> ids;
  for (const HardwareThread& each : topology.choose(Pinning::kCompact, topology.hardware_threads()))
    ids.push_back(each.id);
  static_cast<void>(topology.bind(ids));
}

}  // namespace

Machine Machine::prepare(int threads, const std::optional<std::string>& pinning) {
  Machine machine = {
      .date = fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr))),
      .commit = *kBuiltFromCommit != 0 ? std::optional<std::string>(kBuiltFromCommit) : std::nullopt,
      .cpu = cpu_name(),
      .usable_cores = internal::usable_cores(),
      .load = load_average(),
      .topology = Topology::load(),
      .pinning = pinning};
  if (pinning) choose_cores(machine, threads);
  // One trial may meet a program that is gone at once.
  machine.is_busy = true;
  for (int trial = 0; trial < 3 && machine.is_busy; ++trial)
    machine.is_busy = cores_are_taken(std::min(threads, machine.usable_cores));
  if (pinning) release_cores(*machine.topology);
  for (const std::string& warning : machine.warnings()) tell_user(warning);
  return machine;
}

int Machine::whole_cores() const {
  return topology ? std::min(topology->cores(), usable_cores) : usable_cores;
}

std::vector<std::string> Machine::warnings() const {
  std::vector<std::string> found;
  if (is_busy) found.emplace_back("the machine is busy, so timings will be unreliable; close other programs");
  if (mixes_core_kinds)
    found.push_back(
        fmt::format("--pin must mix fast and slow cores, as this CPU has fewer than {} of any one kind",
                    pinned_ids.size()));
  return found;
}

std::vector<std::string> Machine::description() const {
  std::string hardware = fmt::format("{}, {}", cpu, counted(usable_cores, "usable core"));
  if (topology) {
    hardware += fmt::format(" ({}, {}, {}{})", counted(topology->sockets(), "socket"),
                            counted(topology->cores(), "core"),
                            counted(topology->hardware_threads(), "hardware thread"),
                            topology->is_this_machine() ? "" : "; synthetic");
  }
  std::string rest = date + ", platemaze " PLATEMAZE_VERSION;
  if (commit) rest += " at commit " + *commit;
  if (load) rest += fmt::format(", load {:.2f} at the start", *load);
  if (pinning) rest += "; pinned, " + *pinning;
  return {hardware, rest};
}

Timing time_copies(int count, FunctionRef<Timing(int copy)> run_copy) {
  std::vector<Timing> timings(count);
  const auto leave_callers_core = move_off_this_core();
  const std::thread::id caller = std::this_thread::get_id();
  std::latch start(count);
  run_concurrently(count, count, [&](std::uint64_t copy) {
    if (std::this_thread::get_id() != caller) leave_callers_core();
    start.arrive_and_wait();
    timings[copy] = run_copy(static_cast<int>(copy));
  });
  double rate = 0;
  double cpu_share = 0;
  for (const Timing& timing : timings) {
    rate += 1 / timing.seconds / count;
    cpu_share += timing.cpu_seconds / timing.seconds / count;
  }
  return {1 / rate, cpu_share / rate};
}

}  // namespace platemaze::internal
