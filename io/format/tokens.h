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

inline Puzzle puzzle_from(const Row* rows) {
  Puzzle puzzle;
  for (Plate& plate : puzzle.plates) {
    for (int y = 0; y < kSide; ++y) plate |= Plate{*rows++} << cell_bit(y, 0);
  }
  return puzzle;
}

// How rows are laid out on a line.
struct Layout {
  std::uint8_t rows_per_line = 1;  // 1, 5 or 25
  bool bare = false;               // five digits and nothing between, which could also be a number

  friend bool operator==(Layout, Layout) = default;
};

// What a scanner makes of a line, or of a run of lines, without knowing what came before it.
struct Token {
  enum Kind : std::uint8_t {
    kRows,     // `value` rows on consecutive lines
    kNumber,   // `value` is a count or a claimed answer
    kText,     // a title, a comment or prose
    kDamaged,  // a spoilt line that clearly stands for `value` rows
    kBroken,   // nothing after this can be trusted
  };

  Kind kind;
  Layout layout{};
  bool row_like = false;   // a number or word that would be a spoilt row among bare rows
  std::uint32_t line = 0;  // counted from the chunk's first
  std::uint32_t note = 0;  // all kinds but rows and ordinary numbers have one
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

  // Space for up to `count` more rows. Write them there, then call add_rows.
  Row* room_for(std::size_t count) {
    if (rows_.size() < row_count_ + count) rows_.resize(2 * (row_count_ + count));
    return &rows_[row_count_];
  }

  void add_rows(std::size_t count, Layout layout) {
    row_count_ += count;
    if (!tokens_.empty() && line == line_after_rows_ && tokens_.back().kind == Token::kRows &&
        tokens_.back().layout == layout) {
      tokens_.back().value += static_cast<std::int64_t>(count);
    } else {
      add(Token::kRows, static_cast<std::int64_t>(count)).layout = layout;
    }
    line_after_rows_ = line + (layout.rows_per_line == 1 ? count : count / layout.rows_per_line);
  }

  void add_rows(std::span<const Row> rows, Layout layout);
  void add_number(std::int64_t number) { add(Token::kNumber, number); }
  void add_noted(Token token, std::string cause, std::string_view text);
  void add_broken(std::string cause, std::string_view text = {});

  [[nodiscard]] std::span<const Token> list() const { return tokens_; }
  [[nodiscard]] const Note& note_of(const Token& token) const { return notes_[token.note]; }
  [[nodiscard]] Row* rows() { return rows_.data(); }
  [[nodiscard]] const Row* rows() const { return rows_.data(); }

  // The line being scanned; at the end, the number of line ends in the chunk.
  std::uint32_t line = 0;

 private:
  Token& add(Token::Kind kind, std::int64_t value) {
    Token& token = tokens_.emplace_back();
    token.kind = kind;
    token.line = line;
    token.value = value;
    return token;
  }

  std::vector<Token> tokens_;
  std::vector<Note> notes_;
  std::vector<Row> rows_ = std::vector<Row>(kHeadroom);
  std::size_t row_count_ = kHeadroom;
  std::size_t line_after_rows_ = 0;
};

}  // namespace platemaze::internal
