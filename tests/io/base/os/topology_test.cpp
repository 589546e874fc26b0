#include "io/base/os/machine/topology.h"

#include <gmock/gmock.h>
#include <sched.h>

#include <atomic>
#include <thread>

#include "engine/parallel/thread_pool.h"

namespace platemaze::internal {
namespace {

std::vector<int> ids_for(const Topology& topology, Pinning pinning, int threads) {
  std::vector<int> ids;
  for (const HardwareThread& each : topology.choose(pinning, threads)) ids.push_back(each.id);
  return ids;
}

// Numbered as Linux does: cores 0 to 31 on one socket, 32 to 63 on the other, and then their hyperthreads.
TEST(Topology, ChoosesCoresOnTwoSocketsWithHyperthreadsLast) {
  setenv("HWLOC_SYNTHETIC", "package:2 core:32 pu:2(indexes=2*64:1*2)", 1);
  const auto topology = Topology::load();
  unsetenv("HWLOC_SYNTHETIC");
  ASSERT_NE(topology, nullptr);
  EXPECT_EQ(std::tuple(topology->sockets(), topology->cores(), topology->hardware_threads()),
            std::tuple(2, 64, 128));
  EXPECT_FALSE(topology->is_this_machine());
  const std::vector<int> compact = ids_for(*topology, Pinning::kCompact, 128);
  const std::vector<int> spread = ids_for(*topology, Pinning::kSpread, 128);
  for (int i = 0; i < 128; ++i) {
    EXPECT_EQ(compact.at(i), i);
    EXPECT_EQ(spread.at(i), i / 64 * 64 + i % 2 * 32 + i % 64 / 2);
  }
}

TEST(Topology, PinsEachThreadOfAPool) {
  const auto topology = Topology::load();
  ASSERT_NE(topology, nullptr);
  const std::vector<int> ids = ids_for(*topology, Pinning::kCompact, topology->hardware_threads());
  if (ids.size() < 2 || default_threads() < 2) GTEST_SKIP() << "this needs two cores";
  std::array<std::atomic<int>, 2> visits{};
  {
    ThreadPool pool(2, Split::kArrangements);
    pool.on_joining([&](int thread) { EXPECT_TRUE(topology->bind({ids[thread]})); });
    const auto give_up = std::chrono::steady_clock::now() + std::chrono::seconds(30);
    pool.share(2, [&](std::size_t /*worker*/, std::size_t /*first*/, std::size_t /*last*/) {
      cpu_set_t allowed;
      sched_getaffinity(0, sizeof allowed, &allowed);
      EXPECT_EQ(CPU_COUNT(&allowed), 1);
      ++visits[sched_getcpu() == ids[0] ? 0 : 1];
      while (visits[0] + visits[1] < 2 && std::chrono::steady_clock::now() < give_up)
        std::this_thread::yield();
    });
  }
  EXPECT_TRUE(topology->bind(ids));
  EXPECT_EQ(std::tuple(visits[0].load(), visits[1].load()), std::tuple(1, 1));
}

}  // namespace
}  // namespace platemaze::internal
