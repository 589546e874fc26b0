#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "io/base/os/machine/topology.h"

namespace platemaze::internal {

// Where and when something was measured.
struct Machine {
  std::string date;                   // in UTC
  std::optional<std::string> commit;  // that platemaze was built from
  std::string cpu;
  int usable_cores = 1;
  std::optional<double> load;
  std::shared_ptr<const Topology> topology;  // null without hwloc

  static Machine now();

  // Usable cores, less any that are hyperthreads of another.
  [[nodiscard]] int whole_cores() const;
  // For --pin `compact` or `spread`: the hardware threads to take, in order. Throws SystemError.
  [[nodiscard]] std::vector<int> ids_to_pin(std::string_view pinning, int threads) const;
  [[nodiscard]] std::string summary() const;
};

}  // namespace platemaze::internal
