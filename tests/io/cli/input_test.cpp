// Inputs that could be read in two ways, and ordinary ones that have only one.
#include "io/base/text/strings.h"
#include "tests/io/cli/cli_test.h"

namespace platemaze::internal {
namespace {

// Starts with `three.line` too, which has the puzzles of `three.txt` one to a line.
class InputFiles : public Cli {
 protected:
  InputFiles() { output_of("platemaze convert three.txt --to line -o three.line"); }

  // Writes `in` from a Python expression, in which `cells` is a list of the three puzzles as text.
  void make(const std::string& expression) {
    write("make.py",
          "import json, struct\ncells = open('three.line').read().split()\n"
          "cubes = [{'plates': [int(c) for c in each]} for each in cells]\n"
          "def npy(kind, shape, data):\n"
          "    head = str({'descr': kind, 'fortran_order': False, 'shape': shape}).ljust(117) + '\\n'\n"
          "    return b'\\x93NUMPY\\1\\0v\\0' + head.encode() + data\n"
          "def table(names, order=range(125)):\n"
          "    return ''.join(','.join(row[i] for i in order) + '\\n' for row in [names] + cells)\n"
          "def sorted_table(names): return table(names, sorted(range(125), key=lambda i: names[i]))\n"
          "made = " +
              expression + "\nopen('in', 'wb').write(made if isinstance(made, bytes) else made.encode())\n");
    output_of("python3 make.py");
  }

  void expect_read(const std::string& expression) {
    make(expression);
    EXPECT_EQ(output_of("platemaze solve in"), kThreeAnswers) << expression;
    EXPECT_EQ(output_of("platemaze solve < <(cat in)"), kThreeAnswers) << expression;
  }

  void expect_refused(const std::string& expression, const std::string& cause,
                      const std::string& command = "solve in") {
    make(expression);
    SCOPED_TRACE(expression);
    expect_status(2, "platemaze " + command, cause);
  }

