#include <fmt/format.h>

#include "tests/io/cli/cli_test.h"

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
        for k in $(seq $n); do platemaze solve {} --to csv --shard $k/$n; done |
          cmp - <(platemaze solve lines --to csv)
      done)sh",
                          files));
  }
  EXPECT_EQ(output_of("for k in 1 2 3 4 5; do platemaze census three.txt --to csv --shard $k/5; done"),
            output_of("platemaze census three.txt --to csv"));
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
        "cp {} damaged; printf damaged | dd of=damaged bs=1 seek=5000 conv=notrunc status=none", file));
    expect_status(2, "platemaze solve damaged --shard 1/2", "checksum");
    output_of("platemaze solve damaged --shard 2/2 | cmp - <(platemaze solve lines | tail -n 5000)");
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

TEST_F(Sets, SelectsARangeFromEveryKindOfFile) {
  for (const char* files : kForms) {
    output_of(fmt::format(R"sh(for range in 1..1 4096..4097 3334..6667 8193..10000 10000..10000; do
        platemaze select {} --range $range --to line --no-answers | cmp - <(sed -n "${{range/../,}}p" lines)
      done)sh",
                          files));
  }
  expect_status(2, "platemaze select bare --range 1-3", "two dots");
  expect_status(2, "sed 103d text > lost; platemaze select lost --range 90", "lost:");
  EXPECT_EQ(expect_status(0, "platemaze select bare --range 10001..", "the input has 10,000 puzzles").out,
            "");
  EXPECT_EQ(output_of("{ yes $(head -n 1 lines) || true; } | platemaze select --range ..3 --to line | wc -l"),
            "3\n");
}

TEST_F(Cli, SelectsAsAPlainProgramDoes) {
  output_of(R"sh(plain() { python3 "$ROOT"/tests/support/plain_sets.py "$@"; }
    cat "$DATA"/corpus/{long,descents}.txt | plain with-copies | platemaze convert --to line --with-answers > set
    plain select 100 2000 14 30 < set > some; plain select 1 9999 -1 124 < set > all
    test $(wc -l < some) -gt 200
    for threads in 1 5; do
      platemaze select set -j $threads --range 100..2000 --answer 14..30 --unique --to line | cmp - some
      platemaze select set -j $threads --unique --to packed | platemaze convert --to line | cmp - all
    done
    platemaze select set --canonical --to line > canonical
    platemaze verify canonical
    test $(sort -u canonical | wc -l) = $(wc -l < all)
    cat all canonical | plain select 1 99999 -1 124 | cmp - all)sh");
  EXPECT_EQ(output_of("platemaze select three.txt --range 1 --canonical --to line"),
            "001110100011100000000000011010010000000011000000000100101010001011001111000100010100100010100001"
            "01001111100110110011010001100\n");
}

TEST_F(Sets, SamplesAlikeFromAnyFileAndInInputOrder) {
  output_of(R"sh(sample() { platemaze select "$@" --sample 300 --seed 5 --to line --with-answers; }
    sample text -j 1 > sample; sample bare -j 5 | cmp - sample
    platemaze verify sample | grep -q 300
    grep -Fxf <(cut -c -125 sample) lines | cmp - <(cut -c -125 sample))sh");
  expect_status(0, "platemaze select three.txt --sample 4", "has only 3 puzzles");
}

