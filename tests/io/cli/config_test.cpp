#include "tests/io/cli/cli_test.h"

namespace platemaze::internal {
namespace {

TEST_F(Cli, TakesOptionsFromTheCommandsSectionOfAConfigFile) {
  write("conf",
        "\xEF\xBB\xBF# Ours\r\n[solve]\r\nto = 'csv'\r\n\r\n[generate]  # it's small\r\n"
        "count = 2k  # or more, perhaps\r\nseed = 7\r\nto = \"line\"\r\nwith-answers = true\r\n"
        "[check]\r\nallow = \"/not/on/this/machine\"\r\n");
  const std::string expected = output_of("platemaze generate -n 2000 --seed 7 --to line --with-answers");
  EXPECT_EQ(output_of("platemaze generate --config conf"), expected);
  EXPECT_EQ(output_of("platemaze --config conf generate"), expected);
  EXPECT_THAT(output_of("platemaze --config=conf < three.txt"), StartsWith("puzzle,answer\n"));
  EXPECT_EQ(output_of("platemaze convert three.txt --config conf"), output_of("platemaze convert three.txt"));
}

TEST_F(Cli, LetsTheCommandLineWinOverAConfigFile) {
  write("conf", R"([solve]
    witness = true
    keep-going = false
    threads = 0
    [check]
    tests = [
      "three.txt" ,  # the first
      "absent",
    ])");
  output_of("platemaze solve three.txt -j 1 --config conf --witness=false -o answers.npy");
  expect_status(2, "platemaze solve three.txt -j 1 --config conf -o answers.npy",
                "cannot be used with --witness");
  expect_status(2, "platemaze check --config conf -- platemaze solve", "absent");
  expect_status(0, "platemaze check --config conf --tests three.txt -- platemaze solve",
                "3 distinct puzzles");
  expect_status(2, "platemaze check --config conf --workload quick -- platemaze solve",
                "(conf sets --tests)");
  write("conf", "[solve]\nto = 'csv'");
  EXPECT_THAT(output_of("platemaze solve three.txt --config conf -o a.jsonl; cat a.jsonl"),
              testing::StartsWith("{"));
  expect_status(2, "platemaze solve --config - < conf", "needs a file");
}

TEST_F(Cli, TakesQuotedTextInAConfigFileAsItIs) {
  for (const std::string name : {"a#b", "a b # c, d", "[a,b]", "[[aa]]", "{}", "%%", "'a' 'b'", "a=b"}) {
    write("conf", "[solve]\noutput = \"" + name + "\"  # \"so\"\n");
    write("name", name);
    EXPECT_EQ(output_of(R"sh(platemaze solve three.txt --config conf; cat "$(cat name)")sh"), kThreeAnswers);
  }
  write("conf", "[solve]\noutput = 'a\\n'\n");
  EXPECT_EQ(output_of(R"(platemaze solve three.txt --config conf; cat 'a\n')"), kThreeAnswers);
}

TEST_F(Cli, PutsAConfigFilesOptionsInTheReplayCommand) {
  write("conf", "[check]\ntime-limit = 7\n");
  expect_status(1, "platemaze check --config conf --tests three.txt -- echo 12", "--time-limit 7");
}

TEST_F(Cli, SaysWhatIsWrongWithAConfigFile) {
  expect_status(2, "platemaze solve three.txt --config absent.toml", "absent.toml");
  for (const auto& [text, message] : {
           std::pair{"[solve]\nfast = true", R"([solve] has no option "fast")"},
           {"[check]\nhunting = 3", R"([check] has no option "hunting")"},
           {"[solve]\nFILE = 'a'", R"([solve] has no option "FILE")"},
           {"[slove]\nstats = true", R"(there is no command "slove")"},
           {"stats = true", R"("stats" must be in a command's section, such as [solve])"},
           {"[solve]\nthreads = 0", R"(--threads "0": expected a whole number from 1 to 1024)"},
           {"[solve]\nstats = 'no'", R"(--stats "no": expected true or false)"},
           {"[solve]\noutput = ''", R"(--output "": it cannot be empty)"},
           {"[solve]\noutput = my answers", "--output takes one value"},
           {"[scale]\nthread-counts = [1, 2]", "--thread-counts takes one value"},
           {"[solve]\n\noutput = \"a", "line 3: a quote is not closed"},
           {"[solve]\noutput = \"a\\tb\"", "line 2: put text that has a backslash in single quotes"},
           {"[check]\ntests = ['a',\nseed = 1", "line 2: a [ is not closed"},
           {"[solve]\noutput = '''a'''", "line 2: put text between plain quotes"},
           {"[solve]\nthreads = 1\nstats = true\nthreads = 2", "[solve] has threads twice"},
           {"[solve]\noutput", "line 2: expected KEY = VALUE"},
           {"[solve]\nconfig = 'conf'", "--config can be given only on the command line"},
           {"[check]\nbisect = true", "--bisect can be given only on the command line"},
       }) {
    write("conf", text);
    expect_status(2, "platemaze solve three.txt --config conf", std::string("conf: ") + message);
  }
}

TEST_F(Cli, NeverReplacesItsConfigFile) {
  const std::string text = "[census]\noutput = 'conf'\n";
  write("conf", text);
  output_of("ln -s conf link");
  for (const std::string command :
       {"census three.txt", "solve three.txt -o link", "generate -o conf", "convert three.txt -o conf",
        "show three.txt -o conf", "survey three.txt --csv conf", "validate --testOverviewLogFileName conf"})
    expect_status(2, "platemaze --config conf " + command, "would replace the input");
  expect_status(2, "platemaze solve three.txt --config conf >> conf", "standard output goes to the input");
  EXPECT_EQ(output_of("cat conf"), text);
}

}  // namespace
}  // namespace platemaze::internal
