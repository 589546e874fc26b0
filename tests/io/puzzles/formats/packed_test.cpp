#include "io/puzzles/formats/packed.h"

#include <gmock/gmock.h>

#include "io/puzzles/stream/output.h"
#include "tests/support/data.h"
#include "tests/support/reading.h"
#include "tests/support/sandbox.h"

namespace platemaze::internal {
namespace {

std::string packed(const std::vector<Puzzle>& puzzles, const std::vector<Claim>& claims) {
  Contents contents = {.puzzles = puzzles};
  while (contents.claims.size() < puzzles.size())
    contents.claims.push_back(claims[contents.claims.size() % claims.size()]);
  const Sandbox sandbox;
  Output output(sandbox.path("out"), kPackedFormat);
  output.write(contents);
  output.commit();
  return sandbox.read("out");
}

TEST(Packed, KeepsAnyClaimAndJoins) {
  const std::vector<Claim> claims = {std::nullopt, -1, 12, 64, INT64_MIN, INT64_MAX};
  const std::vector puzzles(claims.size(), corpus("long")[0].puzzle);
  const std::string stream = packed(puzzles, claims);
  const Reading reading = read_in_pieces(stream, 1, {.with_claims = true});
  EXPECT_EQ(reading.puzzles, puzzles);
  EXPECT_EQ(reading.claims, claims);
  EXPECT_EQ(read_in_pieces(stream + packed({}, {}) + stream, 5).puzzles.size(), 12);
}

TEST(Packed, Version1StillOpens) {
  const auto expected = corpus("longest");
  const Reading reading = read_in_pieces(contents_of(source_path("tests/data/formats/packed-v1.pmz")), 100,
                                         {.with_claims = true});
  EXPECT_FALSE(reading.fatal);
  EXPECT_EQ(reading.puzzles, puzzles_in(expected));
  EXPECT_THAT(reading.claims, testing::ElementsAreArray(answers_in(expected)));
}

TEST(Packed, NoticesEveryCutAndEveryFlippedBit) {
  const std::string stream = packed({corpus("long")[0].puzzle, corpus("long")[1].puzzle}, {18, std::nullopt});
  for (std::size_t size = 1; size < stream.size(); ++size)
    EXPECT_TRUE(read_in_pieces(stream.substr(0, size), 64).fatal) << size;
  for (std::size_t bit = 0; bit < stream.size() * 8; ++bit) {
    std::string damaged = stream;
    damaged[bit / 8] = static_cast<char>(damaged[bit / 8] ^ 1 << bit % 8);
    EXPECT_TRUE(read_in_pieces(damaged, 64).fatal) << bit;
  }
}

TEST(Packed, NoticesALostBlock) {
  constexpr std::size_t kBlock = 20 + 4096 * 16;
  std::string stream = packed(std::vector(9000, Puzzle{}), {std::nullopt});
  EXPECT_EQ(read_in_pieces(stream, 1 << 16).puzzles.size(), 9000);
  EXPECT_THAT(read_in_pieces(stream.erase(8 + kBlock, kBlock), 1 << 16).fatal->cause,
              testing::HasSubstr("missing"));
}

TEST(Compression, JoinsMembersAndNoticesDamage) {
  const std::string text = contents_of(source_path("tests/data/inputs/ordinary/plain.txt"));
  std::string joined;
  for (const Compression compression : {Compression::kGzip, Compression::kZstd}) {
    std::string member;
    append_frame(compression, text, {.is_last = true}, member);
    joined += member + member;
    for (std::size_t at = 1; at < member.size(); ++at) {
      EXPECT_TRUE(read_in_pieces(member.substr(0, at), 16).fatal) << at;
      std::string damaged = member;
      damaged[at] ^= 4;
      const Reading reading = read_in_pieces(damaged, 16);
      EXPECT_TRUE(reading.fatal || reading == read_in_pieces(text, 16)) << at;
    }
  }
  const Reading reading = read_in_pieces(joined, 1);
  EXPECT_FALSE(reading.fatal);
  EXPECT_EQ(reading.puzzles.size(), 12);
}

}  // namespace
}  // namespace platemaze::internal
