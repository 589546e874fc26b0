#pragma once

#include <string_view>

#include "io/formats/lines/lines.h"

namespace platemaze::internal {

// Cuts JSON into its top-level values, and a top-level list of puzzles into its elements, so that a
// list of any length is read in flat memory. It follows only brackets and strings; the parser checks
// the rest. If a line starts with something else, the input is text from there on.
class JsonSplitter final : public Splitter {
 public:
  std::size_t split(std::string_view pending, bool is_all, Chunk& chunk) override;

 private:
  enum class Within { kNothing, kBrackets, kString, kEscape, kScalar };

  void step(char c, Chunk& chunk);
  void step_between_values(char c, Chunk& chunk);
  void open_bracket(char c, Chunk& chunk);
  std::size_t split_text(std::string_view pending, std::size_t from, bool is_all, Chunk& chunk);
  void end_value(std::size_t end, Chunk& chunk);

  Within within_ = Within::kNothing;
  int depth_ = 0;  // not counting the bracket of a list being cut up
  bool in_list_ = false;
  bool only_openings_ = false;  // the value so far is nothing but `[`
  std::size_t at_ = 0;
  std::size_t value_begin_ = 0;
  bool at_line_start_ = false;  // since a whole value
  std::optional<LineSplitter> text_;
};

void scan_json_value(std::string_view text, Tokens& tokens, const ScanOptions& options = {});

// Lines that may be JSON holding puzzles. If they are not, they are read as lines.
void scan_json_in_text(std::string_view lines, Tokens& tokens, const ScanOptions& options);

// A JSON list of several puzzles, on one line.
bool is_list_of_puzzles(std::string_view line);

// Checked before parsing a line, since code that walks a parsed value recurses.
bool nests_too_deeply(std::string_view line);

// JSON Lines: an object on a line of its own.
bool is_json_line(std::string_view line);
void scan_json_line(std::string_view line, Tokens& tokens, const ScanOptions& options);
// Whether the text ends in an unfinished line of that kind, and the rest starts with one of Unicode's own
// line ends. JSON allows those within a string.
bool runs_on_in_json(std::string_view text, std::string_view rest);

}  // namespace platemaze::internal
