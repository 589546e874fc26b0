#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/core/puzzle.h"
#include "engine/core/solution.h"
#include "io/puzzles/formats/batch.h"
#include "io/puzzles/formats/chunk.h"

namespace platemaze::internal {

enum class Recognised { kNo, kYes, kNeedsMore };

// Puzzles are written in blocks of this many, wherever they are framed or compressed.
constexpr std::uint32_t kPuzzlesInBlock = 4096;

// What a set's header may need to know.
struct SetFacts {
  std::optional<std::uint64_t> count;
  bool has_answers = false;
  bool is_later_shard = false;
  bool has_witnesses = false;  // and so true answers, whatever is claimed
};

struct BlockPlace {
  std::uint64_t before;  // puzzles in earlier blocks
  std::uint32_t count;
  bool is_last;
  SetFacts set;  // it has answers if the first block has any
};

// All that the rest of the program knows of a format for puzzles. The options, the help, recognising an input
// and the Python package follow from these.
struct Format {
  std::string_view name;  // for --from and --to

  // An input is recognised by its first bytes if the format is binary, and otherwise by a function.
  std::string_view magic;
  Recognised (*recognise)(std::string_view start, bool is_all, const ReadOptions& options) = nullptr;
  // For a binary format, this makes a BinarySplitter. It gets the bytes that the format was recognised by.
  std::unique_ptr<Splitter> (*make_splitter)(std::string_view start, const ReadOptions& options) = nullptr;
  // A thread takes at most so many bytes of a file at once. That should be some thousands of puzzles, so that
  // even the search's late stages get full vectors.
  std::size_t largest_range = 0;

  // Writes one puzzle's text or record. A format without this is only read.
  void (*append)(std::string& out, const Puzzle& puzzle, Claim answer) = nullptr;
  // If there is a quicker way for many puzzles with no answers.
  void (*append_many)(std::string& out, std::span<const Puzzle> puzzles) = nullptr;
  // If it has a place for a puzzle's order, turns and path.
  void (*append_with_witness)(std::string& out, const Puzzle& puzzle, const Witness& witness) = nullptr;
  bool holds_answers = true;
  // If it puts its records in blocks: makes one of these records.
  void (*frame_block)(std::string& records, BlockPlace place) = nullptr;
  // If it is binary: scans one block as it was written, without what came before.
  void (*scan_block)(std::string_view bytes, Tokens& tokens, const ReadOptions& options) = nullptr;
  // If a file starts with the number of its puzzles: that header, whose size is fixed.
  std::string (*header_for)(std::uint64_t puzzles) = nullptr;

  [[nodiscard]] bool is_binary() const { return !magic.empty(); }
  [[nodiscard]] bool is_written() const { return append != nullptr; }
};

template <class Kind, auto... Arguments>
std::unique_ptr<Splitter> make_splitter_of(std::string_view /*start*/, const ReadOptions& /*options*/) {
  return std::make_unique<Kind>(Arguments...);
}

extern const Format kJudgeFormat, kLineFormat, kCsvFormat, kJsonlFormat, kJsonFormat, kPackedFormat,
    kNpyFormat;

// An input is in the last of these that recognises it, or else in the first.
inline constexpr std::array kFormats = {&kJudgeFormat, &kLineFormat,   &kCsvFormat, &kJsonlFormat,
                                        &kJsonFormat,  &kPackedFormat, &kNpyFormat};

// The format of an input that starts with these bytes, or null if it takes more to tell. One that is `given`
// still waits for its header.
const Format* recognise_format(std::string_view start, bool is_all, const ReadOptions& options,
                               const Format* given = nullptr);

// A whole input in memory, as one chunk.
Chunk chunk_of(std::string_view bytes);

// There is a claim for each puzzle, or there are none.
void append_puzzles(std::string& out, const Format& format, std::span<const Puzzle> puzzles,
                    std::span<const Claim> claims = {});

std::string judge_text(std::span<const Puzzle> puzzles);
inline std::string judge_text(const Puzzle& puzzle) { return judge_text({&puzzle, 1}); }

// The 125 cells as digits.
std::string digits_of(const Puzzle& puzzle);

std::optional<Puzzle> puzzle_from_digits(std::string_view digits);

// Names a list of puzzles in reports and saved cases, so it must never change.
std::string hash_of(std::span<const Puzzle> puzzles);

}  // namespace platemaze::internal
