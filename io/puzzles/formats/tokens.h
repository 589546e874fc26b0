#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/core/puzzle.h"
#include "engine/reference/checker.h"

namespace platemaze::internal {

// Five cells, with column x in bit x.
using Row = std::uint8_t;
constexpr int kPuzzleRows = kSide * kSide;

// How rows are laid out on a line.
struct Layout {
  std::uint8_t rows_per_line = 1;  // 1, 5 or 25
  bool is_bare_row = false;        // five digits and nothing else, which could also be a number

  // Spelt out, since a division by a variable is slow.
  [[nodiscard]] std::size_t lines_for(std::size_t rows) const {
    return rows_per_line == 1 ? rows : rows_per_line == kSide ? rows / kSide : rows / kPuzzleRows;
  }
  friend bool operator==(Layout, Layout) = default;
};

constexpr Layout kWholePuzzle = {.rows_per_line = kPuzzleRows};

// Whether an answer may have a line to itself. A longer number could be a damaged row.
constexpr bool can_stand_alone(std::int64_t answer) { return answer > -1000 && answer < 1000; }

// Whether its digits are all 0 or 1, as they are in what is left of a line that was cut short.
constexpr bool is_like_cells(std::int64_t number) {
  return number % 10 >= 0 && number % 10 <= 1 &&
         (number / 10 == 0 ? number >= 0 : is_like_cells(number / 10));
}

// What a scanner makes of a line, or of a run of lines, without knowing what came before it.
struct Token {
  enum Kind : std::uint8_t {
    kRows,     // `value` rows on consecutive lines, and `repeats` more such blocks, each after a blank line
    kClaim,    // `value` is the answer that came with the last rows, on their line or in their record
    kWitness,  // `value` is the index of the witness that came with the last claim
    kName,     // `value` stands for the name of the puzzle whose rows come next
    kIndex,    // `value` numbers the table's record whose rows come next
    kNumber,   // `value` is alone on its line
    kComment,
    kText,
    kDamaged,  // a damaged line that clearly stands for the rows of its layout
    kBroken,   // nothing after this can be trusted
  };

  Kind kind;
  Layout layout{};
  std::uint32_t line = 0;  // counted from the chunk's first
  std::uint32_t note = 0;  // 0 for none
  std::uint32_t repeats = 0;
  std::int64_t value = 0;
};

// The contents of one chunk of input. Chunks are scanned in parallel, and assembled in order.
class Tokens {
 public:
  // Rows start this far in, which leaves room for those of a puzzle begun in the chunk before.
  static constexpr std::size_t kHeadroom = kPuzzleRows;

  // JSON may have other keys in each object.
  static constexpr std::size_t kMostLeftOut = 200;

  struct Note {
    std::string cause;
    std::string line;  // the start of it, unescaped
  };

  void clear();

  // Space for up to `count` more plates. Write them there, then call add_plates.
  Plate* room_for(std::size_t count) {
    const std::size_t first = (row_count_ + kSide - 1) / kSide;
    if (words_.size() <= first + count) words_.resize((first + count + 1) * 5 / 4);
    return &words_[first];
  }

  // Each five rows are a plate to this class, wherever a real plate starts.
  void add_plates(std::size_t count, Layout layout) {
    store_plates(count);
    list_rows(count * kSide, layout);
  }
  // The same for plates that each have a blank line after them.
  void add_plates_set_apart(std::size_t count, Layout layout);
  void add_rows(std::span<const Row> rows, Layout layout);
  void add_puzzle(const Puzzle& puzzle);
  void add(Token::Kind kind, std::int64_t value) {
    tokens_.push_back({.kind = kind, .line = line, .value = value});
  }
  // These keep the start of the line's text, for a message.
  void add_line(Token::Kind kind, std::string_view text, std::string cause = {});
  // With 0 rows, we cannot tell where the next puzzle starts.
  void add_damaged(int rows, std::string cause, std::string_view text = {});
  void add_broken(std::string cause, std::string_view text = {}) { add_damaged(0, std::move(cause), text); }
  // Notes a column or a key that is not read.
  void leave_out(const std::string& name);

  [[nodiscard]] std::span<const Token> list() const { return tokens_; }
  [[nodiscard]] const Note& note_of(const Token& token) const { return notes_[token.note]; }
  // There is no point in scanning further.
  [[nodiscard]] bool is_broken() const { return !tokens_.empty() && tokens_.back().kind == Token::kBroken; }

  [[nodiscard]] Row row(std::size_t index) const {
    return row_of(words_[index / kSide], static_cast<int>(index % kSide));
  }
  void set_row(std::size_t index, Row row);
  // The puzzles that follow one another from that row on.
  void copy_puzzles(std::size_t first_row, std::span<Puzzle> puzzles) const;
  // The same with no copy, for a row that starts a word.
  std::span<Puzzle> puzzles_in_place(std::size_t first_row, std::size_t count) {
    return {reinterpret_cast<Puzzle*>(&words_[first_row / kSide]), count};
  }

  // The line being scanned; at the end, the number of line ends in the chunk.
  std::uint32_t line = 0;
  std::vector<reference::StatedWitness> witnesses;
  std::vector<std::string> left_out;
  std::string_view unread;    // anything else on the lines that were read, such as "a comment"
  bool may_be_empty = false;  // as a header can say that there are no puzzles

 private:
  void store_plates(std::size_t count);
  void list_rows(std::size_t count, Layout layout);

  std::vector<Token> tokens_;
  std::vector<Note> notes_ = std::vector<Note>(1);
  // The rows, five to a word as in a Plate. So puzzles that start on a word can be used where they are.
  std::vector<Plate> words_ = std::vector<Plate>(kHeadroom / kSide + 1);
  std::size_t row_count_ = kHeadroom;
  std::size_t line_after_rows_ = 0;
};

}  // namespace platemaze::internal
