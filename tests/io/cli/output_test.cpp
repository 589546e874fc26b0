#include "tests/io/cli/cli_test.h"

namespace platemaze::internal {
namespace {

TEST_F(Cli, ReportsAFullDisk) {
  expect_status(3, "platemaze solve three.txt > /dev/full", "No space left");
  expect_status(3, "platemaze solve three.txt -o /dev/full", "No space left");
  expect_status(3, "platemaze solve three.txt -o absent/out", "cannot write absent/out");
  write("out", "old");
  expect_status(3, R"(ulimit -f 1; platemaze solve "$DATA"/corpus/random.txt -o out)", "File too large");
  EXPECT_EQ(output_of("ls -A; cat out"), "out\nthree.txt\nold");
}

TEST_F(Cli, LeavesTheOldFileAfterBadInputOrAKill) {
  write("out", "old");
  expect_status(2, R"(platemaze solve "$DATA"/inputs/damaged/digit-two.txt -o out)", "digit-two");
  for (const auto& [signal, status] : {std::pair{"KILL", 137}, {"INT", 130}, {"TERM", 143}}) {
    // The feed outgrows the pipe, so once it is written the program is well under way.
    EXPECT_EQ(run(std::string(R"(set -m; mkfifo ../feed; platemaze solve ../feed -o out & pid=$!
      exec 3> ../feed; rm ../feed; for i in {1..20}; do cat "$DATA"/corpus/random.txt; done >&3; kill -)") +
                  signal + " $pid; wait $pid")
                  .status,
              status);
    EXPECT_EQ(output_of("ls -A; cat out"), "out\nthree.txt\nold");
  }
}

TEST_F(Cli, WritesWholeOrNotAtAllWithoutUnnamedFiles) {
  write("nfs.c", R"(#define _GNU_SOURCE
    #include <errno.h>
    #include <fcntl.h>
    #include <stdarg.h>
    int open(const char* path, int flags, ...) {
      va_list rest;
      va_start(rest, flags);
      if ((flags & O_TMPFILE) == O_TMPFILE) return errno = EOPNOTSUPP, -1;
      return openat(AT_FDCWD, path, flags, va_arg(rest, int));
    })");
  EXPECT_EQ(output_of(R"sh(gcc -shared -fPIC -o nfs.so nfs.c; mkdir d; echo old > d/out; mkfifo feed; set -m
    on_nfs=(env LD_PRELOAD="$PWD"/nfs.so ASAN_OPTIONS=verify_asan_link_order=0 platemaze)
    "${on_nfs[@]}" solve feed -o d/out & pid=$!
    until [[ $(ls -A d) == *.platemaze-* ]]; do sleep 0.01; done
    kill $pid; wait $pid || ls -A d
    "${on_nfs[@]}" solve "$DATA"/inputs/damaged/digit-two.txt -o d/out || cat d/out
    "${on_nfs[@]}" solve three.txt -o d/out; ls -A d; cat d/out)sh"),
            std::string("out\nold\nout\n") + kThreeAnswers);
}

TEST_F(Cli, EndsQuietlyWhenItsReaderLeaves) {
  for (const std::string disposition : {"", "trap '' PIPE; "}) {
    const Ran ran = run(disposition + "yes '1 1 1 1 1' 2>/dev/null | platemaze solve | head -n 1");
    EXPECT_EQ(ran.out, "12\n");
    EXPECT_EQ(ran.err, "");
  }
}

TEST_F(Cli, WritesToAnyKindOfTarget) {
  EXPECT_EQ(output_of("platemaze solve three.txt -o /dev/null; test -c /dev/null"), "");
  EXPECT_EQ(output_of("mkfifo pipe; platemaze solve three.txt -o pipe & cat pipe; wait $!"), kThreeAnswers);
  EXPECT_EQ(output_of("platemaze solve three.txt -o out.gz; gzip -dc out.gz"), kThreeAnswers);
  EXPECT_EQ(output_of("platemaze solve three.txt -o out.zst; zstd -dc out.zst"), kThreeAnswers);
  EXPECT_EQ(output_of("ln -s real link; platemaze solve three.txt -o link; test -L link; cat real"),
            kThreeAnswers);
  EXPECT_EQ(output_of("touch old; chmod 640 old; platemaze solve three.txt -o old; stat -c %a old; cat old"),
            std::string("640\n") + kThreeAnswers);
}

TEST_F(Cli, KeepsItsPlaceInADescriptorThatItWasGiven) {
  for (const std::string name : {"/dev/fd/1", "/proc/self/fd/3", "/dev/stderr", "link"}) {
    EXPECT_EQ(output_of("ln -sfn /dev/stdout link; { echo a; platemaze solve three.txt -o " + name +
                        "; echo b; } > log 2>&1 3>&1; cat log"),
              std::string("a\n") + kThreeAnswers + "b\n");
  }
}

TEST_F(Cli, GivesNoFileTheNumberOfAClosedStream) {
  for (const std::string closed : {"2>&-", ">&- 2>&-", "<&- >&- 2>&-"})
    EXPECT_EQ(output_of("platemaze solve three.txt --stats -o out " + closed + "; cat out"), kThreeAnswers);
  EXPECT_EQ(output_of("platemaze generate --to line -o set 2>&-; wc -c < set"), "126\n");
  expect_status(3, "platemaze survey three.txt --csv counts >&-", "cannot write standard output");
  EXPECT_THAT(read("counts"), Not(HasSubstr("interval")));
  expect_status(3, "platemaze solve -o out <&-", "cannot read <stdin>");
  EXPECT_EQ(read("out"), kThreeAnswers);
}

TEST_F(Cli, NamesTmpdirAsTheCause) {
  for (const std::string folder : {"", "absent", "three.txt"}) {
    for (const std::string command : {"solve three.txt --to npy | cat", "check -- platemaze solve",
                                      "bench -- platemaze solve", "scale three.txt"})
      expect_status(3, "TMPDIR=" + folder + " platemaze " + command, "TMPDIR");
    EXPECT_EQ(output_of("TMPDIR=" + folder + " platemaze solve three.txt -o out; cat out"), kThreeAnswers);
  }
}

TEST_F(Cli, NamesATmpdirThatIsFullOrRunsNoPrograms) {
  if (run("mkdir t; unshare --mount mount -t tmpfs none t").status != 0) GTEST_SKIP() << "this needs root";
  const auto mounted = [](const std::string& options, const std::string& command) {
    return "unshare --mount sh -c 'mount -t tmpfs -o " + options + " none t; TMPDIR=t platemaze " + command +
           "'";
  };
  output_of(
      R"(cp "$DATA"/solvers/loops.cpp .; head -c 100000 /dev/zero > big; tar czf class.tgz loops.cpp big)");
  for (const std::string command : {"check class.tgz", "check loops.cpp", "scale"})
    expect_status(3, mounted("size=8k", command), "TMPDIR");
  expect_status(3, mounted("noexec", "check loops.cpp"), "TMPDIR");
}

TEST_F(Cli, CompilesInATmpdirWithASpace) {
  EXPECT_EQ(output_of(R"(mkdir 'a b'; echo mine > a
    TMPDIR="$PWD/a b" platemaze check "$DATA"/solvers/loops.cpp --tests three.txt --unconfined > /dev/null; cat a)"),
            "mine\n");
}

TEST_F(Cli, WritesIntoAFileThatItCannotReplace) {
  if (run("unshare --mount setpriv --reuid 65534 true").status != 0) GTEST_SKIP() << "this needs root";
  EXPECT_EQ(output_of("echo a much longer old text > real; touch mounted; unshare --mount sh -c 'mount "
                      "--bind real mounted; platemaze solve three.txt -o mounted'; cat real; ls -A"),
            std::string(kThreeAnswers) + "mounted\nreal\nthree.txt\n");
  for (const std::string folder_mode : {"777", "755"}) {
    EXPECT_EQ(
        output_of("chmod 755 ..; chmod " + folder_mode +
                  R"( .; cp "$BUILD"/platemaze .; echo old > theirs; chown 1234:4321 theirs; chmod 660 theirs
      setpriv --reuid 65534 --regid 65534 --groups 4321 env TMPDIR=/tmp ./platemaze solve three.txt -o theirs; stat -c %u:%g:%a theirs; cat theirs)"),
        std::string("1234:4321:660\n") + kThreeAnswers);
  }
}

TEST_F(Cli, KeepsTheAccessListOfAFileThatItReplaces) {
  // User 1234 may read and write, and the group nothing. The folder gives that list to new files.
  write("lists.py", R"(import os, struct, subprocess, sys
name = "system.posix_acl_access"
entries = (1, 6, -1), (2, 6, 1234), (4, 0, -1), (16, 6, -1), (32, 0, -1)
given = struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)
try:
    os.setxattr("listed", name, given)
    os.setxattr("d", "system.posix_acl_default", given)
except OSError:
    sys.exit(77)
for file in "listed", "d/plain":
    subprocess.run(["platemaze", "solve", "three.txt", "-o", file], check=True)
print(os.getxattr("listed", name) == given, name in os.listxattr("d/plain")))");
  const Ran ran = run("mkdir d; touch listed d/plain; python3 lists.py");
  if (ran.status == 77) GTEST_SKIP() << "this file system has no access lists";
  EXPECT_EQ(ran.out, "True False\n") << ran.err;
}

TEST_F(Cli, RefusesTwoReportsInOneFile) {
  const std::string check = "platemaze check --tests three.txt ";
  expect_status(2, check + "--json out --csv ./out -- platemaze solve", "--json and --csv both name ./out");
  expect_status(2, "platemaze scale three.txt --svg out -o out", "--svg and -o both name out");
  expect_status(2, R"(platemaze merge "$DATA"/formats/report-v1.json --html out --junit out)",
                "both name out");
  EXPECT_EQ(output_of("ls -A"), "three.txt\n");
  expect_status(0, check + "--json /dev/null --csv /dev/null -- platemaze solve", "AC");
}

// The run with no terminal starts first and ends last, so it has had as long to show progress.
TEST_F(Cli, ShowsProgressOnATerminalOnly) {
  write("feed", "until grep -qs ' puzzles, ' screen; do cat three.txt; sleep 0.01; done; cat three.txt");
  output_of(R"(bash feed | platemaze solve > answers 2> errors &
    until [[ -s answers ]]; do sleep 0.01; done
    script -qfec 'bash feed | platemaze solve -o out' screen; wait $!)");
  EXPECT_THAT(read("screen"), HasSubstr(" puzzles, "));
  EXPECT_EQ(read("errors"), "");
}

}  // namespace
}  // namespace platemaze::internal
