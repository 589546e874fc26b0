// `check` judges the solver, and never the machine.

#include "tests/io/cli/check_test.h"

namespace platemaze::internal {
namespace {

class Machine : public Check {
 protected:
  Machine() { write("one.txt", std::string(kCubeCells, '1') + '\n'); }
};

TEST_F(Machine, MayPauseCheck) {
  write_script("right", "touch \"$SANDBOX\"/work/started; sleep 0.5; echo 12");
  expect_status(0, R"(set -m; platemaze check ./right --unconfined --tests one.txt --time-limit 0.2 & pid=$!
    set +m  # or `wait` may report the stop
    until [[ -e started ]]; do sleep 0.01; done
    kill -STOP $pid; sleep 2; kill -CONT $pid; wait $pid)",
                "AC");
}

TEST_F(Machine, MayKeepASolverWaitingForACore) {
  write("right.py", "import time\nwhile time.process_time() < 0.25: pass\nprint(12)");
  expect_status(0, R"(core=$(taskset -pc $$ | sed 's/.* //; s/[-,].*//'); taskset -pc $core $$
    for i in {1..12}; do timeout 60 sh -c 'while :; do :; done' & loops+=($!); done
    trap 'kill ${loops[@]}' EXIT
    platemaze check --tests one.txt --time-limit 0.5 -- python3 -S right.py)",
                "AC");
}

TEST_F(Machine, MaySlowOneRunToJustOverTheLimit) {
  write("right.py",
        "import os, time\nif not os.path.exists('ran'):\n  open('ran', 'w')\n  while time.process_time() < "
        "1.02: pass\nprint(12)");
  check("--tests one.txt --time-limit 1 -- python3 -S right.py", 0);
  EXPECT_THAT(last.err, HasSubstr("tried again alone"));
}

TEST_F(Machine, GetsTheBlameForLowLimitsAndBrokenTools) {
  write("right.cpp", "#include <iostream>\nint main() { std::cout << 12; }");
  write_script("broken", "exit 127");
  expect_status(3, "platemaze check right.cpp --tests one.txt --compile 'cpp=./broken {sources}'",
                "not judged");
  for (const std::string limit : {"-f 8", "-n 12", "-v 100000"}) {
    if (kSanitized && limit.starts_with("-v")) continue;
    const Ran ran = run("ulimit " + limit + "; platemaze check -j 1 right.cpp --tests one.txt");
    EXPECT_THAT(ran.status, testing::AnyOf(0, 3)) << limit << '\n' << ran.out << ran.err;
  }
}

TEST_F(Machine, GetsTheBlameWhenThreadsHaveNoRoomForTheirStacks) {
  if (kSanitized) GTEST_SKIP();
  write("threads.py", R"(import threading
go = threading.Event()
for _ in range(16): threading.Thread(target=go.wait, daemon=True).start()
print(12))");
  const std::string limited = "ulimit -v 3000000; platemaze check --tests one.txt --experiment-budget 0 ";
  expect_status(3, limited + "threads.py", "too low for the stacks of its threads");
  expect_status(1, limited + "-- false", "RE");
}

TEST_F(Machine, DoesNotCountAMappedInputAsMemory) {
  write("maps.c", R"(#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>
int main(void) {
  const long size = lseek(0, 0, SEEK_END);
  char* text = mmap(0, size, PROT_READ | PROT_WRITE, MAP_PRIVATE, 0, 0);
  for (long at = 0; at < size; at += 250) {
    puts(text[at] == '1' ? "12" : "-1");
    if (WRITES) text[at] = 0;
  }
  usleep(100000);
})");
  output_of("platemaze generate --density 1 --seed 1 --count 200000 --to packed -o full");
  const std::string limited = " maps.c --batch --memory-limit 20 --flags c=-DWRITES=";
  const std::string timed = "platemaze bench --tests full --runs 1 --json report" + limited;
  expect_status(1, timed + "1", "MLE");
  expect_status(0, "rm report; " + timed + "0", "AC");
  EXPECT_LT(nlohmann::json::parse(read("report"))["solvers"][0]["peak_megabytes"], 20);
  check("--replay " + std::string(kCubeCells, '1') + "*200000" + limited + "0", 0);
}

TEST_F(Machine, CountsSharedPagesOnceAndMemoryFilesAsMemory) {
  write("c/shares.py", R"(import os, time
table = b'x' * 60000000
for _ in range(4):
    if os.fork() == 0:
        time.sleep(0.3)
        os._exit(0)
for _ in range(4): os.wait()
print(12))");
  // As the .NET runtime does.
  write("c/sizes.py",
        "import ctypes, os\nos.ftruncate(ctypes.CDLL(None).memfd_create(b'code', 0), 1 << 41)\nprint(12)");
  check("c --tests one.txt --memory-limit 150", 0);
}

TEST_F(Machine, IsNotBlamedForAnInterruptionWhileShrinking) {
  write_script(
      "wrong",
      R"(cd "$SANDBOX"/work; echo >> runs; (($(wc -l < runs) < 3)) || { touch shrinking; sleep 100; }; echo 99)");
  const Ran ran = expect_status(
      130, R"(set -m; platemaze check -j 1 ./wrong --unconfined --tests one.txt --time-limit 100 & pid=$!
    until [[ -e shrinking ]]; do sleep 0.01; done; kill -INT $pid; wait $pid)",
      "interrupted");
  EXPECT_THAT(ran.out, Not(testing::AnyOf(HasSubstr("compiler"), HasSubstr("budget"))));
}

}  // namespace
}  // namespace platemaze::internal
