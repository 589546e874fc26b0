// Sets whose puzzles have their witnesses beside them.

#include <string>

#include "tests/io/cli/cli_test.h"

namespace platemaze::internal {
namespace {

// The parameter is a format, which scripts have as $TO.
class WitnessedSets : public Cli, public testing::WithParamInterface<const char*> {
 protected:
  static std::string script(const std::string& text) { return std::string("TO=") + GetParam() + '\n' + text; }
};

INSTANTIATE_TEST_SUITE_P(Each, WitnessedSets, testing::Values("csv", "jsonl"));

TEST_P(WitnessedSets, AreThePuzzlesJoinedToWhatSolveWrites) {
  output_of("platemaze generate --seed 1 --count 9000 --to line | sed 's/$/ 12/' > lies; touch empty");
  for (const std::string command :
       {"generate --seed 2 --count 9000", "generate --seed 2 --count 5 --answer 30",
        "generate --seed 2 --answer 12..16 --each 3", "generate --workload quick", "convert empty",
        "convert lies", "select lies --range 4000..5000 --canonical",
        "select lies lies --unique --answer 14..", "select lies --sample 50 --seed 1",
        "select lies --each 5 --seed 1", "select lies --shuffle --seed 1"}) {
    output_of(script("run() { platemaze " + command + R"sh( --to $TO "$@"; }
      run | platemaze convert --no-answers --to $TO > cells
      paste -d, <(sed 's/}$//' cells) <(platemaze solve cells --witness --to $TO | cut -d, -f2-) > expected
      run --witness -j 1 | cmp - expected
      run --witness -j 5 --with-answers -o made; cmp made expected
      run --witness -j 1 -o 1.gz; run --witness -j 5 -o 5.gz; cmp 1.gz 5.gz; gzip -dc 5.gz | cmp - expected
      platemaze convert 5.gz --no-answers --to $TO | cmp - cells)sh"));
  }
}

TEST_P(WitnessedSets, AreTheirShardsJoined) {
  output_of("platemaze generate --seed 1 --count 9000 -o set.pmz");
  for (const std::string command : {"generate --seed 1 --count 9000", "select set.pmz --answer 12.."}) {
    output_of(script("run() { platemaze " + command + R"sh( --witness --to $TO "$@"; }
      for k in 1 2 3; do run --shard $k/3; done | cmp - <(run))sh"));
  }
}

TEST_P(WitnessedSets, AreReplayedByVerify) {
  output_of(script("platemaze generate --seed 1 --count 9000 --witness --to $TO -o set"));
  const std::string sound = output_of("platemaze solve set --witness | platemaze verify set --answers -");
  EXPECT_THAT(sound, HasSubstr("with a sound witness"));
  for (const std::string command :
       {"platemaze verify set -j 5", "gzip < set | platemaze verify --require-witness"})
    EXPECT_EQ(output_of(command), sound) << command;

  output_of(script("platemaze convert three.txt --witness --to $TO -o set"));
  output_of("sed '$s/444/443/; $s/4,4,4]]/4,4,3]]/' set > false");
  for (const std::string options : {"", "--require-witness", "--shard 2/2"})
    expect_status(1, "platemaze verify false " + options,
                  "puzzle 3 (false): expected 14, claimed 14 with a false");
  expect_status(0, "platemaze verify false --shard 1/2", "1 with a sound witness");
  expect_status(1, "platemaze verify set false", "6 puzzles, 1 wrong");

  output_of(R"(sed -E '$s/,14,[0-4].*/,14,,,/; $s/,"order".*/}/' set > bare)");
  expect_status(0, "platemaze verify bare", "3 answers right, 1 with a sound witness");
  expect_status(1, "platemaze verify bare --require-witness", "claimed 14 with no witness");

  output_of("sed '$s/444/44/; $s/4,4,4]]/4,4]]/' set > damaged");
  expect_status(2, "platemaze verify damaged", "puzzle 3: a path's cell must be three numbers");
  EXPECT_EQ(output_of("platemaze solve damaged"), kThreeAnswers);
}

TEST_P(WitnessedSets, HaveNoPathSoLongThatItPassesForAPuzzle) {
  expect_status(0, script(R"(platemaze convert "$ROOT"/engine/generate/records.txt --witness --to $TO |
    platemaze verify --require-witness)"),
                "with a sound witness");
}

TEST_P(WitnessedSets, LoseNoPathsUnsaid) {
  const std::string advice = "give --witness";
  output_of(script("platemaze convert three.txt --witness --to $TO -o set; cp set before"));
  expect_status(0, "platemaze select set", advice);
  for (const std::string command : {"convert set", "select set --with-answers", "convert <(cat set)"})
    expect_status(2, script("platemaze " + command + " --to $TO -o set"), advice);
  EXPECT_EQ(read("set"), read("before"));

  EXPECT_EQ(output_of(script(R"(exec 2>&1
    platemaze convert <(cat set) --witness --to $TO -o set; cmp set before
    platemaze select set --answer 12.. --canonical --witness --to $TO -o set; platemaze verify set)")),
            "OK: 2 answers right, 2 with a sound witness\n");
}

TEST_F(Cli, TakesNoOtherColumnsForAWitness) {
  write("set.csv", "cells,answer,order,path\n" + std::string(125, '1') + ",12,7,tests/07.in\n");
  EXPECT_EQ(output_of("platemaze verify set.csv"), "OK: 1 answer right\n");
  const Ran ran =
      expect_status(2, "platemaze convert set.csv --witness -o set.csv", R"(drop its "order" and "path")");
  EXPECT_THAT(ran.err, Not(HasSubstr("--witness")));

  const std::string row = std::string(125, '1') + ",12,";
  write("set.csv", "cells,answer,order,turns,path\n" + row + "1,7,data/run1.txt\n");
  EXPECT_EQ(output_of("platemaze verify set.csv"), "OK: 1 answer right\n");
  expect_status(2, "platemaze convert set.csv --witness -o set.csv", "in place would drop");
  write("set.csv", "cells,answer,order,turns,path\n" + row + ",,\n" + row + "1,7,data/run1.txt\n");
  expect_status(2, "platemaze convert set.csv --witness -o set.csv", "set.csv:3");
}

TEST_F(Cli, RefusesWitnessesWhereTheyHaveNoPlace) {
  for (const std::string command : {"generate", "convert three.txt", "select three.txt"}) {
    for (const std::string output : {"", "--to line", "-o out.pmz", "-o out.npy"})
      EXPECT_EQ(expect_status(2, "platemaze " + command + " --witness " + output, "write csv or jsonl").out,
                "");
  }
  expect_status(2, "platemaze convert three.txt --witness --no-answers -o out.csv", "not both");
  EXPECT_EQ(output_of("ls"), "three.txt\n");
}

}  // namespace
}  // namespace platemaze::internal
