#include "io/measure/machine.h"

#include <fmt/format.h>

#include <array>
#include <ctime>

#include "io/base/os/machine/system.h"
#include "io/base/os/terminal/terminal.h"
#include "io/base/text/errors.h"
#include "io/base/text/numbers.h"

namespace platemaze::internal {

extern const char* const kBuiltFromCommit;

Machine Machine::now() {
  const std::time_t time = std::time(nullptr);
  std::array<char, 32> date{};
  std::strftime(date.data(), date.size(), "%FT%TZ", std::gmtime(&time));
  return {.date = date.data(),
          .commit = *kBuiltFromCommit != 0 ? std::optional<std::string>(kBuiltFromCommit) : std::nullopt,
          .cpu = cpu_name(),
          .usable_cores = internal::usable_cores(),
          .load = load_average(),
          .topology = Topology::load()};
}

int Machine::whole_cores() const {
  return topology ? std::min(topology->cores(), usable_cores) : usable_cores;
}

std::vector<int> Machine::ids_to_pin(std::string_view pinning, int threads) const {
  if (!topology)
    throw SystemError(
        "--pin needs hwloc's library, libhwloc.so.15, which was not found or cannot describe this machine");
  std::vector<int> ids = topology->order_for(pinning == "compact" ? Pinning::kCompact : Pinning::kSpread);
  if (!topology->is_this_machine()) {
    tell_user("hwloc describes another machine, so cores are chosen but no thread is pinned");
  } else if (!topology->bind(ids)) {
    throw SystemError::from_errno("cannot pin threads");
  }
  ids.resize(std::min<std::size_t>(ids.size(), threads));
  return ids;
}

std::string Machine::summary() const {
  std::string text = date;
  if (commit) text += ", platemaze at commit " + *commit;
  if (load) text += fmt::format(", load {:.2f} at the start", *load);
  if (topology) {
    text += fmt::format("; {}, {}, {}{}", counted(topology->sockets(), "socket"),
                        counted(topology->cores(), "core"),
                        counted(topology->hardware_threads(), "hardware thread"),
                        topology->is_this_machine() ? "" : " (synthetic)");
  }
  return text;
}

}  // namespace platemaze::internal
