#include "tests/io/cli/cli_test.h"

namespace platemaze::internal {
namespace {

// The first Python on the path may not be the one that has the system's NumPy.
constexpr const char* kWithNumpy =
    R"(python=$(python3 -c "import numpy" 2>/dev/null && echo python3 || echo /usr/bin/python3)
  numpy() { $python -c "import numpy as np, sys; $1"; }
  )";

TEST_F(Cli, ReadsWhatNumpySaves) {
  output_of(kWithNumpy + std::string(R"sh(numpy "
cells = np.loadtxt('three.txt').reshape(3, 5, 5, 5)
for kind in '? u1 i1 <i2 >u2 <i4 >i4 <u8 >i8 <f2 <f4 >f4 <f8 >f8'.split():
    for order in 'CF':
        for shape in (3, 5, 5, 5), (3, 125):
            np.save(f'set {kind} {order} {len(shape)}', np.array(cells.reshape(shape), kind, order=order))
with open('set of singles.npy', 'wb') as out:
    for one in cells[0], cells[1].ravel(), np.asfortranarray(cells[2]): np.save(out, one)
np.save('pickled', cells.astype(object))"
    platemaze convert three.txt > expected
    for file in set*.npy; do platemaze convert "$file" | cmp - expected; done
    test "$(ls set*.npy | wc -l)" = 57)sh"));
  expect_status(2, "platemaze solve pickled.npy", "pickled.npy: puzzle 1: the array holds pickled");
}

TEST_F(Cli, WritesWhatNumpyLoadsAndStreamsLargeArraysInFortranOrder) {
  output_of(kWithNumpy + std::string(R"sh(
    platemaze generate --seed 1 --count 20000 --to line > lines
    platemaze generate --seed 1 --count 20000 --to npy > made.npy
    platemaze convert lines --to npy -o file.npy; cmp file.npy made.npy
    platemaze convert lines --to npy | cmp - made.npy
    platemaze convert lines --to npy -o made.npy.gz; gzip -dc made.npy.gz | cmp - made.npy
    numpy "cells = np.load('made.npy'); assert cells.shape == (20000, 5, 5, 5)
np.savetxt('back', cells.reshape(-1, 125), '%d', ''); np.save('fortran', np.asfortranarray(cells, float))"
    cmp back lines
    platemaze convert fortran.npy --to line | cmp - lines
    cat fortran.npy made.npy | platemaze convert --to line | cmp - <(cat lines lines))sh"));
  expect_status(2, "head -c -1 fortran.npy | platemaze solve", "cut short");
  expect_status(2, "platemaze convert lines --to npy --with-answers", "only cells");
  expect_status(0, R"(platemaze convert "$DATA"/corpus/long.txt --to npy -o out)",
                "lacks the input's 600 answers");
}

}  // namespace
}  // namespace platemaze::internal
