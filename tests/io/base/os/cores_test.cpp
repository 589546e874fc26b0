#include "io/base/os/machine/system.h"

#include <gtest/gtest.h>

#include "io/base/quota/quota.h"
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

TEST(Cores, HaveANameOnAnyArchitecture) {
  EXPECT_EQ(cpu_name_in("processor\t: 0\nmodel name\t: Some CPU\n"), "Some CPU");
  EXPECT_EQ(cpu_name_in("CPU implementer\t: 0x41\nCPU part\t: 0xd40\n"), "Arm Neoverse V1");
  EXPECT_EQ(cpu_name_in("CPU implementer\t: 0x61\nCPU part\t: 0x022\n"),
            "AArch64 CPU of implementer 0x61, part 0x022");
}

}  // namespace

}  // namespace platemaze::internal
