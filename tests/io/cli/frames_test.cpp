#include "io/puzzles/stream/compression.h"

#include "engine/core/random.h"
#include "io/base/text/errors.h"
#include "io/puzzles/stream/puzzle_stream.h"
#include "tests/io/cli/cli_test.h"
#include "tests/support/reading.h"

namespace platemaze::internal {
namespace {

// `set` has three frames' worth of puzzles.
class Frames : public Cli, public testing::WithParamInterface<std::string> {
 protected:
  Frames() { output_of("platemaze generate --seed 1 --count 8300 --density 0.03 --to line -o set"); }

  // With $END as the ending of a compressed name, and $TOOL as the usual program for it.
  std::string output_with(const std::string& script) {
    return output_of("END=" + GetParam() + " TOOL=" + (GetParam() == "gz" ? "gzip\n" : "zstd\n") + script);
  }

  std::string ours() { return output_with("platemaze convert set --to line -o ours.$END; cat ours.$END"); }

  // None if they are refused. A file's frames are shared out, and a stream's are read in turn.
  std::optional<std::vector<Puzzle>> puzzles_in(const std::string& bytes, bool as_file) {
    if (!as_file) {
      const Reading reading = read_in_pieces(bytes, 5000);
      return reading.fatal ? std::nullopt : std::optional(reading.puzzles);
    }
    write("copy", bytes);
    try {
      return read_puzzles({{path("copy"), {}}});
    } catch (const BadInput&) {
      return std::nullopt;
    }
  }
};

INSTANTIATE_TEST_SUITE_P(Each, Frames, testing::Values("gz", "zst"));

TEST_P(Frames, HoldThePlainBytesAndAreAlikeAtAnyThreadCount) {
  for (const std::string command :
       {"convert set", "convert set --to packed --with-answers", "convert set --to npy",
        "select set set --unique --to jsonl", "generate --seed 2 --count 9000 --to npy",
        "solve set set set set set set --to jsonl --witness", "solve three.txt"}) {
    EXPECT_EQ(output_with("run() { platemaze " + command + R"( "$@"; }
      run -j 1 -o 1.$END; run -j 5 -o 5.$END; cmp 1.$END 5.$END
      run -j 5 -o plain; run -j 1 | cmp - plain; $TOOL -dc 5.$END | cmp - plain; rm [15].$END plain; echo same)"),
              "same\n");
  }
}

TEST_P(Frames, AreRefusedIfOneIsMissingOrOutOfOrder) {
  const std::string bytes = ours();
  std::vector<std::string> frames;
  for (std::size_t at = 0; at < bytes.size(); at += frames.back().size())
    frames.push_back(bytes.substr(at, label_in(bytes.substr(at)).value().size));
  ASSERT_EQ(frames.size(), 3);
  for (const bool as_file : {false, true}) {
    for (const std::string_view order : {"0", "01", "12", "02", "021", "0112", "01012"}) {
      std::string joined;
      for (const char number : order) joined += frames[number - '0'];
      EXPECT_FALSE(puzzles_in(joined, as_file)) << order;
    }
    EXPECT_EQ(puzzles_in(bytes + bytes, as_file).value().size(), 2 * 8300);
  }
}

TEST_P(Frames, AreRefusedOrReadRightlyWhenCutOrCorrupt) {
  const std::vector<Puzzle> right = read_puzzles({{path("set"), {}}});
  Random random(1);
  for (const std::string& whole : {ours(), output_with("$TOOL -1 -c set")}) {
    for (int trial = 0; trial < (kSanitized ? 100 : 1000); ++trial) {
      std::string bytes = whole;
      // Headers and trailers are a small part of a file, and get half of the trials.
      const int size = static_cast<int>(bytes.size());
      const int at = random.one_in(2) ? random.below(size) : (size - 20 + random.below(70)) % size;
      const bool is_cut = trial % 4 < 2 && at > 0;
      if (is_cut) bytes.resize(at);
      if (!is_cut) bytes[at] = static_cast<char>(bytes[at] ^ 1 << random.below(8));
      const auto puzzles = puzzles_in(bytes, trial % 2 == 0);
      ASSERT_TRUE(!puzzles || (!is_cut && puzzles == right)) << trial << " at " << at;
    }
  }
}

TEST_P(Frames, AreRefusedWhenCutAtALabelAndJoinedToAnotherFile) {
  const std::string bytes = ours();
  const std::string small =
      output_with("platemaze convert three.txt --to line -o small.$END; cat small.$END");
  const std::size_t label_size = GetParam() == "gz" ? 36 : 28;
  for (std::size_t at = 0; at < bytes.size(); at += label_in(bytes.substr(at)).value().size) {
    for (const std::string& other : {small, bytes}) {
      for (const bool as_file : {false, true})
        EXPECT_FALSE(puzzles_in(bytes.substr(0, at + label_size) + other, as_file)) << at;
    }
  }
}

TEST_P(Frames, OfOtherShardsAreNotDecompressed) {
  std::string bytes = ours();
  bytes[500] ^= 1;
  write("damaged", bytes);
  EXPECT_EQ(output_of("platemaze solve damaged --shard 2/2"), output_of("platemaze solve set --shard 2/2"));
  expect_status(2, "platemaze solve damaged --shard 1/2", "corrupt");
}

TEST_P(Frames, OfVersionOneStillOpen) {
  EXPECT_EQ(output_with(R"(platemaze solve "$DATA"/formats/frames-v1.txt.$END | uniq -c | xargs)"),
            "4099 -1 1 22 1 -1 1 14\n");
}

TEST_F(Cli, WritesGzipThatPythonAndJavaReadWhole) {
  write("Count.java", R"(class Count { public static void main(String[] none) throws Exception {
    System.out.println(new java.util.zip.GZIPInputStream(new java.io.FileInputStream("set.gz")).readAllBytes().length); } })");
  EXPECT_EQ(output_of(R"(platemaze generate --seed 1 --count 9000 -o set.gz; java Count.java
    python3 -c 'import gzip; print(len(gzip.open("set.gz").read()), end="\n")')"),
            "2250000\n2250000\n");
}

}  // namespace
}  // namespace platemaze::internal
