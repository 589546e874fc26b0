#include "io/os/machine/cores.h"

#include <gtest/gtest.h>

#include "tests/support/sandbox.h"

namespace platemaze::internal {
namespace {

TEST(Cores, HonourTheTightestQuota) {
  const Sandbox root;
  EXPECT_EQ(cpu_quota(root.path("")), std::nullopt);
  root.write("proc/self/cgroup", "0::/pod/box\n");
  root.write("sys/fs/cgroup/pod/box/cpu.max", "max 100000\n");
  EXPECT_EQ(cpu_quota(root.path("")), std::nullopt);
  root.write("sys/fs/cgroup/pod/cpu.max", "150000 100000\n");
  EXPECT_EQ(cpu_quota(root.path("")), 1.5);
  root.write("proc/self/cgroup", "5:cpuset:/\n4:cpu,cpuacct:/docker/a\n");
  root.write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "50000\n");
  root.write("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
  EXPECT_EQ(cpu_quota(root.path("")), 0.5);
}

}  // namespace

}  // namespace platemaze::internal
