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
