// What a confined solver can and cannot do. The home, its secrets and the listeners are all mocks.

#include "tests/io/cli/check_test.h"

namespace platemaze::internal {
namespace {

// The parameter is the newest version of Landlock to use.
class Confined : public Check, public testing::WithParamInterface<int> {
 protected:
  void SetUp() override {
    if (!can_confine_here()) GTEST_SKIP() << "this kernel cannot confine";
    write("one.txt", std::string(kCubeCells, '1') + '\n');
    write("home/thesis.txt", "mock-secret");
  }

  // Runs a script in which `confined` checks solvers from the mock home, on one puzzle whose answer is 12.
  Ran expect_confined(int status, const std::string& script, const std::string& message) {
    Ran ran = expect_status(status, "export PLATEMAZE_LANDLOCK_ABI=" + std::to_string(GetParam()) + R"sh(
      PATH=$(dirname "$(python3 -c 'import sys; print(sys.executable)')"):$PATH
      export HOME=$PWD/home MOCK_TOKEN=mock-secret
      confined() { platemaze check --tests one.txt --shrink-budget 0 --experiment-budget 0 "$@"; }
      )sh" + script,
                            message);
    EXPECT_THAT(ran.out + ran.err, Not(HasSubstr("mock-secret")));
    return ran;
  }

  // A solver that is right only if each of these Python expressions raises OSError.
  void write_prober(const std::vector<std::string>& attempts) {
    std::string source = "import ctypes, fcntl, os, resource, signal, socket\nhome = '" + path("home") +
                         "'\nthesis = home + '/thesis.txt'\nother = int(os.environ.get('OTHER', 0))\n";
    for (const std::string& attempt : attempts)
      source += "try: print('got', " + attempt + ", 'from', \"" + attempt + " \")\nexcept OSError: pass\n";
    write("probe.py", source + "print(12)");
  }
};

INSTANTIATE_TEST_SUITE_P(Abi, Confined, testing::Values(1, 4, 99), testing::PrintToStringParamName());

TEST_P(Confined, LeavesTheUsersFilesAlone) {
  write_prober({"open(thesis).read()",
                "open(thesis, 'a')",
                "open(home + '/new', 'w')",
                "os.listdir(home)",
                "os.remove(thesis)",
                "os.rename(thesis, 'mine')",
                "os.link(thesis, 'mine')",
                "os.symlink(thesis, 'link') or open('link').read()",
                "os.chmod('link', 0)",
                "os.chmod(thesis, 0)",
                "os.truncate(thesis, 0)",
                "os.open(thesis, os.O_TRUNC)",
                "os.open(thesis, os.O_TRUNC | 3)",
                "os.fchmod(os.open(thesis, 3), 0)",
                "os.setxattr(thesis, 'user.x', b'x')",
                "os.utime(thesis, (0, 0)) or os.stat('missing')",
                "open(home + '/../one.txt')",
                "open(__file__, 'a')",
                "open('/etc/shadow')",
                "open(f'/proc/{os.getppid()}/environ').read()",
                "open(f'/proc/{os.getppid()}/cwd/one.txt')"});
  expect_confined(0, R"(state() { stat -c '%n %s %a %Y' home/*; }
    before=$(state); confined probe.py && [[ $(state) == "$before" ]])",
                  "AC");
}

TEST_P(Confined, ReachesNoOtherProcess) {
  write_prober(
      {"os.kill(other, signal.SIGKILL)", "os.kill(os.getppid(), 0)", "os.killpg(os.getpgid(other), 0)",
       "signal.pidfd_send_signal(os.pidfd_open(other), 0) if hasattr(os, 'pidfd_open') else open('')",
       "resource.prlimit(other, resource.RLIMIT_CPU, (0, 0))", "os.setpriority(os.PRIO_PROCESS, other, 19)",
       "os.sched_setaffinity(other, os.sched_getaffinity(0))", "os.setpgid(other, other)",
       "os.setpgid(0, os.getpgid(other))"});
  expect_confined(0, "sleep 300 & trap 'kill $!' EXIT; OTHER=$! confined probe.py --env OTHER && kill -0 $!",
                  "AC");
}

