#include <filesystem>

#include "tests/io/cli/cli_test.h"

namespace platemaze::internal {
namespace {

TEST_F(Cli, SolvesTheCorpusInEveryMode) {
  EXPECT_THAT(output_of(R"("$ROOT"/scripts/every-mode platemaze "$DATA"/corpus/{shortcuts,longest}.txt)"),
              HasSubstr("agree"));
}

// To see why it differs: scripts/signature build/platemaze | diff tests/data/signature.txt -
TEST_F(Cli, KeepsItsSignature) {
  EXPECT_EQ(output_of(R"("$ROOT"/scripts/signature platemaze)"),
            contents_of(source_path("tests/data/signature.txt")));
}

TEST_F(Cli, StandsInForAJudgedSolution) { EXPECT_EQ(output_of("platemaze < three.txt"), kThreeAnswers); }

TEST_F(Cli, ReadsOrdinaryFilesFromAPathAndAPipe) {
  for (const auto& entry : std::filesystem::directory_iterator(source_path("tests/data/inputs/ordinary"))) {
    write("in", contents_of(entry.path()));
    EXPECT_EQ(output_of("platemaze solve in"), kThreeAnswers) << entry.path();
    EXPECT_EQ(output_of("cat in | platemaze solve"), kThreeAnswers) << entry.path();
  }
}

TEST_F(Cli, NamesTheLineOfDamage) {
  for (const std::string place :
       {"short-row.txt:32: puzzle 2", "long-row.txt:7: puzzle 1", "digit-two.txt:55: puzzle 3",
        "letter-o-in-first-row.txt:26: puzzle 2", "title-inside-a-puzzle.txt:40: puzzle 2",
        "row-missing.txt:74: puzzle 3", "count-wrong.txt:1:", "cut-short.gz:", "no-puzzles.txt:1:"}) {
    const std::string file = "\"$DATA\"/inputs/damaged/" + place.substr(0, place.find(':'));
    expect_status(2, "platemaze solve " + file, place);
    expect_status(2, "cat " + file + " | platemaze solve", "<stdin>" + place.substr(place.find(':')));
  }
  EXPECT_EQ(run(R"(platemaze solve "$DATA"/inputs/damaged/digit-two.txt)").out, "22\n-1\n");
  EXPECT_EQ(expect_status(2, "platemaze solve three.txt absent.txt", "cannot open absent.txt").out,
            kThreeAnswers);
}

TEST_F(Cli, ReadsOrRefusesDoubtfulFiles) {
  EXPECT_EQ(output_of(R"(platemaze solve "$DATA"/inputs/doubtful/true-and-false.txt)"), kThreeAnswers);
  for (const std::string place : {"after-code.cpp:2: puzzle 1: 'todo.push' is not a cell",
                                  "elided-print.txt:3: puzzle 2: this line seems to mark",
                                  "fenced-json.md:9: puzzle 1: this is a second number",
                                  "json-then-text.txt:190: puzzle 2: JSON cannot be mixed",
                                  "line-cut-short.txt:2: puzzle 2: these digits",
                                  "side-by-side.txt:1: puzzle 1: these labels show five plates",
                                  "spreadsheet-number.txt:2: puzzle 2: a spreadsheet",
                                  "starred-comment.java:2: puzzle 1: '*' comes before the cells",
                                  "text-then-json.txt:56: puzzle 3: this is a second number",
                                  "utf16-then-utf8.txt:26: puzzle 2: the text changes its encoding",
                                  "wide-digits.txt:26: puzzle 2: '\uff11' is not a cell"}) {
    const std::string file = "\"$DATA\"/inputs/doubtful/" + place.substr(0, place.find(':'));
    expect_status(2, "platemaze solve " + file, place);
    expect_status(2, "cat " + file + " | platemaze solve", "<stdin>" + place.substr(place.find(':')));
  }
}

TEST_F(Cli, CountsOrRefusesTheLinesThatItPassesOver) {
  const std::string solve = R"(cp "$DATA"/inputs/ordinary/comments.txt in; platemaze solve three.txt in )";
  expect_status(0, solve + "--stats", "\n3 lines skipped, the first at in:1\n");
  expect_status(2, solve + "--strict", "in:1: puzzle 4: the line is not");
  expect_status(0, "platemaze solve three.txt --strict --stats", "\n0 lines skipped\n");
}

// The frame that zstd skips is as pzstd writes one.
TEST_F(Cli, ReadsPaddedAndMixedCompression) {
  EXPECT_EQ(
      output_of(
          R"({ gzip < three.txt; head -c 9999 /dev/zero; printf 'P*M\x18\4\0\0\0size'; zstd < three.txt; } | platemaze solve)"),
      std::string(kThreeAnswers) + kThreeAnswers);
  expect_status(2, "cat three.txt | zstd --long=28 | platemaze solve", "limit of 128 MiB");
}

TEST_F(Cli, RefusesHugeDamagedJsonInBoundedMemory) {
  if (kSanitized) GTEST_SKIP() << "the sanitizers need too much memory";
  for (const std::string list : {R"("puzzles")", R"("plates")", R"("puzzles":[],"plates")"}) {
    for (const std::string element : {"0", "[]", "{}"}) {
      write("in.py", "print('{" + list + ":[' + '" + element + ",' * 5000000 + '0]}')");
      expect_status(
          2,
          "python3 in.py > in; ulimit -v 200000; platemaze solve -j 1 --keep-going in 2>&1 >out | sed -n 1p",
          "in:1: ");
    }
  }
}

TEST_F(Cli, EndsCleanlyWhenAThreadCannotStart) {
  if (kSanitized) GTEST_SKIP() << "the sanitizers need too much memory";
  const std::string generate = "ulimit -v 200000; platemaze generate --seed 1 ";
  EXPECT_EQ(output_of(generate + "-n 200000 -j 1 | wc -l"), "5000000\n");
  // Threads start as work comes, so only an endless job is sure to need them all.
  expect_status(3, generate + "-n 100000000000000 -j 64 -o /dev/null", "platemaze: ");
}

TEST_F(Cli, KeepsGoingWithAnswersAligned) {
  const std::string solve =
      R"(cp "$DATA"/inputs/damaged/short-row.txt in; platemaze solve --keep-going in three.txt )";
  expect_status(2, solve + "-o out", "1 of 6 puzzles");
  EXPECT_EQ(read("out"), "22\nerror\n14\n22\n-1\n14\n");
  EXPECT_EQ(run(solve + "--to csv").out, "puzzle,answer\n1,22\n2,error\n3,14\n4,22\n5,-1\n6,14\n");
  EXPECT_THAT(run(solve + "--to jsonl").out, StartsWith(R"({"puzzle":1,"answer":22}
{"puzzle":2,"answer":null,"error":"in:32: puzzle 2: the line has 4 cells; a row has 5, a plate 25 and a puzzle 125: \"0 0 0 1\""}
{"puzzle":3,"answer":14})"));
}

TEST_F(Cli, ReadsAFolderInNaturalOrder) {
  EXPECT_EQ(output_of("mkdir t; split -l 25 three.txt; mv xaa t/1.in; mv xab t/2.in; mv xac t/10.in; echo 5 "
                      "> t/1.out; platemaze solve t"),
            kThreeAnswers);
  expect_status(2, "mkdir empty; platemaze solve empty", "no NAME.in files");
}

TEST_F(Cli, AnswersALivePeerAtOnce) {
  EXPECT_EQ(output_of(R"(
    for threads in 1 2 8; do
      coproc oracle { platemaze solve -j $threads; }
      for burst in 1 300 1 1; do
        head -n $burst "$DATA"/corpus/crowded.txt >&"${oracle[1]}"
        for ((i = 0; i < burst; i++)); do read -r -t 60 answer <&"${oracle[0]}"; done
        head -n 25 three.txt >&"${oracle[1]}"
        read -r -t 60 answer <&"${oracle[0]}"
        printf %s "$answer"
      done
      pid=$oracle_PID; fd=${oracle[1]}; exec {fd}>&-; wait "$pid"
    done)"),
            std::string(24, '2'));
}

TEST_F(Cli, SharesOneCrowdedPuzzleWithNoFlag) {
  const Ran ran = run(R"(sed -n 2p "$DATA"/corpus/crowded.txt | platemaze solve --stats -j 2)");
  EXPECT_EQ(ran.out, "16\n");
  EXPECT_THAT(ran.err, testing::ContainsRegex("puzzles shared by threads +1\n"));
  EXPECT_THAT(ran.err, testing::ContainsRegex("  the sweep +1 +100.000%"));
}

TEST_F(Cli, KeepsMemoryFlat) {
  if (kSanitized) GTEST_SKIP() << "the sanitizers need too much memory";
  const auto peak_kib = [&](int puzzles) {
    return std::stoi(output_of("{ yes '1 1 0 1 1' || true; } | head -n " + std::to_string(puzzles * 25) +
                               " | env time -f %M platemaze solve -j 2 2>&1 >/dev/null"));
  };
  const int small = peak_kib(200000);
  EXPECT_LT(small, 64 << 10);
  EXPECT_LT(peak_kib(2000000), small + (8 << 10));
}

TEST_F(Cli, RefusesEndlessLinesInBoundedMemory) {
  const std::string capped = kSanitized ? "" : "ulimit -v 400000; ";
  expect_status(2, capped + "head -c 1G /dev/zero | tr '\\0' 1 | platemaze solve -j 2",
                "<stdin>:1: puzzle 1: the line is longer");
  expect_status(2, capped + "cp three.txt in; truncate -s 1G in; platemaze solve -j 2 in",
                "in:76: puzzle 4: the line is longer");
  expect_status(2, capped + R"({ echo '{"a":'; yes 1,; } | platemaze solve -j 2)", "larger than the limit");
}

TEST_F(Cli, WritesWitnessesAndCensuses) {
  write("open", std::string(125, '1') + "\n" + std::string(125, '0'));
  EXPECT_EQ(
      output_of("platemaze solve --witness --to jsonl open"),
      R"({"puzzle":1,"answer":12,"order":[0,2,3,4,1],"turns":[0,0,0,0,0],"path":[[0,0,0],[0,0,1],[0,0,2],[0,0,3],[0,0,4],)"
      R"([0,1,4],[0,2,4],[0,3,4],[0,4,4],[1,4,4],[2,4,4],[3,4,4],[4,4,4]]})"
      "\n"
      R"({"puzzle":2,"answer":-1,"order":null,"turns":null,"path":null})"
      "\n");
  EXPECT_EQ(output_of("platemaze solve --witness --to csv open"),
            "puzzle,answer,order,turns,path\n1,12,0 2 3 4 1,0 0 0 0 0,000 001 002 003 004 014 024 034 044 "
            "144 244 344 444\n2,-1,,,\n");
  EXPECT_EQ(output_of("platemaze census open"), "12:122880\n-1:122880\n");
  EXPECT_EQ(output_of("head -n 25 three.txt | platemaze census --to csv"),
            "puzzle,length,count\n1,-1,122860\n1,22,18\n1,24,2\n");
  EXPECT_EQ(output_of("head -n 25 three.txt | platemaze census --to jsonl"),
            "{\"puzzle\":1,\"counts\":{\"-1\":122860,\"22\":18,\"24\":2}}\n");
  output_of(R"(for split in auto puzzles arrangements; do
    cut -c 1-125 "$DATA"/corpus/census.txt | platemaze census -j 3 --split $split | cmp - <(cut -c 127- "$DATA"/corpus/census.txt)
  done)");
}

}  // namespace
}  // namespace platemaze::internal
