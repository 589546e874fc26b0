#include <gtest/gtest.h>

#include "engine/core/random.h"
#include "io/read/stream/inputs.h"
#include "io/read/stream/puzzle_stream.h"
#include "io/system/cores.h"
#include "io/system/input_file.h"
#include "io/text/escaping.h"
#include "tests/support/reading.h"
#include "tests/support/sandbox.h"

namespace platemaze::internal {
namespace {

TEST(Inputs, SortNaturally) {
  const std::vector<std::string> sorted = {"02.in", "2.in", "10.in", "a", "a9/1.in", "a10/1.in", "b"};
  for (std::size_t i = 0; i < sorted.size(); ++i) {
    for (std::size_t j = 0; j < sorted.size(); ++j) EXPECT_EQ(naturally_before(sorted[i], sorted[j]), i < j);
  }
}

// Some CPUs copy far more slowly if the two places differ by a few bytes within a page.
TEST(ReadBuffer, IsAsFarIntoItsPageAsTheBytesAreInTheFile) {
  const Sandbox folder;
  std::string text(40'000, 'x');
  for (std::size_t i = 0; i < text.size(); ++i) text[i] = static_cast<char>(i % 251);
  folder.write("file", text);
  const InputFile file(folder.path("file"));
  ReadBuffer buffer;
  for (const std::size_t offset : {0, 1, 4093, 4096, 8189, 20'001}) {
    const std::string_view bytes = file.read_at(offset, offset / 2 + 1, buffer);
    EXPECT_EQ(bytes, text.substr(offset, offset / 2 + 1));
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(bytes.data()) % ReadBuffer::kPage, offset % ReadBuffer::kPage);
  }
}

// The puzzles that a file gives before any error, and then that error's cause.
std::pair<std::vector<Puzzle>, std::string> read_by_ranges(const std::string& path, std::size_t size) {
  ThreadPool pool(2);
  std::vector<Puzzle> puzzles;
  try {
    stream_puzzles({.inputs = list_inputs({path}), .chunk_size = size}, pool,
                   {.deliver = [&](StreamedBatch& batch) {
                     puzzles.insert(puzzles.end(), batch.puzzles.begin(), batch.puzzles.end());
                   }});
  } catch (const BadInput& error) {
    return {puzzles, error.what()};
  }
  return {puzzles, ""};
}

TEST(FileRanges, GiveWhatAStreamGivesOfBinaryFilesWholeJoinedOrDamaged) {
  const Sandbox folder;
  Random random(3);
  for (const std::string format : {"packed", "packed --with-answers", "npy"}) {
    ASSERT_EQ(folder.run("platemaze generate --seed 1 --count 9000 -o set --to " + format).status, 0);
    const std::string set = folder.read("set");
    for (int trial = 0; trial < 12; ++trial) {
      std::string bytes = set + set;
      const int at = trial < 6 ? static_cast<int>(set.size()) - 30 + random.below(60)
                               : 20 + random.below(static_cast<int>(set.size()));
      if (trial % 3 == 1) bytes.resize(at);
      if (trial % 3 == 2) bytes[at] ^= 0x42;
      folder.write("file", bytes);
      const Reading streamed = read_in_pieces(bytes, 1 << 16);
      const auto [puzzles, error] = read_by_ranges(folder.path("file"), trial % 2 == 0 ? 1000 : 100'000);
      ASSERT_TRUE(puzzles == streamed.puzzles) << format << ' ' << trial;
      EXPECT_EQ(error.empty(), !streamed.fatal);
      EXPECT_TRUE(!streamed.fatal || error.find(streamed.fatal->cause) != std::string::npos) << error;
    }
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