TEST_P(Confined, ReachesNoListener) {
  write("listen.py", R"(import os, socket, subprocess, sys
network = socket.create_server(('127.0.0.1', 0))
local, hidden, log = (socket.socket(socket.AF_UNIX, kind) for kind in (socket.SOCK_STREAM, socket.SOCK_STREAM, socket.SOCK_DGRAM))
local.bind('home/agent'); hidden.bind(f'\0mock{network.getsockname()[1]}'); log.bind('home/log')
local.listen(); hidden.listen()
sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {'OTHER': str(network.getsockname()[1])})))");
  write_prober({"socket.create_connection(('127.0.0.1', other))", "socket.socket(type=socket.SOCK_DGRAM)",
                "socket.socket(socket.AF_UNIX).connect(home + '/agent')",
                "os.symlink(home + '/agent', 'link') or socket.socket(socket.AF_UNIX).connect('link')",
                "socket.socket(socket.AF_UNIX).connect(chr(0) + f'mock{other}')",
                "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', home + '/log')"});
  expect_confined(0, "python3 listen.py platemaze check --tests one.txt probe.py --env OTHER", "AC");
}

TEST_P(Confined, MayDoWhatRightSolversDo) {
  write("c/pool.py", R"(import multiprocessing
from multiprocessing import shared_memory
if __name__ == '__main__':
    for method in ('fork', 'forkserver'):
        with multiprocessing.get_context(method).Pool(2) as pool: pool.map(abs, [1])
    with multiprocessing.Manager() as manager: manager.list().append(1)
    made = shared_memory.SharedMemory(create=True, size=1)
    made.buf[0] = 12
    again = shared_memory.SharedMemory(made.name)
    print(again.buf[0]))");
  write("c/files.py", R"(import os, pathlib, shutil, subprocess, sys, tempfile
tempfile.TemporaryFile().write(b'x')
cache = pathlib.Path.home() / 'maze.cache'
cache.write_text('#!/bin/sh\necho 12\n#'); cache.chmod(0o700); os.truncate(cache, 18)
open('/dev/stdin').read(); open('/dev/stderr', 'w').write('x')
subprocess.run(shutil.copy2(cache, './copy'), start_new_session=True))");
  write("c/system.c", R"(#define _GNU_SOURCE
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <sys/shm.h>
#include <unistd.h>
int main(void) {
  volatile int* answer = shmat(shmget(IPC_PRIVATE, 4, 0600), 0, 0);
  const pid_t child = fork();
  if (child == 0) *answer = 12, pause();
  while (*answer == 0) usleep(1000);
  cpu_set_t cpus;
  sched_getaffinity(0, sizeof cpus, &cpus);
  printf("%d", *answer);
  return kill(child, SIGTERM) || !tmpfile() || pthread_setaffinity_np(pthread_self(), sizeof cpus, &cpus);
})");
  write("c/groups.py", R"(import os, subprocess
assert subprocess.call(['timeout', '0.01', 'sleep', '100']) == 124
for new in ({'start_new_session': True}, {'preexec_fn': os.setpgrp}):
    child = subprocess.Popen(['sleep', '100'], **new)
    os.killpg(child.pid, 9); child.wait()
try: os.killpg(child.pid, 9)
except ProcessLookupError: print(12))");
  expect_confined(0, "confined c", "4 solvers: 4 AC");
}

// For what does not depend on the version.
class ConfinedOnce : public Confined {};
INSTANTIATE_TEST_SUITE_P(Abi, ConfinedOnce, testing::Values(99), testing::PrintToStringParamName());

TEST_P(ConfinedOnce, SharesNoMemoryWithOtherRuns) {
  write("a.py", R"(import os
name = '/dev/shm/' + os.environ['NAME']
os.open(name, os.O_CREAT | os.O_EXCL)
open(name + '-users', 'w').write('damaged'); os.remove(name + '-users')
print(12))");
  expect_confined(
      0,
      R"(export NAME=$(basename "$SANDBOX"); trap 'rm -f /dev/shm/$NAME*' EXIT; echo kept > /dev/shm/$NAME-users
    confined a.py --env NAME --repeat 2 && cat /dev/shm/$NAME*)",
      "kept");
}

TEST_P(ConfinedOnce, GetsOnlyTheVariablesThatItNeeds) {
  write("a.py", R"(import os, sys
assert False or print(*(f'{name}={value}' for name, value in sorted(os.environ.items()) if name.startswith(('M', 'O', 'P'))
                        and 'PATH' not in name and 'BASE' not in name), file=sys.stderr))");
  expect_confined(1, "PYTHONOPTIMIZE=1 OMP_NUM_THREADS=3 MINE=1 confined a.py --env MINE",
                  " MINE=1 OMP_NUM_THREADS=3 ONLINE_JUDGE=1\n");
}

