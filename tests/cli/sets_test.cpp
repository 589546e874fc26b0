#include <fmt/format.h>

#include "tests/cli/cli_test.h"

namespace platemaze::internal {
namespace {

// One set of 10,000 puzzles, in every kind of file that is sought in differently.
class Sets : public Cli {
 protected:
  Sets() {
    output_of(R"sh(make() { platemaze generate --seed 1 --count 10000 "$@"; }
      make --to line > lines; make > text; make -o text.gz; make --to npy > npy
      make --to packed > bare; make --to packed --with-answers > answered
      for k in 1 2 3; do make --to packed --shard $k/3 | tee part$k; done > joined
      make --shard 2/3 > text2)sh");
  }

  static constexpr std::array kForms = {
      "text", "text.gz", "npy", "bare", "answered", "joined", "part1 part2 part3", "part1 text2 part3"};
};

TEST_F(Sets, ShardsJoinIntoTheWholeOutput) {
  for (const char* files : kForms) {
    output_of(fmt::format(R"sh(for n in 3 7; do
        for k in $(seq $n); do platemaze solve {} --format csv --shard $k/$n; done |
          cmp - <(platemaze solve lines --format csv)
      done)sh",
                          files));
  }
  EXPECT_EQ(output_of("for k in 1 2 3 4 5; do platemaze census three.txt --format csv --shard $k/5; done"),
            output_of("platemaze census three.txt --format csv"));
  EXPECT_EQ(run("sed -i 30s/./l/ three.txt; for k in 1 2 3; do platemaze solve three.txt --keep-going "
                "--shard $k/3; echo $?; done")
                .out,
            "22\n0\nerror\n2\n14\n0\n");
  expect_status(2, "cat text | platemaze solve --shard 1/2", "needs a stored file");
  expect_status(2, "head -c -20 bare > cut; platemaze solve cut --shard 1/2", "cut short");
}

TEST_F(Sets, AShardLeavesTheOthersPartOfAPackedFileUnread) {
  for (const char* file : {"bare", "answered"}) {
    output_of(fmt::format(
        "cp {} spoilt; printf spoilt | dd of=spoilt bs=1 seek=5000 conv=notrunc status=none", file));
    expect_status(2, "platemaze solve spoilt --shard 1/2", "checksum");
    output_of("platemaze solve spoilt --shard 2/2 | cmp - <(platemaze solve lines | tail -n 5000)");
  }
}

TEST_F(Sets, ShardsOfVerifyEachSeeTheirOwnAnswers) {
  output_of(
      "platemaze solve bare | sed 6000s/.*/99/ > claims; platemaze export three.txt -o tests; echo 5 > "
      "tests/02.out");
  expect_status(0, "platemaze verify bare --answers claims --shard 1/3", "OK: 3333 ");
  expect_status(1, "platemaze verify bare --answers claims --shard 2/3", "puzzle 6000 ");
  expect_status(0, "platemaze verify bare --answers claims --shard 3/3", "OK: 3334 ");
  expect_status(1, "echo 12 >> claims; platemaze verify bare --answers claims --shard 3/3", "1 extra");
  EXPECT_EQ(run("for k in 1 2 3; do platemaze verify tests --shard $k/3 >&2; echo $?; done").out,
            "0\n1\n0\n");
}

}  // namespace
}  // namespace platemaze::internal
