#include <gtest/gtest.h>

#include "engine/core/random.h"
#include "engine/generate/families.h"
#include "io/base/text/errors.h"
#include "io/puzzles/stream/inputs.h"
#include "io/puzzles/stream/output.h"
#include "io/puzzles/stream/puzzle_stream.h"
#include "tests/support/reading.h"
#include "tests/support/sandbox.h"

namespace platemaze::internal {
namespace {

TEST(Inputs, SortNaturally) {
  const std::vector<std::string> sorted = {"02.in", "2.in", "10.in", "a", "a9/1.in", "a10/1.in", "b"};
  for (std::size_t i = 0; i < sorted.size(); ++i) {
    for (std::size_t j = 0; j < sorted.size(); ++j) EXPECT_EQ(naturally_before(sorted[i], sorted[j]), i < j);
  }
}

// The puzzles that a file gives before any error, and then that error's cause.
std::pair<std::vector<Puzzle>, std::string> read_by_ranges(const std::string& path, std::size_t size) {
  ThreadPool pool(2);
  std::vector<Puzzle> puzzles;
  try {
    stream_puzzles({.inputs = list_inputs({path}), .chunk_size = size}, pool,
                   {.deliver = [&](StreamedBatch& batch) {
                     puzzles.insert(puzzles.end(), batch.puzzles.begin(), batch.puzzles.end());
                   }});
  } catch (const BadInput& error) {
    return {puzzles, error.what()};
  }
  return {puzzles, ""};
}

TEST(FileRanges, GiveWhatAStreamGivesOfBinaryFilesWholeJoinedOrDamaged) {
  const Sandbox folder;
  Random random(3);
  std::vector<Puzzle> made(9000);
  Generator({.seed = 1}).fill(0, made);
  for (const auto& [format, claims] :
       {std::pair(&kPackedFormat, 0), {&kPackedFormat, 9000}, {&kNpyFormat, 0}}) {
    Output output(folder.path("set"), *format);
    output.write(Contents{.puzzles = made, .claims = std::vector<Claim>(claims, kShortestPath)});
    output.commit();
    const std::string set = folder.read("set");
    for (int trial = 0; trial < 12; ++trial) {
      std::string bytes = set + set;
      const int at = trial < 6 ? static_cast<int>(set.size()) - 30 + random.below(60)
                               : 20 + random.below(static_cast<int>(set.size()));
      if (trial % 3 == 1) bytes.resize(at);
      if (trial % 3 == 2) bytes[at] ^= 0x42;
      folder.write("file", bytes);
      const Reading streamed = read_in_pieces(bytes, 1 << 16);
      const auto [puzzles, error] = read_by_ranges(folder.path("file"), trial % 2 == 0 ? 1000 : 100'000);
      ASSERT_TRUE(puzzles == streamed.puzzles) << format->name << ' ' << trial;
      EXPECT_EQ(error.empty(), !streamed.fatal);
      EXPECT_TRUE(!streamed.fatal || error.find(streamed.fatal->cause) != std::string::npos) << error;
    }
  }
}

}  // namespace
}  // namespace platemaze::internal
