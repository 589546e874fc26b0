// `check` judges the solver, and never the machine.

#include "tests/io/cli/check_test.h"

namespace platemaze::internal {
namespace {

class Machine : public Check {
 protected:
  Machine() { write("one.txt", std::string(kCubeCells, '1') + '\n'); }
};

TEST_F(Machine, GetsTheBlameForLowLimitsAndBrokenTools) {
  write("right.cpp", "#include <iostream>\nint main() { std::cout << 12; }");
  write_script("broken", "exit 127");
  expect_status(3, "platemaze check right.cpp --tests one.txt --compile 'cpp=./broken {sources}'",
                "not judged");
  expect_status(3, "ulimit -f 8; platemaze check -j 1 right.cpp --tests one.txt", "`ulimit -f` is 8");
}

TEST_F(Machine, GetsTheBlameForTooFewFileDescriptors) {
  if (kSanitized) GTEST_SKIP() << "UBSan needs a pipe of its own to check the type of an object";
  write("right.cpp", "#include <iostream>\nint main() { std::cout << 12; }");
  const Ran ran =
      expect_status(3, "ulimit -n 12; platemaze check -j 1 right.cpp --tests one.txt", "raise `ulimit -n`");
  EXPECT_THAT(ran.err, Not(HasSubstr("--unconfined")));
}

TEST_F(Machine, GetsTheBlameForTooLittleAddressSpace) {
  if (kSanitized) GTEST_SKIP() << "the sanitizers need too much memory";
  write("right.c", R"(#include <stdio.h>
#include <stdlib.h>
void* volatile table;
int main(void) { return !(table = malloc(150 << 20)) || puts("12") < 0; })");
  const std::string check = "; platemaze check -j 1 right.c --tests one.txt";
  expect_status(0, "ulimit -v 3000000" + check, "AC");
  expect_status(3, "ulimit -v 100000" + check, "`ulimit -v` is 100000");
}

TEST_F(Machine, GetsTheBlameWhenThreadsHaveNoRoomForTheirStacks) {
  if (kSanitized) GTEST_SKIP() << "the sanitizers need too much memory";
  write("threads.py", R"(import threading
go = threading.Event()
for _ in range(16): threading.Thread(target=go.wait, daemon=True).start()
print(12))");
  const std::string limited = "ulimit -v 3000000; platemaze check --tests one.txt --experiment-budget 0 ";
  expect_status(3, limited + "threads.py", "too low for the stacks of its threads");
  expect_status(1, limited + "-- false", "RE");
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
