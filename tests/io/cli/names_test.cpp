// What an output's name means, and which files it may replace.

#include "io/puzzles/stream/endings.h"
#include "io/runner/languages.h"
#include "tests/io/cli/cli_test.h"

namespace platemaze::internal {
namespace {

class Names : public Cli {
 protected:
  // The command must be refused, and change no file.
  void expect_kept(const std::string& command, const std::string& message) {
    const std::string files = "find . -type f -exec cksum {} + | sort";
    const std::string before = output_of(files);
    expect_status(2, "platemaze " + command, message);
    EXPECT_EQ(output_of(files), before) << command;
  }
};

TEST_F(Names, ChooseTheFormat) {
  const auto expect_same = [&](const std::string& command, const std::string& name, const std::string& option,
                               int status = 0) {
    const Ran named = run("platemaze " + command + " -o " + name);
    const Ran told = run("platemaze " + command + " " + option);
    EXPECT_EQ(std::tuple(named.status, told.status, output_of("zstd -dcf " + name)),
              std::tuple(status, status, told.out))
        << command << " -o " << name;
  };
  for (const std::string command : {"generate --seed 1", "convert three.txt", "select three.txt --range 2"}) {
    expect_same(command, "a.csv", "--to csv");
    expect_same(command, "a.JSONL.zst", "--to jsonl");
    expect_same(command, "a.Npy", "--to npy");
    expect_same(command, "a.pmz.ZST", "--to packed");
    expect_same(command, "a.csv.in", "--to judge");
    expect_same(command + " --to line", "a.csv", "");
    expect_same(command + " --to jsonl", "a.json", "");
  }
  for (const std::string command : {"solve three.txt", "census three.txt", "survey three.txt"}) {
    expect_same(command, "b.csv", "--to csv");
    expect_same(command, "b.ndjson", "--to jsonl");
    expect_same(command + " --to plain", "b.csv", "");
  }
  expect_same("solve three.txt", "b.npy", "--to npy");
  expect_same("survey three.txt", "b.svg", "--svg -");
  expect_same("survey three.txt", "survey.json", "--json -");
  expect_same("merge survey.json", "b.csv", "--to csv");
  expect_same(R"(merge "$DATA"/formats/report-v1.json)", "b.html", "--html -", 1);
  expect_same(R"(merge "$DATA"/formats/report-v1.json)", "b.xml", "--junit -", 1);
  expect_status(1, "echo 22 12 14 | platemaze verify three.txt --answers - -o b.json", "");
  EXPECT_THAT(read("b.json"), testing::AllOf(StartsWith("{"), HasSubstr("claimed 12")));
}

TEST_F(Names, AreRefusedIfTheyStandForWhatIsNotWritten) {
  for (const std::string command :
       {"generate -o a.xlsx", "generate -o a.json", "generate --to csv -o a.tsv.gz",
        "convert three.txt -o a.tar.gz", "solve three.txt -o a.pmz", "solve three.txt --to csv -o a.PNG",
        "census three.txt -o a.npy", "show three.txt -o a.csv", "survey three.txt --svg a.png",
        "survey three.txt --to csv -o a.svg", "survey three.txt --csv a.json", "verify three.txt -o a.html",
        "scale three.txt --trace a.csv", "check --junit a.html -- false", "bench -o a.cpp -- false",
        R"(merge "$DATA"/formats/report-v1.json -o a.svg)",
        "validate three.txt --testOverviewLogFileName a.py"})
    expect_kept(command, "implies; use the extension");
  for (const std::string command :
       {"export three.txt -o a.zip", "check --save a.pmz -- false", "check --feedback a.html -- false"})
    expect_kept(command, "writes a folder");
}

TEST_F(Names, OfEveryLanguageAreThoseOfSources) {
  for (const Language& language : built_in_languages()) {
    for (const std::string& ending : language.extensions)
      EXPECT_TRUE(is_named_as_source("a" + ending)) << ending;
  }
}

TEST_F(Names, NeverLetResultsReplaceASet) {
  output_of(R"(for name in set.txt set.csv set.npy set.jsonl.gz; do platemaze convert three.txt -o $name; done
    platemaze convert three.txt --to packed -o set; cp "$DATA"/inputs/ordinary/nested.json .
    sed 3s/0/2/ three.txt > damaged.txt; seq -f '# line %g of a long header' 9000 | cat - three.txt > comments.txt)");
  for (const std::string name :
       {"set.txt", "set.csv", "set.npy", "set.jsonl.gz", "set", "comments.txt", "damaged.txt"})
    expect_kept("solve -o " + name + " three.txt", "would replace the puzzles in " + name);
  for (const std::string command :
       {"census three.txt -o set", "show three.txt -o set", "survey three.txt --csv set.csv",
        "verify three.txt --json nested.json", "check --html set -- false"})
    expect_kept(command, "would replace the puzzles");
  expect_kept("solve three.txt >> three.txt", "standard output goes to the input");
  expect_kept("convert < three.txt >> three.txt", "standard output goes to the input");
  EXPECT_EQ(output_of("platemaze generate --seed 1 --to line -o set; wc -l < set"), "1\n");
}

TEST_F(Names, NeverLetAnythingReplaceCode) {
  output_of(
      R"(cp /bin/true program; echo '#!/bin/sh' > script; echo 'print(12)' > a.py; ln -s a.py link; cp "$DATA"/solvers/loops.cpp ann.txt)");
  for (const std::string name : {"program", "script", "ann.txt", "link"}) {
    for (const std::string command : {"generate -o ", "solve three.txt -o ", "survey three.txt --csv "})
      expect_kept(command + name, "is a source or a program");
  }
  expect_kept("survey three.txt --csv a.py", "the output's name is missing");
}

TEST_F(Names, AreNeverOptions) {
  for (const std::string command :
       {"solve three.txt -o --stats", "check --csv --bom -- false", "check --save -j -- false"})
    expect_kept(command, "a name is missing");
}

TEST_F(Names, KeepTheirFilesWhenAPipeGivesNothing) {
  write("old", "12\n");
  for (const std::string command :
       {"solve -o old", "census -o old", "convert -o three.txt", "survey --csv old"}) {
    expect_kept(command + " < <(false)", "the existing output is kept");
    expect_kept(command + " < /dev/null", "the existing output is kept");
  }
  EXPECT_EQ(output_of("touch none; true | platemaze solve -o new; platemaze solve none -o old; cat new old"),
            "");
}

TEST_F(Names, LetResultsReplaceEarlierOnesThatQuotePuzzles) {
  output_of("platemaze generate --seed 1 --count 125 -o many");
  for (int run = 0; run < 2; ++run) {
    expect_status(1, "echo 12 12 12 | platemaze verify three.txt --answers - -o a.py.txt --json b --junit c",
                  "");
    expect_status(1,
                  "platemaze check --tests three.txt --experiment-budget 0 -o d --json e --junit f --csv g "
                  "--bom --html h -- echo 12",
                  "");
    output_of(
        R"(platemaze show three.txt -o i; platemaze solve many -o j.npy; platemaze solve many --witness -o k.csv
      platemaze solve many --witness -o l; platemaze solve many --witness -o m.jsonl; platemaze census three.txt -o n)");
  }
}

TEST_F(Names, LetASetBeRewrittenInPlaceOnlyIfNothingElseIsLost) {
  const std::string cells(125, '1');
  const auto expect_refused = [&](const std::string& text, const std::string& options,
                                  const std::string& lost) {
    write("set", text);
    expect_kept("convert set -o set " + options, "would drop " + lost);
    expect_kept("select --range 1 -o ./set < set " + options, "would drop " + lost);
    if (options != "--to npy") expect_kept("convert <(cat set) -o set " + options, "would drop " + lost);
  };
  expect_refused("name,cells\nspiral," + cells + "\n", "--with-answers", "its \"name\"");
  expect_refused(",cells\n7," + cells + "\n", "", "a column with no name");
  expect_refused(read("three.txt") + "The end\n", "", "the text on line 76");
  expect_refused(cells + "\n" + cells + " # spiral\n", "", "a comment");
  expect_refused(R"({"id":7,"cells":")" + cells + "\"}\n", "", "its \"id\"");
  expect_refused(R"({"title":"spiral","puzzles":[")" + cells + "\"]}\n", "", "its \"title\"");
  expect_refused(R"({"tests":[{"input":"Spiral\n)" + cells + "\"}]}\n", "", "the text beside a puzzle");
  expect_refused(cells + " 12\n", "--to npy", "its answers");
  expect_refused(cells + "\n" + cells.substr(1) + "2\n", "--keep-going", "puzzle 2, which is damaged");
  EXPECT_EQ(
      output_of(R"(platemaze convert three.txt -o set.csv; platemaze convert set.csv --with-answers -o set.csv
    platemaze select set.csv --answer 12.. -o set.csv; cut -d, -f2 set.csv; platemaze convert set.csv --no-answers -o set.csv)"),
      "answer\n22\n14\n");
}

}  // namespace
}  // namespace platemaze::internal
