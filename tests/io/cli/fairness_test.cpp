// A verdict is about the solver, and not about how it was packed or where `check` runs.
#include "tests/io/cli/check_test.h"

namespace platemaze::internal {
namespace {

using nlohmann::json;

// Its one test has the answer 22.
class Fairness : public Check {
 protected:
  Fairness() { output_of("platemaze select three.txt --range 1 -o test"); }

  // Each solver's name and verdict.
  std::string verdicts_of(const std::string& arguments, int status) {
    const json report = check("--tests test --shrink-budget 0 --experiment-budget 0 " + arguments, status);
    std::string verdicts;
    for (const json& solver : report["solvers"])
      verdicts += solver["name"].get<std::string>() + ' ' +
                  (solver["verdict"].is_null() ? "none" : solver["verdict"].get<std::string>()) + ';';
    return verdicts;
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

TEST_F(Fairness, CountsTheTimeOfChildrenThatNobodyWaitsFor) {
  write("a.py", R"(import os, signal, time
signal.signal(signal.SIGCHLD, signal.SIG_IGN)
for _ in range(8):
    ends = os.pipe()
    if not os.fork():
        while time.process_time() < 0.1: pass
        os._exit(0)
    os.close(ends[1]); os.read(ends[0], 1)
print(22))");
  EXPECT_EQ(verdicts_of("a.py --time-limit 0.3", 1), "a.py TLE;");
}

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

TEST_F(Fairness, KeepsOurSettingsFromChangingWhatASolverDoes) {
  write("a.py",
        "import os, sys\nassert (answer := 22)\nprint(answer if 'FORCE_COLOR' not in os.environ and "
        "os.environ['KEPT'] else 0)");
  expect_status(
      0, "FORCE_COLOR=1 PYTHONOPTIMIZE=1 PYTHONIOENCODING=utf-16 KEPT=1 platemaze check a.py --tests test",
      "AC");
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
  EXPECT_THAT(last.err, HasSubstr("read as CP949"));
  EXPECT_EQ(verdicts_of("western.zip --encoding CP1252", 0), "René.py AC;Zoë.py AC;");
  pack("japanese.zip", "zip_of({'@.py': RIGHT}, '能'.encode('cp932'))");
  EXPECT_EQ(verdicts_of("japanese.zip --encoding CP932", 0), "能.py AC;");
  EXPECT_EQ(verdicts_of("japanese.zip", 0), "%94%5C.py AC;");
  pack("mac.zip", "zip_of({'@.py': RIGHT}, '김철수'.encode())");
  EXPECT_EQ(verdicts_of("mac.zip", 0), "김철수.py AC;");
  pack("either.zip", "zip_of({'@.py': RIGHT}, '호환'.encode('cp949'))");
  verdicts_of("either.zip", 0);
  EXPECT_THAT(last.err, HasSubstr("if it should be 호환.py, give --encoding CP949"));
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
  const json report = check("s --experiment-budget 150");
  for (const json& solver : report["solvers"])
    EXPECT_EQ(solver["likely_mistake"].get<std::string>() + ".cpp", solver["name"].get<std::string>());
}

}  // namespace
}  // namespace platemaze::internal
