#include "io/measure/machine.h"

#include <fmt/format.h>

#include <array>
#include <ctime>

#include "io/measure/json.h"
#include "io/os/machine/cores.h"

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

Json report_head(std::string_view kind, const Machine& machine) {
  const auto& topology = machine.topology;
  return {{"schema", kSchema},
          {"kind", kind},
          {"version", PLATEMAZE_VERSION},
          {"commit", or_null(machine.commit)},
          {"date", machine.date},
          {"cpu", machine.cpu},
          {"usable_cores", machine.usable_cores},
          {"load", or_null(machine.load)},
          {"topology", topology ? Json{{"sockets", topology->sockets()},
                                       {"cores", topology->cores()},
                                       {"hardware_threads", topology->hardware_threads()},
                                       {"synthetic", !topology->is_this_machine()}}
                                : Json()}};
}

}  // namespace platemaze::internal
