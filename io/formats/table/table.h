#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "io/formats/chunk.h"
#include "io/formats/table/columns.h"
#include "io/formats/table/csv.h"

// Tables with a header, which have a puzzle in each record.
namespace platemaze::internal {

// What the header says.
struct Table {
  char delimiter;
  std::size_t header_begin = 0;    // any titles come before it
  std::vector<std::string> names;  // one for each field of a record
  std::string header;              // as it was written
  std::vector<std::size_t>
      cells;  // one column, or one for each cell of a puzzle, plate or row, in their order
  std::optional<AnswerColumn> answer;
  std::optional<std::string> problem;  // why it cannot be read
  bool is_plain_lines = false;         // each record is also a line of cells, perhaps with its answer

  // Then a record's other field is its index.
  [[nodiscard]] bool has_parts_of_puzzles() const {
    return cells.size() == kSide || cells.size() == kPlateCells;
  }
};

struct TableSearch {
  bool needs_more = false;
  std::shared_ptr<const Table> table;
};

// Looks for a header in the start of an input, but no further than the first cells.
TableSearch find_table(std::string_view start, bool is_all);

// Whether this whole input is an empty set: no bytes, or only the header that `csv` writes.
bool is_empty_set(std::string_view text);

// Throws BadInput.
Puzzle puzzle_in(const CsvRecord& record, const Table& table);

// The first call must have all the bytes in which find_table found the table.
class TableSplitter final : public Splitter {
 public:
  std::size_t split(std::string_view pending, bool is_all, Chunk& chunk) override;

 private:
  std::shared_ptr<const Table> table_;
  CsvRecord record_;
  std::optional<std::int64_t> last_index_;
};

}  // namespace platemaze::internal
