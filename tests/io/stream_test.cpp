#include <gtest/gtest.h>

#include "io/read/stream/inputs.h"
#include "io/system/cores.h"
#include "io/text/escaping.h"
#include "tests/support/sandbox.h"

namespace platemaze::internal {
namespace {

TEST(Inputs, SortNaturally) {
  const std::vector<std::string> sorted = {"02.in", "2.in", "10.in", "a", "a9/1.in", "a10/1.in", "b"};
  for (std::size_t i = 0; i < sorted.size(); ++i) {
    for (std::size_t j = 0; j < sorted.size(); ++j) EXPECT_EQ(naturally_before(sorted[i], sorted[j]), i < j);
  }
}

TEST(Printable, EscapesWhatCouldDriveATerminal) {
  EXPECT_EQ(printable("예제 \x1b[2J\xff\u009b\xe2\x80\xae\n"), "예제 \\x1b[2J\\xff\\u009b\\u202e\\n");
  EXPECT_EQ(printable("예제예제", 2), "예제...");
}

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