TEST_P(ConfinedOnce, HoldsTheCompilerToo) {
  write("c/includes.c", "#include \"" + path("home/thesis.txt") + '"');
  write("c/embeds.c", "__asm__(\".incbin \\\"" + path("home/thesis.txt") + "\\\"\");\nint main(void) {}");
  write("c/answers.c", "#include <stdio.h>\nint main(void) { printf(\"%d\",\n#include \"answers.txt\"\n); }");
  write("c/answers.txt", "12");
  write("c/huge.c", "__asm__(\".data; .fill 300000000, 1, 1; .text\");\nint main(void) {}");
  EXPECT_THAT(expect_confined(3, "confined c", "the compiler wrote over 256 MB").out, Not(HasSubstr(" AC")));
  expect_confined(3, "confined c/answers.c", "give --allow");
  expect_confined(0, "confined c/answers.c --allow c/answers.txt", "AC");
}

TEST_P(ConfinedOnce, BorrowsNothingFromAClassmate) {
  write("c/ann/main.c", "#include \"whole.h\"");
  write("c/ann/whole.h", "#include <stdio.h>\nint main(void) { puts(\"12\"); }");
  write("c/bob.c", "#include \"ann/whole.h\"");
  write("c/cat.py", "print(12)");
  write("c/dan.py", "import cat");
  write("c/eve/main.c", "#include \"../ann/whole.h\"");
  write_script("c/fay", "exec python3 \"$(dirname \"$0\")/cat.py\"");
  for (const std::string options : {"", " --flags c=-I{origin}"})
    expect_confined(3, "confined c" + options, "6 solvers: 2 not judged, 2 AC, 2 RE");
  expect_confined(1, "confined c --only dan.py", "RE");
  expect_confined(1, "confined c/cat.py c/dan.py", "1 AC, 1 RE");
  expect_confined(0, "confined c/dan.py c/fay", "2 AC");
}

TEST_P(ConfinedOnce, FillsNoDisk) {
  write("c/many.py", "for i in range(30): open(str(i), 'wb').write(bytes(10 << 20))\nprint(12)");
  write("c/nameless.py",
        "import tempfile, time\nfile = tempfile.TemporaryFile()\nfor i in range(30): file.write(bytes(10 << "
        "20))\ntime.sleep(100)");
  expect_confined(1, "confined c", "2 solvers: 2 OLE");
}

TEST_P(ConfinedOnce, DiesWithTheChecker) {
  write_script("naps", "setsid sleep 100 & timeout 100 sleep 100 & sleep 100");
  expect_confined(0, R"sh(marked() { grep -lsz "^MARK=$SANDBOX$" /proc/[0-9]*/environ | wc -l; }
    MARK=$SANDBOX TMPDIR=$PWD platemaze check ./naps --tests one.txt --time-limit 100 --env MARK &
    until pgrep -P "$(pgrep -P $! -x naps || echo 0),$!" -x sleep > /dev/null && (($(marked) > 4)); do sleep 0.01; done; kill -KILL $!
    for _ in {1..1000}; do (($(marked) > 0)) || exec echo gone; sleep 0.01; done)sh",
                  "gone");
}

TEST_P(ConfinedOnce, FindsItsOwnLibrariesAndTools) {
  write("home/best.c", "int best(void) { return 12; }");
  write("home/main.c", "#include <stdio.h>\nint best(void);\nint main(void) { printf(\"%d\", best()); }");
  expect_confined(0, R"(cd home; cp ../one.txt .; mkdir libs; gcc -shared -fPIC best.c -o libs/libbest.so
    gcc main.c -Llibs -lbest -Wl,-rpath,'$ORIGIN/libs' -o near; gcc main.c -Llibs -lbest -o far
    confined ./near && LD_LIBRARY_PATH=$PWD/libs confined ./far && confined main.c --flags "c=-Llibs -lbest -Wl,-rpath,$PWD/libs")",
                  "AC");

  write_prober({"open(thesis).read()", "open(home + '/bin/deploy').read()", "open(home + '/pip.conf').read()",
                "open(__import__('only_here').missing)"});
  write("home/bin/deploy", "mock-secret");
  write("home/pip.conf", "mock-secret");
  write_script("home/.shims/python3", "exec " + path("home/bin/python") + " \"$@\"");
  // The environment is the home itself, which is the worst place for one.
  expect_confined(
      0,
      R"sh(python3 -m venv --without-pip home; echo 'missing = ""' > "$(echo home/lib/python*/site-packages)"/only_here.py
    sed '1i #!/usr/bin/env python3' probe.py > script; chmod +x script
    PATH=$HOME/bin:$PATH confined probe.py ./script && PATH=$HOME/.shims:$PATH confined probe.py ./script)sh",
      "2 AC");
}