TEST_F(Cli, HoldsLittleMemoryForLargeSets) {
  if (kSanitized) GTEST_SKIP() << "the sanitizers need too much memory";
  const auto peak_bytes = [&](const std::string& command, int count, int threads = 2) {
    return 1024 * std::stol(output_of(fmt::format("platemaze generate --seed 1 --to packed -n {} | "
                                                  "env time -f %M platemaze {} -j {} 2>&1 >/dev/null",
                                                  count, command, threads)));
  };
  for (const char* command :
       {"select --answer 12 --canonical --to packed", "select --sample 1000 --seed 1", "survey"})
    EXPECT_LT(peak_bytes(command, 3'000'000), peak_bytes(command, 300'000) + (8 << 20)) << command;
  // With more threads, the peak depends on how many of these large batches happen to be under way at once.
  EXPECT_LT(peak_bytes("convert --witness --to csv", 3'000'000, 1),
            peak_bytes("convert --witness --to csv", 300'000, 1) + (8 << 20));
  EXPECT_LT(peak_bytes("select --unique --to packed", 3'300'000),
            peak_bytes("select --unique --to packed", 300'000) + 32 * 3'000'000);
}

TEST_F(Cli, SurveysAsAPlainProgramDoes) {
  output_of(R"sh(plain() { python3 "$ROOT"/tests/support/plain_sets.py survey; }
    platemaze survey "$DATA"/corpus/long.txt --to csv | tail -n +2 | cut -d, -f2,3 | cmp - <(plain < "$DATA"/corpus/long.txt)
    for density in 0.2 0.25 0.3 0.35; do
      platemaze generate --density $density -n 9000 --seed 3 --to line --with-answers | plain | sed "s/^/$density,/"
    done > expected
    for threads in 1 5; do
      platemaze survey --density 0.2..0.35 --steps 4 -n 9000 --seed 3 --to csv -j $threads | tail -n +2 | cut -d, -f-3 | cmp - expected
    done)sh");
  // The bounds are those of Wilson's interval for 1 in 3.
  EXPECT_THAT(
      output_of("platemaze survey --to jsonl < three.txt"),
      testing::ContainsRegex(
          R"(^\{"density":null,"answer":-1,"count":1,"share":0.3333333333,"low":0.06149[0-9]{6},"high":0.7923)"));
  EXPECT_EQ(output_of("platemaze survey --density 0 --count 3001 --seed 2 --to jsonl"),
            R"({"density":0,"answer":-1,"count":3001,"share":1,"low":0.9987215769,"high":1})"
            "\n");
  expect_status(2, "platemaze survey three.txt --count 5", "cannot be used with an input");
  expect_status(2, "platemaze survey --density 0.3 --steps 5", "a single density");
}

TEST_F(Sets, ShardsOfASurveyMergeIntoTheWhole) {
  for (const char* survey : {"--seed 1 --count 9001", "--seed 1 --count 2", "bare"}) {
    output_of(fmt::format(R"sh(for k in 1 2 3; do platemaze survey {0} --shard $k/3 --json $k.json; done
      platemaze survey {0} --json whole --svg whole.svg > whole.txt
      platemaze merge 3.json 1.json 2.json --json merged --svg merged.svg | cmp - whole.txt
      cmp whole merged; cmp whole.svg merged.svg
      python3 -c "import xml.etree.ElementTree as xml; xml.parse('whole.svg')")sh",
                          survey));
  }
  expect_status(2, "platemaze merge 1.json 3.json", "shard 2/3 is missing");
  expect_status(2, "platemaze merge 1.json 2.json 3.json 2.json", "repeated");
  expect_status(2, "platemaze survey part1 --shard 2/3 --json 2.json; platemaze merge ?.json",
                "differ in the files");
  expect_status(2, R"(platemaze survey text --shard 1/2 --json a.json; sed -i 1000y/01/10/ text
    platemaze survey text --shard 2/2 --json b.json; platemaze merge a.json b.json)",
                "differ in the files");
  expect_status(2, R"(platemaze merge 1.json "$DATA"/formats/report-v1.json)", "not from `survey`");
  expect_status(2, R"(platemaze merge "$DATA"/formats/report-v1.json 1.json)",
                "1.json: it is a report from `survey`");
  expect_status(2, R"(platemaze merge "$DATA"/formats/verify-v1.json)",
                "from `verify`, which cannot be merged");
}

TEST_F(Cli, SurveysCountPast32Bits) {
  EXPECT_THAT(output_of(R"sh(for k in 1 2; do
        platemaze survey --density 1 --seed 1 --count 6 --shard $k/2 --json - | sed -E 's/("puzzles"|"count"): 3,/\1: 3000000000,/' > $k
      done; platemaze merge 1 2 --to csv)sh"),
              HasSubstr("\n1,12,6000000000,1,"));
  EXPECT_THAT(output_of(R"(platemaze merge "$DATA"/formats/survey-v1.json --to csv)"),
              HasSubstr("\n0.4,12,922,0.922,"));
}

TEST_F(Sets, ClusterScriptsResumeStoredSetsAndSurveys) {
  write("flaky",
        "#!/bin/sh\ncase \"$*\" in *2/3*) mkdir killed 2>/dev/null && kill -9 $$;; esac\necho \"$*\" >> "
        "runs\nexec platemaze \"$@\"\n");
  const std::string script = R"(chmod +x flaky; PLATEMAZE=$PWD/flaky "$ROOT"/scripts/cluster/with-parallel )";
  expect_status(3, script + "work 3 solve bare --to csv", "1 of 3 shards unfinished");
  output_of(script + "work 3 solve bare --to csv; platemaze solve bare --to csv | cmp - work/answers.txt");
  EXPECT_EQ(output_of("wc -l < runs"), "3\n");
  expect_status(2, "cat part1 >> bare; " + script + "work 3 solve bare --to csv", "bare has changed");
  expect_status(2, script + "other 2 solve bare --shard 1/2", "leave out --shard");
  expect_status(2, "touch 2.txt; " + script + ". 2 solve bare", "has other files");
  expect_status(3, "rmdir killed; " + script + "counts 3 survey --seed 1 -n 999 --to csv", "1 of 3");
  EXPECT_EQ(output_of(script + "counts 3 survey --seed 1 -n 999 --to csv"),
            output_of("platemaze survey --seed 1 -n 999 --to csv"));
  EXPECT_EQ(output_of(script + "counts 3 survey --seed 1 -n 999 --to jsonl"),
            output_of("platemaze survey --seed 1 -n 999 --to jsonl"));
  expect_status(2, "sed -i 30s/./l/ three.txt; " + script + "damaged 2 solve three.txt --keep-going",
                "could not be read");
  EXPECT_EQ(read("damaged/answers.txt"), "22\nerror\n14\n");
}

}  // namespace
}  // namespace platemaze::internal
