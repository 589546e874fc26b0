#include "tests/io/cli/cli_test.h"

namespace platemaze::internal {
namespace {

TEST_F(Cli, ConvertsBetweenAllFormatsWithoutLoss) {
  output_of(R"(
    { cat "$DATA"/corpus/random.txt{,,}; sed -n '1s/ .*//p; 2s/ .*/ 999/p; 3s/ .*/ 0/p; 4s/ .*//p' "$DATA"/corpus/long.txt; } > set
    for first in judge line jsonl packed; do
      platemaze convert set --to $first -j 1 -o once.zst
      cat set | platemaze convert --to $first -j 3 | cmp - <(zstd -dc once.zst)
      for second in judge line jsonl packed; do
        platemaze convert once.zst --to $second | platemaze convert --to line | cmp - set
      done
    done)");
  EXPECT_EQ(output_of(R"(platemaze convert "$DATA"/inputs/ordinary/notes.md --no-answers)"),
            read("three.txt"));
  EXPECT_EQ(output_of("platemaze convert three.txt --with-answers --to line | cut -c 127-"), kThreeAnswers);
}

TEST_F(Cli, VerifiesClaimsWhereverTheyAre) {
  for (const std::string name :
       {"notes.md", "editor.prob", "labelled-korean.txt", "lines-with-answers.txt"}) {
    EXPECT_EQ(output_of("platemaze verify \"$DATA\"/inputs/ordinary/" + name), "OK: 3 answers right\n");
  }
  output_of("printf '22 -1\\r\\n14' | platemaze verify three.txt --answers -");
  output_of(
      "mkdir t; head -n 25 three.txt > t/a.in; echo 22 > t/a.out; tail -n 25 three.txt > t/b.in; echo 14 > "
      "t/b.out; platemaze verify t");
  expect_status(1, "echo 16 > t/b.out; platemaze verify t", "puzzle 2 (t/b.in): expected 14, claimed 16");
  expect_status(1, "rm t/b.out; platemaze verify t", "1 missing");
}

TEST_F(Cli, ReadsEveryTestOfAFolderAndNothingHidden) {
  output_of(R"(mkdir -p t/{input,output,.ipynb_checkpoints} elsewhere; split -l 25 three.txt
    mv xaa t/input1.txt; echo 22 > t/output1.txt; mv xab t/input/input02.txt; echo -1 > t/output/output02.txt
    echo junk > t/.ipynb_checkpoints/1.in; mv xac elsewhere/3.in; echo 16 > elsewhere/3.out
    ln -s .. t/input/loop; ln -s input t/again; touch t/notes.txt)");
  EXPECT_EQ(expect_status(0, "platemaze verify t",
                          "skipping 1 file not named NAME.in or inputN.txt, such as t/notes.txt")
                .out,
            "OK: 2 answers right\n");
  expect_status(1, "ln -s ../elsewhere t/linked; platemaze verify t",
                "(t/linked/3.in): expected 14, claimed 16");
}

TEST_F(Cli, TellsAnUnknownLayoutFromWrongAnswers) {
  const std::string verify = "' | platemaze verify three.txt --answers -";
  expect_status(0, R"(printf 'Puzzle,Answer,Seconds\n1,22,1\n2,-1,1\n3,14,1)" + verify, "OK: 3");
  expect_status(1, R"(printf 'Case #1: 22\nCase #2: -1\nCase #3: 16)" + verify, "1 wrong");
  expect_status(2, R"(printf 'Case #1: 22\nCase #3: 14\n)" + verify, "out of order");
  expect_status(2, R"(printf 'best 22 moves\n)" + verify,
                "<stdin>:1: the layout of the answers is not understood");
  expect_status(2, R"(printf '22 150\n-1 90\n14 70\n)" + verify, "several numbers");
}

TEST_F(Cli, FailsWrongMissingAndExtraAnswers) {
  const std::string verify = " | platemaze verify three.txt --answers -";
  expect_status(1, "echo 22 12 14" + verify, "puzzle 2 (three.txt): expected -1, claimed 12");
  expect_status(1, "echo 22 None 14" + verify, "claimed \"None\"");
  expect_status(2, "printf '22 \\033x 14'" + verify, "\"22 \\x1bx 14\"");
  expect_status(1, "echo 22 -1" + verify, "1 missing");
  expect_status(1, "echo 22 -1 14 12" + verify, "1 extra");
  expect_status(1, "true" + verify, "No answers");
  expect_status(1, "platemaze verify three.txt", "No answers");
  expect_status(1, R"(sed 's/ .*/ 13/' "$DATA"/corpus/long.txt | platemaze verify)", "and 590 more");
  expect_status(2, "platemaze solve three.txt --to csv | sed 2d" + verify, "out of order");
}

TEST_F(Cli, ReplaysWitnesses) {
  for (const std::string format : {"plain", "csv", "jsonl"}) {
    EXPECT_EQ(output_of("platemaze solve three.txt --witness -o results --to " + format +
                        "; platemaze verify three.txt --answers results"),
              "OK: 3 answers right, 2 with a sound witness\n");
    expect_status(1, "sed 's/444/443/; s/4,4,4]]/4,4,3]]/' results | platemaze verify three.txt --answers -",
                  "does not end at the exit");
  }
}

TEST_F(Cli, StopsIfAnInputChanges) {
  output_of(R"(mkfifo out; for seed in 1 2; do for to in judge packed jsonl csv; do
    platemaze generate --seed $seed --count 60000 --density 0.6 --to $to -o $seed-$to; done; gzip -1k $seed-judge; done)");
  // Its output is a full pipe, which holds it in the middle of the input.
  const auto changing = [&](const std::string& form, const std::string& inputs, const std::string& change) {
    const Ran ran = run("f=" + form + "; cp 1-$f set; cp 1-$f later; platemaze solve -j 1 --witness " +
                        inputs + " > out & exec < out; read -r; " + change + "; cat > /dev/null; wait $!");
    return ran.status == 3 && ran.err.find("changed during the run") != std::string::npos;
  };
  for (const std::string form : {"judge", "jsonl", "csv", "judge.gz"}) {
    for (const std::string change : {"cp 2-$f set", "truncate -s -250 set", "cat 2-$f >> set"})
      EXPECT_TRUE(changing(form, "set", change)) << form << ": " << change;
  }
  EXPECT_TRUE(changing("judge", "< set", "cp 2-$f set"));
  EXPECT_TRUE(changing("packed", "set later", "cp 2-$f new; mv new later"));
  // A file that is renamed or replaced once it is open is still read as it was.
  EXPECT_FALSE(changing("judge", "set", "chmod 600 set; mv set moved; cp 2-$f set"));
}

TEST_F(Cli, StoresNoPuzzlesThatALostRowMayHaveShifted) {
  output_of("platemaze generate --seed 1 --count 9 | sed 3d > set");
  for (const std::string command : {"solve", "convert", "survey", "solve --shard 1/2"})
    expect_status(2, "platemaze " + command + " set --keep-going -o out", "may have been misread");
  expect_status(2, "platemaze show set", "may be wrong");
  EXPECT_THAT(run("platemaze solve set --keep-going").out, testing::EndsWith("\nerror\n"));
  EXPECT_EQ(output_of("ls"), "set\nthree.txt\n");
}

TEST_F(Cli, KeepsWhatIsAddedToAFileDuringItsRewrite) {
  // The pipe is opened only once the file has been read.
  expect_status(3, R"(mkfifo later; cp three.txt set; platemaze convert set later -o set &
    exec 3> later; cat three.txt >> set; cat three.txt >&3; exec 3>&-; wait $!)",
                "changed during the run");
  EXPECT_EQ(read("set"), read("three.txt") + read("three.txt"));
}

TEST_F(Cli, ReadsEveryEmptySetThatItWrites) {
  for (const std::string to : {"judge", "line", "jsonl", "csv", "csv --with-answers", "packed", "npy"}) {
    for (const std::string name : {"empty", "empty.gz", "empty.zst"}) {
      EXPECT_EQ(output_of("e=" + name + "; platemaze select three.txt --answer 90.. -o $e --to " + to + R"(
        platemaze solve $e; cat $e | platemaze solve; platemaze solve $e --shard 1/2; platemaze solve $e three.txt $e)"),
                kThreeAnswers)
          << to << " in " << name;
    }
  }
  output_of(R"(for from in line json packed npy; do platemaze solve --from $from < /dev/null; done
    printf '\xef\xbb\xbf"cells";"answer"\r\n' | platemaze solve; printf 'cells\ncells\n' | platemaze solve)");
  expect_status(2, "platemaze export three.txt -o t; true > t/02.in > t/02.out; platemaze verify t",
                "t/02.in is empty");
  for (const std::string before : {"cells ", "cells # ", "cells = [", "{\"cells\":\""}) {
    write("one", before + std::string(125, '1'));
    EXPECT_EQ(run("platemaze solve one").status, 2) << before;
  }
  EXPECT_EQ(
      output_of(
          R"sh(echo "{\"cells\":[$(yes true | head -n 125 | paste -sd,)]}" > one; platemaze solve one)sh"),
      "12\n");
  for (const std::string text : {"\\n", "notes\\n", "notes\\ncells\\n"})
    expect_status(2, "printf '" + text + "' | platemaze solve", "no puzzles");
}

TEST_F(Cli, PassesNothingOnNoPuzzles) {
  output_of(
      "touch none; platemaze convert none --to packed -o packed; platemaze convert three.txt --with-answers "
      "> set");
  for (const std::string empty : {"none", "packed", "none packed", "none --shard 1/2", "packed --shard 2/2"})
    expect_status(2, "platemaze verify " + empty, "has no puzzles");
  for (const std::string command :
       {"verify --answers none < none", "check --tests none -- false",
        "check --tests packed --shard 2/2 -- false", "check --batch --tests none --tests packed -- false",
        "bench --tests none -- false", "export none -o tests"})
    expect_status(2, "platemaze " + command, "has no puzzles");
  output_of(R"(for k in {1..5}; do platemaze verify none set --shard $k/5; done
    platemaze check --tests none --tests set -- platemaze solve; platemaze check --batch --tests set --tests none -- platemaze solve)");
}

TEST_F(Cli, ValidatesStrictly) {
  output_of(
      "head -n 25 three.txt > good; platemaze validate good; platemaze validate --dialect testlib < good");
  expect_status(42, "platemaze validate --dialect icpc good", "");
  for (const std::string damage : {"sed 's/$/\\r/'", "sed '3s/$/ /'", "sed '3s/ /  /'", "sed '3s/0/2/'",
                                   "sed 3d", "sed '$a\\\\'", "head -c -1", "gzip"}) {
    expect_status(2, damage + " < good > bad; platemaze validate bad", "expected");
    expect_status(3, "platemaze validate --dialect testlib bad", "bad:");
    expect_status(43, "platemaze validate --dialect icpc < bad", "<stdin>:");
  }
}

}  // namespace
}  // namespace platemaze::internal
