#pragma once

#include <gmock/gmock.h>

#include "io/base/text/errors.h"
#include "io/puzzles/stream/puzzle_stream.h"
#include "tests/support/data.h"
#include "tests/support/reading.h"
#include "tests/support/sandbox.h"

namespace platemaze::internal {

inline const std::vector<Puzzle>& three() {
  static const std::vector<Puzzle> puzzles = {corpus("long")[0].puzzle, corpus("long")[1].puzzle,
                                              corpus("long")[2].puzzle};
  return puzzles;
}

// Each `#` of `row` is a cell.
struct Style {
  std::string row = "# # # # #\n";
  std::string after_plate;
  std::string before_puzzle;
  std::string after_puzzle;
};

inline std::string written(const Style& style) {
  std::string text;
  for (const Puzzle& puzzle : three()) {
    text += style.before_puzzle;
    for (int cell = 0; cell < kCubeCells;) {
      for (const char c : style.row) text += c != '#' ? c : puzzle.is_open(cell++) ? '1' : '0';
      if (cell % kPlateCells == 0) text += style.after_plate;
    }
    text += style.after_puzzle;
  }
  return text;
}

inline std::string with_line(std::string text, int number, const std::string& replacement) {
  std::size_t start = 0;
  while (--number > 0) start = text.find('\n', start) + 1;
  return text.replace(start, text.find('\n', start) + 1 - start, replacement);
}

inline Reading read_by_ranges(const std::string& path, std::size_t chunk_size, ReadOptions options,
                              std::string& error) {
  Reading reading;
  ThreadPool pool(2);
  try {
    stream_puzzles({.inputs = {{path, {}}}, .read = options, .chunk_size = chunk_size}, pool,
                   {.work = [](StreamedBatch& /*batch*/) {},
                    .deliver = [&](StreamedBatch& batch) { reading.add(batch); }});
  } catch (const BadInput& bad) {
    error = bad.what();
  }
  return reading;
}

// Also checks that no way of cutting the text, as a pipe or as a file, changes the reading.
inline Reading read_every_way(const std::string& text, ReadOptions options = {}) {
  Reading whole = read_in_pieces(text, 1 << 16, options);
  const Sandbox sandbox;
  sandbox.write("in", text);
  for (const std::size_t piece : {1, 2, 3, 7, 64, 251}) {
    EXPECT_TRUE(read_in_pieces(text, piece, options) == whole) << piece << " bytes at a time: " << text;
    std::string error;
    EXPECT_TRUE(read_by_ranges(sandbox.path("in"), piece, options, error) == whole)
        << "ranges of " << piece << ": " << text;
    EXPECT_EQ(error.empty(), !whole.fatal);
  }
  return whole;
}

inline void expect_three(const std::string& text) {
  const Reading reading = read_every_way(text);
  EXPECT_EQ(reading.fatal ? reading.fatal->message("") : "", "") << text;
  EXPECT_EQ(reading.puzzles, three()) << text;
}

inline void expect_refusal(const std::string& text, std::uint64_t line, const std::string& cause,
                           std::size_t puzzles_before) {
  const Reading reading = read_every_way(text);
  ASSERT_TRUE(reading.fatal) << cause;
  EXPECT_EQ(reading.fatal->line, line) << cause;
  EXPECT_THAT(reading.fatal->cause, testing::HasSubstr(cause));
  EXPECT_EQ(reading.puzzles.size(), puzzles_before) << cause;
}

}  // namespace platemaze::internal
