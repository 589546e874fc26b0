#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "io/formats/lines/words.h"
#include "io/formats/tokens.h"

namespace platemaze::internal {

// Where the cells of a good line were found.
struct LineShape {
  Layout layout;
  std::span<const std::size_t> cell_offsets;
  bool has_claim;
};

// The general path: decides what one line of text is, however it was typed or saved.
class LineReader {
 public:
  // The column is the one that the user says holds the answers, if any.
  explicit LineReader(std::string_view column) : column_(column) {}

  // Adds the line's tokens. If it holds rows, returns their shape, which lasts until the next call.
  std::optional<LineShape> read(std::string_view line, bool is_ended, Tokens& tokens);

 private:
  void read_header(std::string_view line, Tokens& tokens) const;
  bool read_list_of_strings(Tokens& tokens) const;
  std::optional<LineShape> read_rows(std::string_view line, Prefix prefix, Tokens& tokens);
  // The token for a line that is not rows, and the cause of any damage.
  [[nodiscard]] std::pair<Token, std::string> classify(std::string_view line, std::string_view content) const;

  std::string_view column_;
  std::vector<Word> words_;
  std::vector<std::size_t> cell_offsets_;
};

}  // namespace platemaze::internal
