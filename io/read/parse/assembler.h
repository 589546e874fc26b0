#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "io/read/parse/batch.h"
#include "io/read/parse/tokens.h"

namespace platemaze::internal {

struct ReadOptions {
  // A spoilt puzzle keeps its place, provided that the next one's start is certain.
  bool keep_going = false;
  // A claim follows its puzzle, so this holds each puzzle back until the next line has come.
  bool with_claims = false;
};

// Makes puzzles of one input's tokens, chunk by chunk and in order. Everything that depends on what
// came before is decided here, at a cost for each token and not for each row.
class Assembler {
 public:
  explicit Assembler(ReadOptions options, std::uint64_t first_number = 1)
      : options_(options), first_number_(first_number), next_number_(first_number) {}

  // Does nothing once a batch has had fatal damage.
  void assemble(Tokens& tokens, bool is_last, Batch& batch);

  [[nodiscard]] std::uint64_t next_number() const { return next_number_; }

 private:
  struct Count {
    std::int64_t value;
    std::uint64_t line;
    bool row_like;
  };

  void begin_batch(Batch& batch);
  void carry_over();
  void take(const Token& token);
  void take_blocks(const Token& token, std::uint64_t line);
  void take_rows(std::size_t count);
  void take_damage(Damage damage, int rows);
  void take_number(std::int64_t number, std::uint64_t line, bool row_like);
  void start_rows(const Token& token, std::uint64_t line);
  void end_group(std::uint64_t line);
  void reread_lone_row_as_number();
  void count_puzzles(std::size_t count);
  void finish();
  [[nodiscard]] std::string cut_off_cause() const;
  [[nodiscard]] Damage damage_at(const Token& token) const;
  [[nodiscard]] std::uint64_t puzzles_read() const { return next_number_ - first_number_; }

  ReadOptions options_;
  std::uint64_t first_number_;
  std::uint64_t next_number_;
  bool failed_ = false;

  Tokens* tokens_ = nullptr;
  Batch* batch_ = nullptr;
  std::size_t next_row_ = 0;
  std::uint64_t first_line_ = 1;  // of the chunk

  // The puzzle being filled. Unless it is damaged, its rows are those just before `next_row_`.
  int filled_ = 0;
  std::optional<Damage> damage_;
  std::array<Row, kPuzzleRows> carried_{};

  // The last whole puzzle.
  std::optional<Puzzle> held_;
  bool claimed_ = false;
  bool last_is_damaged_ = false;

  std::optional<Layout> layout_;  // of the latest rows
  std::uint64_t last_row_line_ = 0;
  bool lone_bare_row_ = false;  // the open puzzle is one bare row, unlike any rows before it
  std::optional<Count> count_;
  std::optional<Count> first_row_as_count_;
  std::optional<Damage> row_like_title_;

  // A group is the rows between two separators: blank lines, titles or numbers.
  std::uint64_t group_rows_ = 0;
  std::uint64_t previous_group_rows_ = 0;
  bool made_up_a_row_ = false;
  std::uint64_t first_unconfirmed_ = first_number_;  // no separator has shown this puzzle to be aligned
};

}  // namespace platemaze::internal
