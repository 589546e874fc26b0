#include "engine/generate/workloads.h"
#include "engine/kernel/kernel.h"
#include "io/cli/commands.h"
#include "io/measure/scale/jobs.h"
#include "tests/io/cli/cli_test.h"

namespace platemaze::internal {
namespace {

TEST_F(Cli, ExplainsBadUsage) {
  expect_status(2, "platemaze solve --kernel mmx three.txt", "choose from");
  expect_status(2, "platemaze solve -j 0 three.txt", "from 1 to 1024");
  expect_status(2, "platemaze solve --to xml three.txt", "plain|csv|jsonl");
  expect_status(2, "platemaze solve --fast", "See `platemaze solve --help`");
  expect_status(2, "platemaze three.txt", "put `solve` before it");
  EXPECT_THAT(output_of("platemaze --version"),
              HasSubstr("kernel: " + std::string(best_kernel().name) + "\n"));
}

TEST_F(Cli, SuggestsTheCommandOrOptionThatWasMeant) {
  for (const auto& [typed, meant] : {std::pair{"slove three.txt", "`solve`"},
                                     {"test three.txt", "`check`"},
                                     {"version", "`--version`"},
                                     {"generate --cout 3", "`--count`"},
                                     {"generate --family=long", "`--workload`"},
                                     {"solve --format csv", "`--to`"},
                                     {"scale --threads 1,2", "`--thread-counts`"},
                                     {"bench -j2 -- true", "`--thread-counts`"},
                                     {"select -n 3", "`--sample`"},
                                     {"generate 10k", "`--count 10k`"},
                                     {"generate csv", "`--to csv`"},
                                     {"generate long", "`--workload long`"},
                                     {"generate 'a 1.txt'", "`-o 'a 1.txt'`"}})
    expect_status(2, std::string("platemaze ") + typed, std::string("; did you mean ") + meant + '?');
  for (const std::string typed : {"solve --fast", "bench --hunt 1", "check --confined", "generate 0.3"})
    EXPECT_THAT(expect_status(2, "platemaze " + typed, "was not expected").err,
                Not(HasSubstr("did you mean")));
}

TEST_F(Cli, SaysWhereAMisplacedFileBelongs) {
  output_of(R"(cp /bin/true solver; cp "$ROOT"/tests/data/solvers/loops.cpp mine.cpp; echo 22 > answers)");
  expect_status(2, "platemaze scale ./solver", "`platemaze bench ./solver --batch --thread-counts 1,2`");
  expect_status(2, "platemaze verify mine.cpp", "`platemaze check mine.cpp`");
  expect_status(2, "platemaze mine.cpp", "put `check` before it");
  expect_status(2, "platemaze check mine.cpp three.txt", "`--tests three.txt`");
  expect_status(2, "platemaze verify three.txt answers", "`--answers answers`");
  expect_status(2, "platemaze convert three.txt out.csv", "`-o out.csv`");
  for (const std::string typed : {"solve absent", "verify three.txt absent"})
    EXPECT_THAT(expect_status(2, "platemaze " + typed, "cannot open").err, Not(HasSubstr("-o")));
}

TEST_F(Cli, SaysThatARepositoryIsTakenAsAClass) {
  output_of(
      "mkdir -p project/{src,tools}; echo 'print(1)' | tee project/src/maze.py > project/tools/plot.py");
  const std::string check = "cd project; platemaze check . --tests ../three.txt --explain-time 0";
  EXPECT_THAT(expect_status(1, check, "src: WA").err, Not(HasSubstr("repository")));
  expect_status(1, "mkdir project/.git; " + check, "name its source instead, such as src/maze.py");
}

TEST_F(Cli, DescribesEveryWorkloadAndJobInTheHelp) {
  const std::string workloads =
      output_of("platemaze help generate | sed -n '/^Workloads:/,/^$/p' | cut -c1-26");
  for (const Workload& workload : kWorkloads)
    EXPECT_THAT(workloads, testing::ContainsRegex(" " + std::string(workload.name) + "[ ,]"));
  const std::string jobs = output_of("platemaze help scale | sed -n '/^Jobs:/,/^$/p'");
  for (const ScaleJob& job : kScaleJobs) EXPECT_THAT(jobs, HasSubstr("\n  " + std::string(job.name) + ' '));
}

TEST_F(Cli, GivesEveryCommandHelpAndTheVersion) {
  const std::string version = output_of("platemaze --version");
  const std::string man_page = output_of("platemaze --man-page | sed 's/\\\\-/-/g'");
  for (const Command* command : kCommands) {
    const std::string typed = "platemaze " + std::string(command->name);
    const std::string help = output_of(typed + " --no-such-option --help");
    EXPECT_THAT(help, HasSubstr("Examples:\n  " + typed));
    EXPECT_THAT(help, Not(testing::ContainsRegex("[^\n]{81}")));
    EXPECT_EQ(output_of(typed + " --version"), version);
    for (const std::string& option : options_of(command->name)) {
      EXPECT_THAT(help, testing::ContainsRegex("\n +(-., *)?" + option + "[ \n]"));
      EXPECT_THAT(man_page, testing::ContainsRegex("\n\\\\&(-., )?" + option + "[ \n]"));
    }
  }
}

TEST_F(Cli, GroupsTheHelpUnderHeadings) {
  EXPECT_EQ(output_of("platemaze help select | grep -E '^(Usage|Which|Input|Output|Parallelism|General)|^ "
                      "+--(unique|strict|shuffle|shard|version) ' | awk '{print $1}'"),
            "Usage:\nWhich\n--unique\nOutput:\n--shuffle\nInput:\n--strict\nParallelism:\n--shard\nGeneral:"
            "\n--version\n");
  EXPECT_THAT(output_of("platemaze help"), testing::ContainsRegex("Measuring speed:\n  scale +Measure"));
  EXPECT_EQ(output_of("platemaze solve -j 0 --help"), output_of("platemaze help solve"));
}

TEST_F(Cli, TakesValuesAsTheyAreTyped) {
  for (const std::string name : {"show", "[a]", "[a,b]", "[[aa]]", "{}", "%%", "++"}) {
    EXPECT_EQ(output_of("name='" + name + R"('
      platemaze -o "$name" < three.txt; cat "$name"
      rm "$name"; platemaze -o"$name" < three.txt; test -f "$name"
      platemaze --output="$name" -j 1 convert three.txt; platemaze solve "$name")"),
              std::string(kThreeAnswers) + kThreeAnswers);
  }
  EXPECT_EQ(output_of("platemaze -- solve three.txt"), kThreeAnswers);
  EXPECT_EQ(output_of("cp three.txt ./-j; platemaze solve -j 9 -j 1 -- -j"), kThreeAnswers);
  EXPECT_EQ(output_of("platemaze solve three.txt -- -j"), std::string(kThreeAnswers) + kThreeAnswers);
  EXPECT_EQ(output_of("platemaze generate --seed 1 -n 010 --to line | wc -l"), "10\n");
  expect_status(2, "platemaze generate --seed -1", "--seed \"-1\": expected a whole number");
  expect_status(2, "platemaze solve -o --stats three.txt", "a name is missing");
  expect_status(2, "platemaze solve --output= three.txt < three.txt", "--output \"\": it cannot be empty");
  expect_status(2, "platemaze validate three.txt '[b]'", "\"[b]\" was not expected");
}

TEST(Counts, MayEndInAPowerOfAThousand) {
  EXPECT_EQ(count_within("010", 0, 10), 10);
  EXPECT_EQ(count_within("2k", 2000, 2000), 2000);
  EXPECT_EQ(count_within("10M", 1, UINT64_MAX), 10'000'000);
  EXPECT_EQ(count_within("18446744073G", 1, UINT64_MAX), 18'446'744'073'000'000'000U);
  for (const char* text :
       {"18446744074G", "18446744073709551616", "0k", "-1", "-1k", "k", "", "1kk", "1m", "1.5M", "1 k"})
    EXPECT_THROW(count_within(text, 1, UINT64_MAX), std::invalid_argument) << text;
  EXPECT_THROW(count_within("2k", 1, 1999), std::invalid_argument);
}

TEST_F(Cli, TakesASuffixOnEveryCountAndNothingElse) {
  EXPECT_EQ(
      output_of(
          "platemaze generate --seed 1 -n 3k | platemaze select --sample 2k --seed 1 --to line | wc -l"),
      "2000\n");
  for (const std::string option :
       {"generate -n", "generate --each", "generate --effort", "select --each", "select --sample",
        "survey -n", "survey --steps", "verify --list", "solve -j", "scale -n", "scale --runs",
        "scale --thread-counts", "bench -n", "bench --runs", "check -n", "check --repeat",
        "check --batch-size", "check --shrink-budget", "check --experiment-budget"})
    expect_status(2, "platemaze " + option + " 1T", "which may end in k, M or G");
  expect_status(2, "platemaze check --repeat 1M", "--repeat \"1M\": expected a whole number from 1 to 65535");
  expect_status(2, "platemaze check --memory-limit 16M", "--memory-limit \"16M\": expected a whole number");
}

TEST_F(Cli, CompletesCommandsAndValuesWhereverTheyStand) {
  EXPECT_EQ(output_of("platemaze --complete -j 2 so"), "solve\n");
  EXPECT_EQ(output_of("platemaze --complete help su"), "survey\n");
  EXPECT_EQ(output_of("platemaze --complete -j 2 scale --job puzzles,pl"), "puzzles,plain\n");
  EXPECT_EQ(output_of("platemaze --complete export --to ic"), "icpc-legacy\nicpc-2025\n");
  EXPECT_EQ(output_of("platemaze --complete export --to = ic"), "icpc-legacy\nicpc-2025\n");
  EXPECT_EQ(output_of("platemaze --complete export --workload ="), "quick\nfull\n");
}

}  // namespace
}  // namespace platemaze::internal
