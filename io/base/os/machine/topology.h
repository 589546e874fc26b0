#pragma once

#include <memory>
#include <vector>

struct hwloc_topology;

namespace platemaze::internal {

// What Linux calls a CPU. A core with hyperthreads has several.
struct HardwareThread {
  int id;
  int socket;
  int core;      // counted within its socket
  int sibling;   // counted within its core
  int kind = 0;  // a hybrid CPU has several kinds of core, and the faster have higher numbers
};

enum class Pinning {
  kCompact,  // fills one socket before the next
  kSpread,   // takes a core from each socket in turn
};

// The hardware threads that we may use, as hwloc sees them. So its HWLOC_SYNTHETIC can describe another
// machine.
class Topology {
 public:
  // Returns null if hwloc is not installed, or cannot make out the machine.
  static std::unique_ptr<Topology> load();

  [[nodiscard]] int sockets() const { return threads_.back().socket + 1; }
  [[nodiscard]] int cores() const;
  [[nodiscard]] int hardware_threads() const { return static_cast<int>(threads_.size()); }
  // Binding does nothing if hwloc describes another machine.
  [[nodiscard]] bool is_this_machine() const;

  // The hardware threads that so many threads should take, in order, or all if there are too few. No core is
  // taken twice while another is free. They are of the fastest kind that has enough cores, if any has.
  [[nodiscard]] std::vector<HardwareThread> choose(Pinning pinning, int threads) const;

  // Keeps the calling thread on those hardware threads. Returns whether it could.
  [[nodiscard]] bool bind(const std::vector<int>& ids) const;

 private:
  using Handle = std::unique_ptr<hwloc_topology, void (*)(hwloc_topology*)>;
  explicit Topology(Handle handle);

  Handle handle_;
  std::vector<HardwareThread> threads_;  // by socket, and then core
};

}  // namespace platemaze::internal
