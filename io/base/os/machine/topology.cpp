#include "io/base/os/machine/topology.h"

#include <hwloc.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "io/base/os/lazy_library.h"

namespace platemaze::internal {
namespace {

constinit LazyLibrary libhwloc("libhwloc.so.15");

#define HWLOC(name) reinterpret_cast<decltype(&hwloc_##name)>(libhwloc.find("hwloc_" #name))

using Bitmap = std::unique_ptr<hwloc_bitmap_s, void (*)(hwloc_bitmap_t)>;

Bitmap empty_bitmap() { return {HWLOC(bitmap_alloc)(), HWLOC(bitmap_free)}; }

// Returns null if the machine has no such level.
hwloc_obj_t ancestor_of(hwloc_obj_t object, hwloc_obj_type_t type) {
  while (object != nullptr && object->type != type) object = object->parent;
  return object;
}

}  // namespace

std::unique_ptr<Topology> Topology::load() {
  hwloc_topology_t made = nullptr;
  if (HWLOC(topology_init) == nullptr || HWLOC(topology_init)(&made) != 0) return nullptr;
  Handle handle(made, HWLOC(topology_destroy));
  if (HWLOC(topology_load)(made) != 0) return nullptr;
  std::unique_ptr<Topology> topology(new Topology(std::move(handle)));
  return topology->threads_.empty() ? nullptr : std::move(topology);
}

Topology::Topology(Handle handle) : handle_(std::move(handle)) {
  const Bitmap allowed = empty_bitmap();
  if (!is_this_machine() || HWLOC(get_cpubind)(handle_.get(), allowed.get(), HWLOC_CPUBIND_THREAD) != 0)
    HWLOC(bitmap_fill)(allowed.get());
  const int depth = HWLOC(get_type_depth)(handle_.get(), HWLOC_OBJ_PU);
  hwloc_obj_t last = nullptr;
  for (hwloc_obj_t unit = HWLOC(get_obj_by_depth)(handle_.get(), depth, 0); unit != nullptr;
       unit = unit->next_cousin) {
    if (HWLOC(bitmap_isset)(allowed.get(), unit->os_index) == 0) continue;
    const int id = static_cast<int>(unit->os_index);
    const HardwareThread before = last != nullptr ? threads_.back() : HardwareThread{.socket = -1};
    auto* const core = ancestor_of(unit, HWLOC_OBJ_CORE);
    if (last == nullptr || ancestor_of(unit, HWLOC_OBJ_PACKAGE) != ancestor_of(last, HWLOC_OBJ_PACKAGE)) {
      threads_.push_back({id, before.socket + 1, 0, 0});
    } else if (core == nullptr || core != ancestor_of(last, HWLOC_OBJ_CORE)) {
      threads_.push_back({id, before.socket, before.core + 1, 0});
    } else {
      threads_.push_back({id, before.socket, before.core, before.sibling + 1});
    }
    // It gives -1 where the kinds are unknown.
    if (const auto kind_of = HWLOC(cpukinds_get_by_cpuset))
      threads_.back().kind = std::max(kind_of(handle_.get(), unit->cpuset, 0), 0);
    last = unit;
  }
}

int Topology::cores() const {
  return static_cast<int>(std::ranges::count(threads_, 0, &HardwareThread::sibling));
}

bool Topology::is_this_machine() const { return HWLOC(topology_is_thissystem)(handle_.get()) != 0; }

std::vector<HardwareThread> Topology::choose(Pinning pinning, int threads) const {
  std::map<int, int> cores_of_kind;
  for (const HardwareThread& each : threads_) cores_of_kind[each.kind] += each.sibling == 0 ? 1 : 0;
  std::vector<HardwareThread> chosen = threads_;
  std::ranges::sort(chosen, {}, [&](const HardwareThread& each) {
    return std::tuple(
        each.sibling, cores_of_kind[each.kind] < threads, -each.kind,
        pinning == Pinning::kCompact ? std::pair(each.socket, each.core) : std::pair(each.core, each.socket));
  });
  chosen.resize(std::min<std::size_t>(chosen.size(), threads));
  return chosen;
}

bool Topology::bind(const std::vector<int>& ids) const {
  const Bitmap wanted = empty_bitmap();
  for (const int id : ids) HWLOC(bitmap_set)(wanted.get(), id);
  return HWLOC(set_cpubind)(handle_.get(), wanted.get(), HWLOC_CPUBIND_THREAD) == 0;
}

}  // namespace platemaze::internal
