#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "io/formats/assembler/row_runs.h"

namespace platemaze::internal {

struct ReadOptions {
  // A spoilt puzzle keeps its place, provided that the next one's start is certain.
  bool keep_going = false;
  // A claim follows its puzzle, so this holds each puzzle back until the next line has come.
  bool with_claims = false;
  // No line may be passed over.
  bool strict = false;
};

// The state machine that makes puzzles of one input's tokens, chunk by chunk and in order. Everything that
// depends on what came before is decided here, at a cost for each token and not for each row. The table of
// its moves is at the top of assembler.cpp. A move throws Damage to stop the input.
class Assembler {
 public:
  explicit Assembler(ReadOptions options, std::uint64_t first_number = 1)
      : options_(options),
        runs_(options.with_claims, first_number),
        blocks_{.first_unconfirmed = first_number} {}

  // Does nothing once a batch has had fatal damage.
  void assemble(Tokens& tokens, bool is_last, Batch& batch);

  [[nodiscard]] std::uint64_t next_number() const { return runs_.next_number(); }

 private:
  enum State {
    kOpening,  // before the first puzzle
    kGap,      // after a whole puzzle
    kDoubt,    // after a few rows that may yet prove to be a number, or part of a comment or a program
    kPuzzle,   // within a puzzle
  };

  struct Event {
    enum Kind {
      kRows,
      kSpoilt,  // a damaged line that stands for `token.value` rows
      kNumber,
      kText,
      kEnd,
    };

    Kind kind;
    Token token;
    std::uint64_t line;
    const Tokens::Note& note;
    bool is_before_any_rows = false;  // even doubtful ones
  };

  // A move either uses up its event, or settles something and leaves the event to the new state.
  enum Outcome { kDone, kAgain };

  // A block is the rows between two separators: blank lines, text or numbers.
  struct Blocks {
    std::optional<Layout> layout;  // of the latest rows
    std::uint64_t last_row_line = 0;
    std::uint64_t rows = 0;
    std::uint64_t previous_rows = 0;
    std::uint64_t first_unconfirmed = 0;  // no separator has shown this puzzle to be aligned
  };

  struct Doubt {
    Blocks before;
    std::uint64_t line;
    Layout layout;
    std::optional<std::int64_t> as_number;
    bool may_be_text;
  };

  // A number before the first puzzle.
  struct Count {
    std::int64_t value;
    std::uint64_t line;
    bool is_like_a_row = false;
    bool is_in_code = false;
  };

  // The lines that were passed over since the last rows.
  struct Gap {
    std::uint64_t lines = 0;
    bool has_code = false;
    bool ends_in_plate_labels = false;
    int cells = 0;
    int cells_in_a_run = 0;
    std::optional<Damage> grid;     // the first line of that run
    std::optional<Damage> suspect;  // the last line, if it is damage should rows come next
    // Then only rows with this prefix, on the very next line, show that.
    std::optional<Prefix> suspect_as_row;
  };

  // What shows whether the input is a list of puzzle lines and nothing else.
  struct PuzzleLines {
    std::uint64_t unbroken = 0;  // those that came straight after another
    std::uint64_t last = 0;
    std::uint64_t stride = 1;
    bool text_since_last = true;
    std::uint64_t prose = 0;            // lines of text that are not markup
    std::vector<std::string> openings;  // the first words of the earliest of those
    std::optional<Damage> odd;          // the first that stood where a puzzle was due
  };

  // assembler.cpp
  [[nodiscard]] State state() const;
  void step(const Event& event);
  void take(const Token& token, const Tokens::Note& note);
  [[nodiscard]] Damage damage_at(const Event& event, std::string cause) const;

  // row_moves.cpp
  Outcome open_puzzle(const Event& event);
  Outcome weigh_rows(const Event& event);
  Outcome add_rows(const Event& event);
  Outcome add_spoilt(const Event& event);
  Outcome settle_doubt(const Event& event);
  Outcome interrupt(const Event& event);
  Outcome cut_short(const Event& event);
  void believe_rows();
  void take_rows_back();
  void start_puzzle(Layout layout, std::uint64_t line);

  // blocks.cpp
  void add_blocks(const Token& token, std::uint64_t line);
  void start_line(Layout layout, std::uint64_t line, std::uint64_t rows);
  void end_block(std::uint64_t line);
  void spoil(Damage damage, int rows);

  // number_moves.cpp
  Outcome take_count(const Event& event);
  Outcome take_answer(const Event& event);
  Outcome check_count(const Event& event);
  void pass_number(std::int64_t number, std::uint64_t line, std::uint64_t puzzle, Prefix prefix);
  void drop_count_in_code();
  [[nodiscard]] std::string remark_on_cut() const;

  // text_moves.cpp
  Outcome pass_text(const Event& event);
  void pass_over(Damage place, Looks looks, Prefix prefix, std::uint64_t lines = 1);
  void end_gap(std::uint64_t line, Layout layout);
  void count_puzzle_lines(std::uint64_t count, std::uint64_t last_line, std::uint64_t stride);
  void watch_for_odd_line(const Event& event);
  [[nodiscard]] bool is_regular() const;

  ReadOptions options_;
  RowRuns runs_;
  Batch* batch_ = nullptr;
  std::uint64_t first_line_ = 1;  // of the chunk
  bool failed_ = false;

  Blocks blocks_;
  bool made_up_a_row_ = false;
  std::optional<Doubt> doubt_;
  std::optional<Prefix> rows_prefix_;  // of the latest rows that were believed
  std::optional<bool> is_commented_;   // whether the puzzles so far were behind # or //

  std::optional<Count> count_;
  std::optional<Count> first_row_;  // if it was bare, and so could have been meant as this count
  std::uint64_t lone_claims_ = 0;   // how many claims have had a line of their own

  Gap gap_;
  PuzzleLines puzzle_lines_;
  bool in_table_ =
      false;  // so every line is a record, unless the puzzles turn out to take several lines each
  std::optional<Damage> title_like_a_row_;
};

// The one puzzle in a text that came out of a JSON string or a table's field. Throws BadInput.
Puzzle only_puzzle_in(std::string_view text);

}  // namespace platemaze::internal
