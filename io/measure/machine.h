#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/core/function_ref.h"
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
  bool is_busy = false;                      // other programs were using the cores at the start
  std::optional<std::string> pinning;        // compact or spread
  std::vector<int> pinned_ids;               // the hardware threads to take, in order
  bool mixes_core_kinds = false;

  // For runs of up to so many threads. It tells the user at once of anything that will spoil them. Throws
  // SystemError if it cannot pin.
  static Machine prepare(int threads, const std::optional<std::string>& pinning);

  // Usable cores, less any that are hyperthreads of another.
  [[nodiscard]] int whole_cores() const;
  // What `prepare` told the user.
  [[nodiscard]] std::vector<std::string> warnings() const;
  // A line for the hardware, and one for the rest.
  [[nodiscard]] std::vector<std::string> description() const;
};

struct Timing {
  double seconds = 0;
  double cpu_seconds = 0;
};

// Starts so many copies of a job together, numbered from 0. Their mean is harmonic, since rates add up.
Timing time_copies(int count, FunctionRef<Timing(int copy)> run_copy);

}  // namespace platemaze::internal
