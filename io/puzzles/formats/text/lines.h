#pragma once

#include <optional>
#include <string_view>

#include "io/base/text/errors.h"
#include "io/puzzles/formats/format.h"

// The `judge` and `line` formats. They differ in how they are written, but either reads any lines of cells.
namespace platemaze::internal {

// A range of text is some thousands of puzzles.
constexpr std::size_t kLargestTextRange = 1000 << 10;

// Cuts text at line ends.
class LineSplitter : public Splitter {
 public:
  explicit LineSplitter(Scanner scanner) : scanner_(std::move(scanner)) {}

  std::size_t split(std::string_view pending, bool is_all, Chunk& chunk) override;
  [[nodiscard]] Scanner line_scanner() const override { return scanner_; }

 protected:
  // Where the last whole line ends, or 0. There is no line end in the first `searched` bytes.
  virtual std::size_t end_of_lines(std::string_view pending, std::size_t searched);

 private:
  Scanner scanner_;
  std::size_t searched_ = 0;
  bool is_after_carriage_return_ = false;
};

void scan_lines(std::string_view text, Tokens& tokens, const ReadOptions& options);

// Adds the damage if a line, a record or the text of one puzzle is over the limit.
bool refuse_if_too_long(std::string_view text, Tokens& tokens, std::string_view what = "line");

constexpr std::size_t kStrictTestSize = 250;

// The check that a judge applies to one test: 25 lines of five cells, with single spaces, each ended by
// an LF, and nothing else. Returns the first departure from that.
std::optional<Damage> validate_strictly(std::string_view test);

}  // namespace platemaze::internal
