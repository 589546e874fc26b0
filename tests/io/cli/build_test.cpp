#include "tests/io/cli/cli_test.h"

namespace platemaze::internal {
namespace {

TEST_F(Cli, InstallsWhatTheManualsExampleNeeds) {
  if (kSanitized) GTEST_SKIP() << "this tests the ordinary build";
  EXPECT_EQ(output_of(R"sh({
      cmake --install "$BUILD" --prefix "$PWD"/usr
      cmake -S "$ROOT"/tests/consumer -B consumer -DCMAKE_PREFIX_PATH="$PWD"/usr -DMANUAL="$ROOT/docs/installing.md"
      cmake --build consumer
    } >&2
    consumer/example
    grep -c '^.SS check' usr/share/man/man1/platemaze.1
    source usr/share/bash-completion/completions/platemaze
    offer() { COMP_WORDS=(platemaze "$@"); COMP_CWORD=$#; _platemaze usr/bin/platemaze; echo "${COMPREPLY[*]}"; }
    offer ce; offer solve --wit; offer generate --workload de; offer solve --kernel po; offer solve no)sh"),
            "12\n30 moves\n1\ncensus\n--witness\ndescents decoy\nportable\n\n");
}

TEST_F(Cli, NamesALibraryThatIsTooOld) {
  if (kSanitized) GTEST_SKIP() << "this tests the ordinary build";
  write("old/hwy/highway.h", "#define HWY_MAJOR 0\n#define HWY_MINOR 16\n#define HWY_PATCH 0\n");
  expect_status(1, R"(cmake -S "$ROOT" -B build -DHIGHWAY_INCLUDE_DIR="$PWD"/old)",
                "platemaze needs Highway 1.0.3 or later, but found 0.16.0.");
  write("old/fmt-config.cmake", "");
  write("old/fmt-config-version.cmake", "set(PACKAGE_VERSION 8.1.1)");
  expect_status(1, R"(cmake -S "$ROOT" -B build -Dfmt_DIR="$PWD"/old)",
                "platemaze needs fmt 9.1 or later, but found 8.1.1.");
}

TEST_F(Cli, CannotIncludeAgainstTheLayers) {
  if (kSanitized) GTEST_SKIP() << "this tests the ordinary build";
  write("preprocess.py", R"(import json, os, re, subprocess, sys
entry = next(e for e in json.load(open(os.environ['BUILD'] + '/compile_commands.json')) if 'platemaze_runner.dir' in e['command'])
command = re.sub(' -o .*', ' -E -o /dev/null -x c++ -', entry['command'])
sys.exit(subprocess.run(command, shell=True, input=f'#include "{sys.argv[1]}"'.encode()).returncode))");
  output_of("python3 preprocess.py io/runner/solver.h");
  expect_status(1, "python3 preprocess.py io/check/explain/explain.h", "explain.h");
}

// A copy of the scripts, on a system that has no apt, and a CMake that lacks a library until conda has run.
TEST_F(Cli, FallsBackOnCondaOnlyForWhatIsMissing) {
  write("tools/cmake", R"(#!/bin/sh
case "$*" in *--list-presets*) exit 0;; *--wrong*) echo "Unknown argument" >&2; exit 1;; esac
echo "${CXX:-system} $*" >> calls
test -n "$CXX" || { echo "platemaze needs TBB 2021.8 or later" >&2; exit 1; })");
  write("micromamba", "#!/bin/sh\nmkdir \"$4\"; echo \"$*\" > installed");
  output_of(
      R"(mkdir scripts; cp "$ROOT"/scripts/common.sh scripts; cp "$ROOT"/environment.yml .; chmod +x tools/cmake micromamba
    ln -s $(type -P bash sed rm mkdir dirname xargs echo grep) tools)");
  const std::string prepare =
      R"(env -i PATH=$PWD/tools bash -euo pipefail -c 'source scripts/common.sh; prepare program "$@"' -)";
  expect_status(3, prepare, "Install your system's form of: gxx>=12 binutils cmake>=3.22");
  expect_status(3, "mv micromamba tools; " + prepare + " --wrong", "Unknown argument");
  expect_status(0, "test ! -e installed && " + prepare, "platemaze needs TBB");
  EXPECT_THAT(read("installed"), testing::AllOf(HasSubstr("conda-forge gxx>=12"), Not(HasSubstr("openjdk"))));
  EXPECT_THAT(read("calls"), testing::ContainsRegex("build-environment/bin/g\\+\\+ .*-DPLATEMAZE_TESTS=OFF"));
}

}  // namespace
}  // namespace platemaze::internal