TEST_P(ConfinedOnce, FindsTheCodeThatItNames) {
  write("s/lib.py", "answer = 12");
  write("s/main.py", "import lib\nprint(lib.answer)");
  write("s/late.py", "import importlib\nprint(importlib.import_module('lib').answer)");
  write("s/core.h", "#include <stdio.h>\nint main(void) { puts(\"12\"); }");
  write("s/macro.c", "#define CORE \"core.h\"\n#include CORE");
  write_script("s/runs", "exec python3 \"$(dirname \"$0\")/main.py\"");
  write_script("s/builds", "gcc \"$(dirname \"$0\")/macro.c\" && ./a.out");
  expect_confined(0, "for each in late.py macro.c runs builds; do confined s/$each || exit; done", "AC");

  write("s/below/up.c", "#include \"../core.h\"");
  const std::string typed = "confined s/below/up.c --compile 'c=gcc -o {program} {sources}'";
  expect_confined(3, typed, "give --allow");
  expect_confined(0, typed + " --allow s/core.h", "AC");

  write("far.py", "import lib\nprint(lib.answer)");
  expect_confined(1, "PYTHONPATH=$PWD/s confined far.py", "give --allow");
  expect_confined(0, "PYTHONPATH=$PWD/s confined far.py --env PYTHONPATH", "AC");
  expect_confined(
      1,
      R"sh(python3 -m venv --without-pip v; echo $PWD/s > "$(echo v/lib/python*/site-packages)"/editable.pth
    PATH=$PWD/v/bin:$PATH confined far.py)sh",
      "give --allow");
  expect_confined(0, "PATH=$PWD/v/bin:$PATH confined far.py --allow s", "AC");
}

TEST_P(ConfinedOnce, FindsTheDataThatItIsGiven) {
  write("c/ann/main.py", "from tables import best\nprint(best.value)");
  write("c/ann/tables/best.py", "value = open(__file__[:-2] + 'bin', 'rb').read()[1]");
  write("c/ann/tables/best.bin", std::string("\0\14", 2));
  expect_confined(0, "confined c", "AC");
  expect_confined(1, "confined c/ann/main.py", "give --allow");
  expect_confined(0, "confined c/ann/main.py --allow c/ann/tables/best.bin", "AC");
}

TEST_P(ConfinedOnce, IsTheDefaultForAllButCommands) {
  write("a.py",
        "import os\nassert 'MOCK_TOKEN' in os.environ and open('" + path("one.txt") + "')\nprint(12)");
  expect_confined(1, "confined a.py --wrapper nice --json -", "\"confined\": true");
  expect_confined(1, "platemaze bench a.py --tests one.txt --json -", "\"confined\": true");
  expect_confined(1, "confined a.py --env MOCK_TOKEN", "give --allow");
  expect_confined(0, "confined a.py --env MOCK_TOKEN --allow one.txt", "AC");
  for (const std::string script :
       {"confined --json - a.py --unconfined", "PLATEMAZE_UNCONFINED=1 confined --json - a.py",
        "confined --json - -- python3 a.py"})
    expect_confined(0, script, "\"confined\": false");
}

TEST_F(Check, RunsNothingWhereItCannotConfine) {
  write("a.py", "open('" + path("ran") + "', 'w')");
  const std::string without = "unset PLATEMAZE_UNCONFINED; PLATEMAZE_LANDLOCK_ABI=0 platemaze ";
  expect_status(3, without + "bench a.py", "--unconfined");
  const std::string said = expect_status(3, without + "check a.py", "--unconfined").err;
  EXPECT_THAT(contents_of(source_path("docs/solvers.md")), HasSubstr(said.substr(said.find("env -i"))));
  EXPECT_FALSE(std::filesystem::exists(path("ran")));
  expect_status(0, without + "check --tests three.txt -- platemaze solve", "AC");
}

}  // namespace
}  // namespace platemaze::internal
