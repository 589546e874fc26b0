#include "tests/io/cli/cli_test.h"

namespace platemaze::internal {
namespace {

class Cluster : public Cli {
 protected:
  // With the scripts, and any programs in `mocks`, on the path.
  static std::string script(const std::string& text) {
    return "PATH=$PWD/mocks:$ROOT/scripts/cluster:$PATH\n" + text;
  }

  void mock(const std::string& name, const std::string& text) {
    write("mocks/" + name, "#!/usr/bin/env bash\n" + text);
    output_of("chmod +x mocks/" + name);
  }
};

TEST_F(Cluster, RefusesAtEveryStepOnceAnInputHasChanged) {
  mock("copy", R"(exec platemaze "$@")");
  for (const std::string change :
       {"echo >> tests/01.in", "cp tests/01.in tests/04.in", "rm tests/02.in", "echo >> mocks/copy"}) {
    output_of(script(R"(rm -rf work tests; platemaze export three.txt -o tests
      PLATEMAZE=copy shard plan work 2 solve tests; shard run work 1; shard run work 2; )" +
                     change));
    for (const std::string step : {"plan work 2 solve tests", "run work 2", "join work"})
      expect_status(2, script("PLATEMAZE=copy shard " + step), "has changed");
  }
}

TEST_F(Cluster, RefusesAConfigFile) {
  for (const std::string option : {"--config conf", "--config=conf"})
    expect_status(2, script("shard plan work 2 solve three.txt " + option), "leave out --config");
}

TEST_F(Cluster, DropsAShardWhoseInputChangedWhileItRan) {
  mock("changing", R"(platemaze "$@"; echo >> three.txt)");
  expect_status(2, script("PLATEMAZE=changing shard plan work 1 solve three.txt; shard run work 1"),
                "changed while shard 1 ran");
  EXPECT_EQ(output_of("ls work"), "fingerprint\njob\nvariables\n");
}

TEST_F(Cluster, NoticesAnEditedSolverOrAnythingThatItUses) {
  write("class/ann/main.cpp", "");
  write("src/main.cpp", "#include \"lib/a.h\"");
  write("src/lib/a.h", "#include \"b.h\"");
  write("src/lib/b.h", "");
  write("src/main.py", "from tools import walk\nimport far");
  write("elsewhere/far.py", "");
  write("module.py", "");
  write("src/tools/walk.py", "");
  write("include/c.h", "");
  write("Main.class", "");
  write("run.sh", "mocks/mine");
  mock("mine", "");
  for (const auto& [arguments, file] :
       {std::pair<std::string, std::string>{"--allow=three.txt class", "class/ann/main.cpp"},
        {"src/main.cpp", "src/lib/b.h"},
        {"src/main.cpp --flags cpp=-Iinclude", "include/c.h"},
        {"src/main.cpp --flags cpp=-I{origin}/../include", "include/c.h"},
        {"src/main.py", "elsewhere/far.py"},
        {"-- python3 -m module", "module.py"},
        {"-- sh run.sh", "mocks/mine"},
        {"class --tests=three.txt", "three.txt"},
        {"-- python3 src/main.py", "src/tools/walk.py"},
        {"-- sh -c 'python3 src/main.py'", "src/main.py"},
        {"-- java Main", "Main.class"},
        {"-- mine", "mocks/mine"}}) {
    expect_status(2,
                  script("rm -rf work; PYTHONPATH=elsewhere shard plan work 1 check " + arguments +
                         "; echo >> " + file + "; shard join work"),
                  file + " has changed");
  }
}

TEST_F(Cluster, IsNotStoppedByWhatTheJobItselfWrites) {
  write("class/wrong.py", "print(12)");
  for (int run = 0; run < 2; ++run) {
    expect_status(
        1,
        script(
            R"(cd class; with-parallel .work 2 check . --tests ../three.txt --save ../saved --shrink-budget 0 \
      --experiment-budget 0 --csv marks.csv --feedback pages)"),
        "WA");
    output_of(
        script("with-parallel work 2 check --tests three.txt -- sh -c 'cd . && echo >> log && exec platemaze "
               "solve 2>> ./err.log'"));
  }
}

TEST_F(Cluster, LeavesAFolderOfTheUsersAlone) {
  for (const std::string name : {"answers.txt", "job", "fingerprint", "queue"}) {
    expect_status(
        2, script("rm -rf mine; mkdir mine; echo own > mine/" + name + "; with-slurm mine 2 solve three.txt"),
        "has other files");
    EXPECT_EQ(output_of("cat mine/*"), "own\n");
  }
}

TEST_F(Cluster, JoinsArraysIntoOne) {
  output_of(script(
      R"(with-parallel a 5 solve three.txt --to=npy; platemaze solve three.txt --to npy | cmp - a/answers.npy
    with-parallel b 3 solve --seed 1 --count 1001 --to npy
    platemaze generate --seed 1 --count 1001 | platemaze solve --to npy | cmp - b/answers.npy)"));
  expect_status(2, script("with-parallel c 2 solve --seed 1 --count 4 --to csv"), "leave out --to csv");
}

TEST_F(Cluster, GivesWitnessesToAGeneratedSet) {
  output_of(script(R"(with-parallel work 3 generate --seed 1 --count 100 --witness -o set.csv
    platemaze generate --seed 1 --count 100 --witness --to csv | cmp - set.csv)"));
  expect_status(2, script("shard plan other 2 solve --seed 1 --witness"), "use generate --witness");
}

TEST_F(Cluster, FitsItsShardsToTheCores) {
  mock("nproc", "echo 8");
  mock("parallel", "echo $PARALLEL");
  EXPECT_EQ(
      run(script(
              R"(for threads in 1 3 16; do SHARD_THREADS=$threads with-parallel work 9 solve three.txt; done
    PARALLEL='--slf hosts' SHARD_THREADS=4 with-parallel work 9 solve three.txt)"))
          .out,
      "--jobs 8\n--jobs 2\n--jobs 1\n--jobs 25% --slf hosts\n");
}

TEST_F(Cluster, NeedsNoVariableToReachSlurmsTasks) {
  mock("logged", R"(echo "$*" >> "${0%/*}"/log; exec platemaze "$@")");
  mock("sbatch", R"(cat > task; until [[ $1 == /dev/stdin ]]; do shift; done; shift; echo 7
    for id in 0 1; do env -i SLURM_ARRAY_TASK_ID=$id /bin/sh task "$@"; done)");
  EXPECT_EQ(
      output_of(script(
          "PLATEMAZE=mocks/logged SHARD_THREADS=3 with-slurm work 2 solve three.txt; cat work/answers.txt")),
      kThreeAnswers);
  EXPECT_THAT(read("mocks/log"), HasSubstr("--threads 3"));
  mock("moody", "[[ $MOOD == good ]] && platemaze solve");
  const std::string check = " with-slurm marks 2 check --tests three.txt --env MOOD -- moody";
  expect_status(0, script("MOOD=good" + check), "AC");
  expect_status(2, script("MOOD=bad" + check), "a variable of --env has changed");
}

TEST_F(Cluster, HoldsItsFolderAndEndsItsShardsWhenStopped) {
  mock("stuck", "echo $$ > pid; mv pid started; exec sleep 100");
  EXPECT_EQ(output_of(script(R"(PLATEMAZE=stuck with-parallel work 1 solve three.txt &
    until [[ -e started ]]; do sleep 0.01; done
    with-parallel work 1 census three.txt 2>&1 | grep -o 'another job is running' || true
    kill $!; wait $! || echo $?; while grep -qs 'sleep) [RS]' /proc/$(<started)/stat; do sleep 0.01; done)")),
            "another job is running\n143\n");
}

TEST_F(Cluster, CancelsItsSlurmJobWhenInterrupted) {
  mock("sbatch", "echo '7;big'; touch submitted; exec sleep 100");
  mock("scancel", R"(echo "$*")");
  for (const auto& [signal, status] : {std::pair<std::string, int>{"INT", 130}, {"TERM", 143}}) {
    expect_status(status,
                  script(R"(set -m; rm -f submitted; with-slurm work 2 solve three.txt &
      until [[ -e submitted ]]; do sleep 0.01; done; kill -)" +
                         signal + " -$!; wait $!"),
                  "--clusters big 7\n");
  }
}

}  // namespace
}  // namespace platemaze::internal
