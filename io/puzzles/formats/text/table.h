#pragma once

#include <algorithm>

#include "io/base/text/strings.h"
#include "io/puzzles/formats/text/record.h"

// Tables that have a header, as spreadsheets, pandas, NumPy and R write them.
namespace platemaze::internal {

// A record as RFC 4180 has it. Several spaces together count as one delimiter.
struct CsvRecord {
  std::vector<std::string_view> fields;  // without their quotes, or the spaces round them
  std::string_view text;                 // without its line end
  bool is_ended = false;
  bool has_open_quote = false;

  // Removes it from the front of `rest`.
  void take_from(std::string_view& rest, char delimiter);

  // An empty row, or the rule under a Markdown table's header.
  [[nodiscard]] bool is_blank() const {
    return is_made_of(trimmed(text), ",;\t \"\x1a") || (text.starts_with('|') && is_made_of(text, "|-: "));
  }

  // Only fields that are empty and have no name may be extra or missing.
  [[nodiscard]] bool fits(Names names) const {
    const std::size_t common = std::min(names.size(), fields.size());
    return std::ranges::all_of(std::span(fields).subspan(common), &std::string_view::empty) &&
           std::ranges::all_of(names.subspan(common), &std::string::empty);
  }
};

struct Table {
  char delimiter;
  std::size_t begin = 0;  // any titles come before this
  std::string header;     // as it was written
  Columns columns;
  std::string problem;    // why it cannot be read
  bool is_plain = false;  // each record is a line of cells, perhaps with its answer
};

struct TableSearch {
  bool needs_more = false;
  std::optional<Table> table;
};

// The header comes before any cells. We must not wait for more than those, as a live peer may be waiting for
// their answer.
TableSearch find_table(std::string_view start, bool is_all, const ReadOptions& options);

}  // namespace platemaze::internal
