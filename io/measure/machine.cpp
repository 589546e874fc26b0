#include "io/measure/machine.h"

#include <fmt/format.h>

#include <array>
#include <ctime>

#include "io/os/machine/cores.h"
#include "io/text/numbers.h"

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
