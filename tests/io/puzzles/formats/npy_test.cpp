#include "io/puzzles/formats/npy.h"
#include "tests/io/puzzles/formats/reader_test.h"

namespace platemaze::internal {
namespace {

std::string npy(const std::string& dictionary, const std::string& data) {
  return std::string(kNpyMagic) + std::string{2, 0, static_cast<char>(dictionary.size()), 0, 0, 0} +
         dictionary + data;
}

std::string npy(const std::string& type, const std::string& shape, const std::string& data) {
  return npy("{'descr': '" + type + "', 'fortran_order': False, 'shape': " + shape + "}", data);
}

// tests/io/cli/numpy_test.cpp has the arrays that NumPy itself writes.
TEST(Npy, RefusesWhatIsNotPuzzles) {
  const std::string cells(kCubeCells, '\1');
  const auto cause_for = [](const std::string& bytes) {
    return read_in_pieces(bytes, 7).fatal.value_or(Damage{}).cause;
  };
  EXPECT_EQ(read_in_pieces(npy("|u1", "(125L,)", cells), 7).puzzles, std::vector{kOpenPuzzle});
  for (const auto& [bytes, cause] : std::vector<std::pair<std::string, std::string>>{
           {npy("|O", "(125,)", cells), "pickled"},
           {npy("<U1", "(125,)", cells), "type is '<U1'"},
           {npy("{'descr': [('a', '|u1')]}", cells), "records"},
           {npy("|u1", "(5, 5, 5, 2)", cells), "shape is (5, 5, 5, 2)"},
           {npy("|u1", "(2, 2, 125)", cells), "shape"},
           {npy("|u1", "()", cells), "shape"},
           {npy("|u1", "(999999999999999, 125)", cells), "cut short"},
           {npy("|u1", "(125,)", cells + "1 0 1 1 0\n"), "other data"},
           {npy("|u1", "(125,)", cells.substr(1) + '\2'), "plate 4, row 4, column 4"}}) {
    EXPECT_THAT(cause_for(bytes), testing::HasSubstr(cause));
  }
}

}  // namespace
}  // namespace platemaze::internal
