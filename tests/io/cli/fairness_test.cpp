// A verdict is about the solver, and not about how it was packed or where `check` runs.
#include "tests/io/cli/check_test.h"

namespace platemaze::internal {
namespace {

using nlohmann::json;

// Its one test has the answer 22.
class Fairness : public Check {
 protected:
  Fairness() { output_of("platemaze select three.txt --range 1 -o test"); }

  std::string verdicts_of(const std::string& arguments, int status) {
    return Check::verdicts_of("--tests test " + arguments, status);
  }

  // Saves the bytes that a Python expression gives. In a zip, `@` stands for each byte of `unmarked`.
  void pack(const std::string& name, const std::string& expression) {
    write("pack.py", R"(import io, tarfile, zipfile
RIGHT, WRONG = 'print(22)', 'print(7)'
def zip_of(files, unmarked=b''):
    with zipfile.ZipFile(made := io.BytesIO(), 'w') as archive:
        for name, data in files.items(): archive.writestr(zipfile.ZipInfo(name.replace('@', '@' * len(unmarked))), data)
    return made.getvalue().replace(b'@' * len(unmarked) + b'.py', unmarked + b'.py')
def tar_of(files, mode='w', **more):
    with tarfile.open(fileobj=(made := io.BytesIO()), mode=mode, **more) as archive:
        for name, text in files:
            (entry := tarfile.TarInfo(name)).size = len(text)
            archive.addfile(entry, io.BytesIO(text.encode()))
    return made.getvalue()
def rar_of(files):
    import struct, zlib
    def block(kind, flags, body):
        head = struct.pack('<BHH', kind, flags, len(body) + 7) + body
        return struct.pack('<H', zlib.crc32(head) % 65536) + head
    stored = [block(0x74, 0x8000, struct.pack('<2IB2I2BHI', len(data), len(data), 3, zlib.crc32(data), 0, 20, 48,
                                              len(name), 0o100644) + name.encode()) + data for name, data in files.items()]
    return b'Rar!\x1a\7\0' + block(0x73, 0, bytes(6)) + b''.join(stored) + block(0x7b, 0, b'')
open(')" + name + "', 'wb').write(" +
                         expression + ")");
    output_of("python3 pack.py");
  }
};

TEST_F(Fairness, RunsMainWhateverUsesIt) {
  write("c/a/Main.java",
        "public class Main { static int f() { return 22; }\n"
        "public static void main(String[] a) { System.out.println(f()); } }");
  write("c/a/Play.java",
        "class Play { public static void main(String[] a) { System.out.println(Main.f() + 1); } }");
  write("c/b.java",
        "class Play { public static void main(String[] a) {} }\n"
        "class Main { public static void main(String[] a) { System.out.println(22); } }");
  write("c/d/maze.py", "input()\nprint(22)");
  write("c/d/trial.py", "import maze\nprint(1)");
  EXPECT_EQ(verdicts_of("c", 1), "a/Main.java AC;a/Play.java WA;b.java AC;d/maze.py AC;d/trial.py WA;");
}

TEST_F(Fairness, KeepsOurColoursOutOfAnswers) {
  write("a.py", "import os\nprint(0 if 'FORCE_COLOR' in os.environ else 22)");
  for (const std::string solver : {"a.py", "a.py --unconfined", "-- python3 a.py"})
    expect_status(0, "FORCE_COLOR=1 platemaze check --tests test " + solver, "AC");
}

TEST_F(Fairness, TriesAnImportedScriptToSeeIfItIsAProgram) {
  write("c/a/go.py", "import search\nsearch.run()");
  write("c/a/search.py", "def run():\n  input()\n  print(22)");
  write("c/b/go.py", "import grid\nprint(22)");
  write("c/b/grid.py", "row = input()\nif not row: print('no input')");
  write("c/c/go.py", "import search\nprint(search.best())");
  write("c/c/search.py", "def best(): return input() and 22\nif __name__ == '__main__': print('testing')");
  write("c/d/lib.c", "int best(void) { return 22; }");
  write("c/d/bin/go.c", "#include <stdio.h>\nint best(void);\nint main(void) { printf(\"%d\", best()); }");
  EXPECT_EQ(verdicts_of("c", 0), "a AC;b AC;c AC;d AC;");
}

TEST_F(Fairness, LeavesADeclaredEncodingToPython) {
  write("make.py", R"(import os
os.mkdir('c')
for name, letter in (('shift_jis', '表'), ('latin-1', 'é'), ('euc_kr', '미'), ('iso2022_jp', '迷'), ('cp1258', 'à')):
    text = f'# -*- coding: {name} -*-\nprint(22 if ["{letter}", "\\n"] == [chr({ord(letter)}), chr(10)] else 0)'
    open(f'c/{name}.py', 'wb').write(text.encode(name))
open('c/saved-again.py', 'wb').write('# coding: euc_kr\n# 미로를\nprint(22)'.encode()))");
  output_of("python3 make.py");
  EXPECT_EQ(verdicts_of("c", 0),
            "cp1258.py AC;euc_kr.py AC;iso2022_jp.py AC;latin-1.py AC;saved-again.py AC;shift_jis.py AC;");
}

TEST_F(Fairness, FindsTheSamePeopleInAZipAndInItsFolder) {
  pack("class.zip",
       "zip_of({'1/s.py': RIGHT, '2.py': RIGHT, '3.py.txt': RIGHT, 'submission_metadata.yml': '', "
       "'index.html': ''})");
  output_of("python3 -m zipfile -e class.zip class");
  for (const char* name : {"class.zip", "class"})
    EXPECT_EQ(verdicts_of(name, 3), "1 AC;2.py AC;3.py.txt none;");
}

TEST_F(Fairness, BuildsThreadedCodeAsItsAuthorWould) {
  const std::string counts = R"(#include <stdio.h>
int main(void) {
  int threads = 0;
#pragma omp parallel num_threads(2) reduction(+ : threads)
  threads += 11;
  printf("%d", threads);
})";
  write("c/omp.c", counts);
  write("c/omp.cpp", counts);
  write(
      "c/wide.cpp",
      "#include <atomic>\n#include <cstdio>\nstruct Wide { long a, b, c; };\nstd::atomic<Wide> wide{{22}};\n"
      "int main() { std::printf(\"%ld\", wide.load().a); }");
  write("c/tbb.cpp",
        "#include <tbb/task_arena.h>\n#include <cstdio>\nint main() { tbb::task_arena(2).execute([] { "
        "std::puts(\"22\"); }); }");
  EXPECT_EQ(verdicts_of("c", 0), "omp.c AC;omp.cpp AC;tbb.cpp AC;wide.cpp AC;");
}

TEST_F(Fairness, AddsFlagsToTheUsualCommand) {
  write("include/eleven.h", "enum { kEleven = 11 };");
  write("src/a.c",
        "#include <eleven.h>\n#include <stdio.h>\nint main(void) { printf(\"%d\", kEleven * TIMES * BOJ); }");
  EXPECT_EQ(verdicts_of("src/a.c --flags 'c=-O3 -Iinclude' --flags c=-DTIMES=2", 0), "src/a.c AC;");
  const json wrong = check(
      "src/a.c --tests test --flags 'c=-I include -DTIMES=3' --compile 'c=gcc -DBOJ -o {program} {sources}'");
  expect_status(1, wrong["solvers"][0]["counterexample"]["replay"], "33");
  expect_status(3, "platemaze check src/a.c --flags c=-fzebra", "-fzebra");
  expect_status(2, "platemaze check src/a.c --flags python=-O", "python is not compiled");
}

TEST_F(Fairness, GivesALoneSourceWhatItNames) {
  const std::string prints = "\n#include <stdio.h>\nint main(void) { printf(\"%d\", best()); }";
  write("s/a.c", "#include \"deep/best.h\"" + prints);
  write("s/deep/best.h", "#include \"value.inc\"\nint best(void);");
  write("s/deep/value.inc", "enum { kBest = 22 };");
  write("s/deep/best.c", "#include \"best.h\"\nint best(void) { return kBest; }");
  write("s/b.c", "#include \"whole.h\"" + prints);
  write("s/whole.h", "int best(void) { return 22; }");
  write("s/whole.c", "a draft");
  write("s/c.py", "import maze.search\nprint(maze.search.BEST)");
  write("s/maze/__init__.py", "");
  write("s/maze/search.py", "from lengths import BEST");
  write("s/lengths.py", "BEST = 22");
  EXPECT_EQ(verdicts_of("s/a.c s/b.c s/c.py", 0), "s/a.c AC;s/b.c AC;s/c.py AC;");
  EXPECT_EQ(verdicts_of("s/b.c --compile 'c=gcc -o {program} {sources}'", 0), "s/b.c AC;");
}

TEST_F(Fairness, MergesNoShardsOfTwoVersions) {
  write("s/a.c",
        "#include \"near.h\"\n#include <far.h>\n#include <stdio.h>\nint main(void) { puts(\"22\"); }");
  write("s/b.py", "import helper\nprint(22)");
  for (const char* name : {"s/near.h", "far away/far.h", "s/helper.py"}) write(name, "");
  const std::string both =
      R"(shard() { platemaze check --tests test --shard $1/2 --json $1 --flags 'c="-Ifar away"' $solver; }
    shard 1; shard 2; platemaze merge 1 2 || exit 9; echo >> "$edited"; shard 2; platemaze merge 1 2)";
  for (const std::string change :
       {"solver=s/a.c edited=s/near.h", "solver=s/a.c edited='far away/far.h'",
        "solver=s/b.py edited=s/helper.py", "solver='-- python3 s/b.py' edited=s/helper.py"})
    expect_status(2, change + '\n' + both, "they differ in the code");
}

TEST_F(Fairness, KnowsAnArchiveByItsStart) {
  const std::string two = "{'a.zip': zip_of({'s.py': WRONG}), 'b.zip': zip_of({'s.py': RIGHT})}";
  pack("class.rar", "rar_of(" + two + ")");
  pack("download", "zip_of({'/': ''} | " + two + ")");
  pack("class.txz", "tar_of([('a/s.py', WRONG), ('b/s.py', WRONG), ('b/s.py', RIGHT)], 'w:xz')");
  for (const char* name : {"class.rar", "download", "class.txz"})
    EXPECT_EQ(verdicts_of(name, 1), "a WA;b AC;");
}

TEST_F(Fairness, RefusesADamagedArchive) {
  const std::string files = "[('a.py', RIGHT), ('b.py', RIGHT)]";
  for (const std::string& damaged :
       {std::string("(z := zip_of({name: zip_of({'s.py': RIGHT}) for name in ('a.zip', "
                    "'b.zip')}))[:z.index(b'b.zip') + 9]"),
        "tar_of(" + files + ")[:1024]",
        "tar_of(" + files + ", 'w:gz', compresslevel=0).replace(b'(22)', b'(23)')",
        "__import__('gzip').compress(tar_of(" + files + ")[:1024])", "tar_of(" + files + ", 'w:xz')[:-9]"}) {
    pack("class.zip", damaged);
    expect_status(2, "platemaze check class.zip", "the archive cannot be used");
  }
}

TEST_F(Fairness, ConvertsUnmarkedNamesFromOneCodePage) {
  pack("western.zip", "zip_of({'@.py': RIGHT, 'Zoë.py': RIGHT}, 'René'.encode('cp1252'))");
  EXPECT_EQ(verdicts_of("western.zip", 0), "Ren%E9.py AC;Zoë.py AC;");
  EXPECT_THAT(last.err, HasSubstr("give --encoding"));
  pack("german.zip", "zip_of({'@.py': RIGHT}, 'Müller'.encode('cp850'))");
  EXPECT_EQ(verdicts_of("german.zip", 0), "M%81ller.py AC;");
  pack("vietnamese.zip", "zip_of({'@.py': RIGHT}, 'Hà'.encode('cp1258'))");
  EXPECT_EQ(verdicts_of("vietnamese.zip --encoding CP1258", 0), "Hà.py AC;");
  EXPECT_EQ(verdicts_of("western.zip --encoding CP1252", 0), "René.py AC;Zoë.py AC;");
  pack("japanese.zip", "zip_of({'@.py': RIGHT}, '能'.encode('cp932'))");
  EXPECT_EQ(verdicts_of("japanese.zip --encoding CP932", 0), "能.py AC;");
  EXPECT_EQ(verdicts_of("japanese.zip", 0), "%94%5C.py AC;");
  pack("mac.zip", "zip_of({'@.py': RIGHT}, '김철수'.encode())");
  EXPECT_EQ(verdicts_of("mac.zip", 0), "김철수.py AC;");
  pack("either.zip", "zip_of({'@.py': RIGHT}, '호환'.encode('cp949'))");
  verdicts_of("either.zip", 0);
  EXPECT_THAT(last.err, HasSubstr("read as UTF-8"));
  expect_status(2, "platemaze check mac.zip --encoding zebra", "cannot convert from zebra");
}

TEST_F(Fairness, NeverWritesOverWhatItJudges) {
  write("a.py", "print(22)");
  output_of("mkdir class");
  pack("class/b.zip", "zip_of({'s.py': RIGHT})");
  for (const std::string arguments :
       {"a.py -o a.py", "a.py -o test", "class -o class/b.zip", "class/b.zip --csv class/b.zip"})
    expect_status(2, "platemaze check --tests test " + arguments, "would replace the input");
}

TEST_F(Fairness, SaysWhenTheSanitizersAreNotUsed) {
  expect_status(0, "platemaze check --tests test --sanitize -- platemaze solve", "sanitizers were not used");
}

TEST_F(Fairness, WritesWhatJunitsSchemasAskFor) {
  verdicts_of("--junit xml -- platemaze solve", 0);
  EXPECT_THAT(read("xml"), testing::ContainsRegex(R"(<testsuite .* errors="0" time="[0-9.]+" skipped="0")"));
}

TEST_F(Fairness, NamesMistakesInTheFormsThatPeopleMakeThem) {
  write_edited("s/exit-not-opposite.cpp", kCpp, "(*stack[4])[4][4]", "(*stack[4])[4][0]");
  output_of("sed -i 's/distance.124./distance[120]/' s/*");
  write_edited("s/minus-one-overwrites.cpp", kCpp, "best = std::min(best, shortest(stack));",
               "if (!(*stack[0])[0][0] || !(*stack[4])[4][4]) continue;\n"
               "best = shortest(stack) == kNone ? kNone : std::min(best, shortest(stack));");
  output_of("sed -i 's/ && best > 12//' s/minus*");
  const json report = check(std::string("s --experiment-budget 150") + kUntimed);
  ASSERT_EQ(report["solvers"].size(), 2);
  for (const json& solver : report["solvers"])
    EXPECT_EQ(solver["likely_mistake"].get<std::string>() + ".cpp", solver["name"].get<std::string>());
}

}  // namespace
}  // namespace platemaze::internal
