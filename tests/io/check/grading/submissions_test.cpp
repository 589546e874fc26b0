#include "io/check/grading/submissions.h"

#include <gmock/gmock.h>

#include "tests/support/sandbox.h"

namespace platemaze::internal {
namespace {

using testing::ElementsAre;

class Submissions : public testing::Test, public Sandbox {
 protected:
  // The file of each solver in the class, with a ! before it if it cannot be run.
  std::vector<std::string> files_in(const std::string& name) {
    std::filesystem::remove_all(path("unpacked"));
    std::filesystem::create_directories(path("unpacked"));
    found = find_submissions({path(name)}, languages, {}, path("unpacked"), "CP949");
    std::vector<std::string> files;
    for (const Submission& each : found)
      files.push_back((std::holds_alternative<Unusable>(each.kind) ? "!" : "") +
                      each.file.value_or(each.name));
    return files;
  }

  // Runs Python in which zip_of and tar_of give the bytes of an archive.
  void make_archives(const std::string& code) {
    write("make.py", R"(
import io, tarfile, zipfile
def zip_of(files):
    made = io.BytesIO()
    with zipfile.ZipFile(made, 'w', zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in files.items(): archive.writestr(name, data)
    return made.getvalue()
def tar_of(*entries):
    made = io.BytesIO()
    with tarfile.open(fileobj=made, mode='w:gz') as archive:
        for name, kind, target in entries:
            entry = tarfile.TarInfo(name)
            entry.type, entry.linkname = kind, target
            archive.addfile(entry)
    return made.getvalue()
def save(name, data): open(name, 'wb').write(data)
)" + code);
    const Ran ran = run("python3 make.py");
    ASSERT_EQ(ran.status, 0) << ran.err;
  }

  std::vector<Language> languages = built_in_languages();
  std::vector<Submission> found;
};

TEST_F(Submissions, StartWhereTheSourcesSay) {
  write("c/a/maze.c",
        "/* main() calls this */ const char* text = \"int main() {\"; int bfs(void) { return 0; }");
  write("c/a/go.c", "int bfs(void);\nint main(void) { return bfs(); }");
  write("c/b/answer.py", "from search import best\nprint(best(input()))");
  write("c/b/search.py", "def best(row): return 12\nif __name__ == '__main__': print(best(''))");
  write("c/b/test_search.py", "import unittest, search");
  write("c/c/Grid.java", "class Grid { int main; }");
  write("c/c/Run.java", "class Run { public static void main(String[] a) { new Grid(); } }");
  write("c/d/first.cpp", "int main() {}");
  write("c/d/second.cpp", "int main() {}");
  EXPECT_THAT(files_in("c"),
              ElementsAre("a/go.c", "b/answer.py", "c/Run.java", "d/first.cpp", "d/second.cpp"));
  EXPECT_EQ(found.back().person, "d");
}

TEST_F(Submissions, AccountForEveryFile) {
  write("c/a/index.js", "require('fs').readFileSync(0)");
  write("c/a/node_modules/left/main.js", "require('fs').readFileSync(0)");
  write("c/a/report.pdf", "");
  write("c/b/build/only.c", "int main() {}");
  write("c/c.hs", "main = print 12");
  write("c/e.py.txt", "input()");
  write("c/notes.txt", "");
  write("elsewhere.c", "int main() {}");
  std::filesystem::create_symlink(path("elsewhere.c"), path("c/d.c"));
  EXPECT_THAT(files_in("c"), ElementsAre("a/index.js", "b/build/only.c", "!c.hs", "!d.c", "!e.py.txt"));
  EXPECT_THAT(found[0].passed_over, ElementsAre("report.pdf", "node_modules"));
  EXPECT_THAT(std::get<Unusable>(found[2].kind).reason, testing::HasSubstr("--language haskell=.hs"));
}

TEST_F(Submissions, ComeInArchivesWithKoreanNames) {
  make_archives(R"(
inner = zip_of({'project/main.py': 'input()'})
made = zip_of({'week 1/김철수.zip': inner, 'week 1/@@@@@@.py': 'input()', '__MACOSX/._x': ''})
save('class.zip', made.replace(b'@@@@@@', '이영희'.encode('cp949'))))");
  EXPECT_THAT(files_in("class.zip"), ElementsAre("김철수.zip/project/main.py", "이영희.py"));
  EXPECT_EQ(found[0].name, "김철수");
}

TEST_F(Submissions, InABadArchiveSpoilOnlyTheirOwnRow) {
  make_archives(R"(
import os
deep = right = zip_of({'main.py': 'input()'})
for _ in range(3): deep = zip_of({'more.zip': deep})
save('class.zip', zip_of({
    'absolute.zip': zip_of({os.path.abspath('escaped.py'): ''}),
    'bomb.zip': zip_of({'main.py': bytes(257 << 20)}),
    'cut.zip': right[:40],
    'deep.zip': deep,
    'hard.tgz': tar_of(('main.py', tarfile.LNKTYPE, os.path.abspath('make.py'))),
    'link.tgz': tar_of(('out', tarfile.SYMTYPE, os.getcwd()), ('out/escaped.py', tarfile.REGTYPE, '')),
    'report.pdf': '',
    'right.zip': right,
    'up.zip': zip_of({'../../escaped.py': ''})})))");
  EXPECT_THAT(files_in("class.zip"),
              ElementsAre("!absolute.zip", "!bomb.zip", "!cut.zip", "!deep.zip/more.zip/more.zip/more.zip",
                          "!hard.tgz", "link.tgz/out/escaped.py", "right.zip/main.py", "!up.zip"));
  EXPECT_EQ(run("find . -maxdepth 2 -name escaped.py").out, "");
}

}  // namespace
}  // namespace platemaze::internal
