#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/core/puzzle.h"

namespace platemaze::internal {

// Five cells, with column x in bit x.
using Row = std::uint8_t;
constexpr int kPuzzleRows = kSide * kSide;

// What comes before the content of a line.
enum class Prefix : std::uint8_t {
  kNone,
  kQuote,    // such as > or the * of a block comment
  kComment,  // # or //, which may also mean that the line is switched off
};

// How rows are laid out on a line.
struct Layout {
  std::uint8_t rows_per_line = 1;  // 1, 5 or 25
  bool unspaced = false;           // there is nothing between the cells of a row
  Prefix prefix = Prefix::kNone;

  // Five digits and nothing else, which could also be a number.
  [[nodiscard]] bool is_bare_row() const { return unspaced && rows_per_line == 1; }
  // Spelt out, since a division by a variable is slow.
  [[nodiscard]] std::size_t lines_for(std::size_t rows) const {
    return rows_per_line == 1 ? rows : rows_per_line == kSide ? rows / kSide : rows / kPuzzleRows;
  }
  friend bool operator==(Layout, Layout) = default;
};

constexpr Layout kWholePuzzle = {.rows_per_line = kPuzzleRows};

// What a line that is not rows looks like. What it is depends on the lines around it.
struct Looks {
  std::uint8_t cells = 0;         // it could be this many cells, in other symbols or behind a label
  bool bare_row : 1 = false;      // among bare rows, it would be a spoilt one
  bool scrap : 1 = false;         // it has too few cells to be most of a puzzle
  bool code : 1 = false;          // a line of a program
  bool markup : 1 = false;        // a comment, a rule or a fence
  bool only_prefix : 1 = false;   // blank, but for its prefix
  bool elision : 1 = false;       // such as ..., which stands for something left out
  bool plate_labels : 1 = false;  // five of them, side by side
  bool unended : 1 = false;       // the input stops within it
  bool header : 1 = false;        // of a table whose records are plain lines of cells
};

// What a scanner makes of a line, or of a run of lines, without knowing what came before it.
struct Token {
  enum Kind : std::uint8_t {
    kRows,     // `value` rows on consecutive lines, and `repeats` more such blocks, each after a blank line
    kClaim,    // `value` is the answer that came with the last rows, on their line or in their record
    kNumber,   // `value` is alone on its line
    kText,     // a title, a comment, prose or code
    kDamaged,  // a spoilt line that clearly stands for `value` rows, or for an unknown number if that is 0
    kBroken,   // nothing after this can be trusted
  };

  Kind kind;
  Layout layout{};
  Looks looks{};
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
  void add_number(std::int64_t number) { add(Token::kNumber, number); }
  void add_claim(std::int64_t answer) { add(Token::kClaim, answer); }
  void add_noted(Token token, std::string cause, std::string_view text);
  void add_spoilt_puzzle(std::string cause, std::string_view text = {});
  void add_broken(std::string cause, std::string_view text = {});

  [[nodiscard]] std::span<const Token> list() const { return tokens_; }
  [[nodiscard]] const Note& note_of(const Token& token) const { return notes_[token.note]; }
  // There is no point in scanning further.
  [[nodiscard]] bool is_broken() const { return !tokens_.empty() && tokens_.back().kind == Token::kBroken; }
  [[nodiscard]] bool has(Token::Kind kind) const;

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
  std::string left_out;       // the name of a column or a key that was not read
  std::string_view unread;    // anything else on the lines that were read, such as "a comment"
  bool may_be_empty = false;  // as a binary format can say that it has no puzzles

 private:
  void store_plates(std::size_t count);
  void list_rows(std::size_t count, Layout layout);

  Token& add(Token::Kind kind, std::int64_t value) {
    Token& token = tokens_.emplace_back();
    token.kind = kind;
    token.line = line;
    token.value = value;
    return token;
  }

  std::vector<Token> tokens_;
  std::vector<Note> notes_ = std::vector<Note>(1);
  // The rows, five to a word as in a Plate. So puzzles that start on a word can be used where they are.
  std::vector<Plate> words_ = std::vector<Plate>(kHeadroom / kSide + 1);
  std::size_t row_count_ = kHeadroom;
  std::size_t line_after_rows_ = 0;
};

}  // namespace platemaze::internal