  static constexpr const char* kVerify = "verify three.txt --answers in";
};

TEST_F(InputFiles, TakeColumnsInTheOrderThatTheirNamesShow) {
  expect_read("sorted_table([f'col{i % 5}_row{i // 5 % 5}_floor{i // 25}' for i in range(125)])");
  expect_read("sorted_table([f'cell[{i}]' for i in range(125)])");
  for (const std::string name :
       {"chr(65 + i // 25) + str(i % 25)", "f'v.{i}' if i else 'v'", "f'cell{i % 25:02}_plate{i // 25}'",
        "f'c{i}' if i < 124 else 'solvable'", "(chr(64 + i // 26) if i > 25 else '') + chr(65 + i % 26)"}) {
    expect_refused("table([" + name + " for i in range(125)])", "do not show their order");
    EXPECT_EQ(output_of("platemaze solve in --from line"), kThreeAnswers) << name;
  }
  expect_refused("table([f'c{i}' for i in range(125)]) + sorted_table([f'c{i}' for i in range(125)])",
                 "is not a cell");
  make(
      "','.join(map(str, range(126))) + ''.join(f'\\n{\",\".join(c)},{a}' for c, a in zip(cells, [22, -1, "
      "14]))");
  expect_status(0, "platemaze verify in --column 125", "OK");
  expect_status(2, "platemaze solve three.line --from csv", "no header");
}

TEST_F(InputFiles, LeaveNoPuzzleBehindInJson) {
  expect_refused(
      "json.dumps({'puzzles': cubes[:2], 'more': {f'c{i}': int(c) for i, c in enumerate(cells[2])}})",
      "hold a puzzle too");
  expect_refused("json.dumps({'tests': cubes[:2], 'old': {'tests': cubes[2:]}})", "hold a puzzle too");
  expect_refused("json.dumps({'puzzles': cubes[:2], 'last': cells[2]})", "hold a puzzle too");
  expect_refused("json.dumps([cubes[0] | {'next': [cubes[1]]}, cubes[2]])", "hold a puzzle too");
  expect_refused("json.dumps(cubes[0] | {'twin': cells[1]}) + '\\n'", "hold a puzzle too");
  expect_read("json.dumps({'puzzles': cubes, 'answers': [12] * 200})");
  expect_read("json.dumps([{f'c{i}': int(c) for i, c in enumerate(each)} for each in cells])");
}

TEST_F(InputFiles, TakeWhatPandasAndRAndPythonWrite) {
  const std::string rows = "[','.join(each[at:at + 5]) for each in cells for at in range(0, 125, 5)]";
  expect_read("',0,1,2,3,4\\n' + ''.join(f'{i},{row}\\n' for i, row in enumerate(" + rows + "))");
  expect_refused("',0,1,2,3,4\\n' + ''.join(f'{i ^ 1},{row}\\n' for i, row in enumerate(" + rows + "))",
                 "index does not follow");
  expect_read("json.dumps([{'n': i, 'cells': each} for i, each in enumerate(cells)])");
  expect_read("str(cells)");
  expect_read(
      "' '.join(f'V{i + 1}' for i in range(125)) + ''.join(f'\\n{i + 1} ' + ' '.join(each) for i, each in "
      "enumerate(cells))");
  expect_read(
      "''.join(json.dumps({'a': '1\\u2028\\x85 2'} | cube, ensure_ascii=False) + '\\n' for cube in cubes)");
  expect_read("npy('|b1', (3, 125), bytes(0xfe * int(c) for c in ''.join(cells)))");
}

TEST_F(InputFiles, NameTheKindOfFileThatTheyCannotBe) {
  expect_refused("b'PK\\3\\4' + bytes(99)", "zip archive");
  expect_refused("__import__('lzma').compress(b'1')", "xz -dc");
  expect_refused("__import__('bz2').compress(b'1')", "bzip2 -dc");
  expect_status(2, "platemaze convert three.txt -o out.txt.xz", "add .gz or .zst to compress");
  EXPECT_EQ(output_of("platemaze convert three.txt -o out.GZ; gzip -dc < out.GZ | platemaze solve"),
            kThreeAnswers);
}

TEST_F(InputFiles, OfAnswersTakeOrdinaryFiles) {
  for (const std::string form :
       {"'My answers\\n\\n22\\n-1\\nA\\n'", "'# by BFS\\n22\\n// so far\\n-1\\nA\\n'",
        "'a1.in: 22\\na2.in: -1\\na10.in: A\\n'",
        "json.dumps({'solver': 'mine', 'answers': [22, -1, A]}, indent=1)", "json.dumps(['22', '-1', 'A'])",
        "json.dumps({'results': [{'puzzle': i, 'answer': a} for i, a in enumerate([22, -1, A])]})",
        "json.dumps({'answer': {'0': 22, '1': -1, '2': A}})",
        "npy('<i2', (3,), struct.pack('<3h', 22, -1, A))",
        "npy('>f8', (3, 1), struct.pack('>3d', 22, -1, A))", "'\"x\"\\n22\\n-1\\nA\\n'",
        "'22 # first\\n-1\\nA // last\\n'", "'[1] 22\\n[1] -1\\n[1] A\\n'", "'[1] 22 -1\\n[3] A\\n'",
        "'case,status,min_moves\\n1,PASS,22\\n2,PASS,-1\\n3,PASS,A\\n'",
        "json.dumps({'1.in': 22, '2.in': -1, '3.in': A})", "json.dumps([[22], [-1], [A]])"}) {
    const std::size_t last = form.rfind('A');
    for (const auto& [answer, status] : {std::pair{"14", 0}, {"16", 1}}) {
      make(std::string(form).replace(last, 1, answer));
      SCOPED_TRACE(form);
      expect_status(status, std::string("platemaze ") + kVerify,
                    status == 0 ? "OK: 3" : "1 wrong, 0 missing");
    }
  }
}

TEST_F(InputFiles, OfAnswersAskWhichColumnIsMeant) {
  for (const std::string other : {"output", "predicted", "alice"}) {
    expect_refused("'answer," + other + "\\n22,22\\n-1,-1\\n14,16\\n'", "choose one with --column", kVerify);
    expect_status(0, std::string("platemaze ") + kVerify + " --column answer", "OK");
    expect_status(1, std::string("platemaze ") + kVerify + " --column " + other, "claimed 16");
    expect_refused("'cells,answer," + other +
                       "\\n' + ''.join(f'{c},{a}\\n' for c, a in zip(cells, ['22,22', '-1,-1', '14,16']))",
                   "choose one with --column", "verify in");
    expect_status(1, "platemaze verify in --column " + other, "claimed 16");
    EXPECT_EQ(output_of("platemaze solve in"), kThreeAnswers);
    EXPECT_EQ(output_of("platemaze convert in --to line --column " + other + " | cut -c 127-"),
              "22\n-1\n16\n");
  }
  expect_refused("'cells,expected,got\\n' + cells[0] + ',22,22'", "choose one with --column", "convert in");
  expect_refused("'cells,score\\n' + cells[0] + ',22'", "which of \"score\"", "verify in");
  expect_refused("json.dumps(cubes[0] | {'answer': 22, 'got': 24})", "choose one with --column", "verify in");
  expect_refused("'answer,bob\\n22,24\\n-1,-1\\n14,14\\n'", "choose one with --column", kVerify);
  expect_refused("json.dumps([{'answer': a, 'bob': b} for a, b in [(22, 22), (-1, 30), (14, 14)]])",
                 "choose one with --column", kVerify);
  make("json.dumps(cubes[0] | {'answer': 22, 'got': 24})");
  expect_status(1, "platemaze verify in --column got", "claimed 24");
  expect_refused("json.dumps({'expected': [22, -1, 14], 'actual': [22, -1, 16]})", "choose one with --column",
                 kVerify);
  expect_refused("'id,millis\\n1,300\\n2,301\\n3,302\\n'", "choose one with --column", kVerify);
  expect_refused("'0\\n22\\n-1\\n14\\n'", "give --column 0", kVerify);
  expect_status(0, std::string("platemaze ") + kVerify + " --column 0", "OK");
  expect_status(2, std::string("platemaze ") + kVerify + " --column zebra",
                "no table with a column \"zebra\"");
  make("'cells,time_ms\\n' + ''.join(c + ',22\\n' for c in cells)");
  expect_status(1, "platemaze verify in", "0 wrong, 3 missing");
}

TEST_F(InputFiles, OfAnswersStopIfThoseNeverEnd) {
  expect_status(1, "yes 22 | platemaze verify three.txt --answers -", "at least 1,000,000 extra answers");
}

TEST_F(InputFiles, OfAWitnessTakeFloats) {
  write("floats.py",
        "import json, sys\nfor line in sys.stdin: print(json.dumps(json.loads(line, parse_int=float)))");
  expect_status(0,
                "platemaze solve three.txt --witness --to jsonl | python3 floats.py | platemaze verify "
                "three.txt --answers -",
                "2 with a sound witness");
}

TEST_F(InputFiles, SayWhatIsLeftOut) {
  make("'Title,cells,by\\n' + ''.join(f'a,{each},me\\n' for each in cells)");
  expect_status(0, "platemaze convert in", R"("Title" and "by" are left out)");
  make("json.dumps(cubes[0] | {'author': 'me'})");
  expect_status(0, "platemaze select in", "\"author\" is left out");
}

TEST_F(InputFiles, GoOnPastDamageWhenAsked) {
  output_of("sed '2s/0/7/' three.line > damaged");
  EXPECT_EQ(run("platemaze select damaged --keep-going --with-answers --to line | cut -c 127-").out,
            "22\n14\n");
  const Ran survey =
      expect_status(2, "platemaze survey damaged --keep-going --to csv", "1 of 3 puzzles could not be read");
  EXPECT_THAT(survey.out, testing::AllOf(HasSubstr(",22,1,0.5"), Not(HasSubstr(",-1,"))));
}

TEST_F(InputFiles, OfAnEmptyBinarySetGiveNothing) {
  for (const std::string format : {"packed", "npy"}) {
    EXPECT_EQ(
        output_of("platemaze select three.txt --answer 50 --to " + format + " -o none; platemaze solve none"),
        "");
    EXPECT_THAT(output_of("platemaze survey none"), Not(HasSubstr("nan")));
    expect_status(2, "platemaze check --tests none -- platemaze solve", "has no puzzles");
  }
}

TEST_F(InputFiles, NeverReplaceAnInputUnlessThatIsMeant) {
  for (const std::string command : {"solve", "census", "show", "survey", "verify"})
    expect_status(2, "platemaze " + command + " three.txt -o ./three.txt", "-o would replace the input");
  EXPECT_EQ(output_of("platemaze convert three.txt --to line -o three.txt; platemaze solve three.txt"),
            kThreeAnswers);
}

TEST_F(InputFiles, ExportAgainWhereARunWasKilled) {
  write("tests/.platemaze-AbCdEf/staged/01.in", "");
  EXPECT_EQ(output_of("platemaze export three.txt -o tests; ls -A tests | wc -l"), "6\n");
}

}  // namespace
}  // namespace platemaze::internal
