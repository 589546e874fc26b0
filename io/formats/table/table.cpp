#include "io/formats/table/table.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "io/formats/assembler/assembler.h"
#include "io/formats/lines/lines.h"
#include "io/formats/lines/looks.h"
#include "io/formats/puzzle_text.h"
#include "io/text/escaping.h"
#include "io/text/unicode.h"

namespace platemaze::internal {
namespace {

std::optional<Row> cell_from(std::string_view field) {
  if (field == "0" || field == "1") return field[0] - '0';
  std::string plain = with_plain_cells(field);
  std::ranges::replace(plain, ',', '.');
  return is_decimal_cell(plain) ? std::optional<Row>(plain[0] - '0') : std::nullopt;
}

// Throws BadInput.
std::vector<Row> rows_in(const CsvRecord& record, const Table& table) {
  std::vector<Row> rows(table.cells.size() / kSide);
  for (std::size_t i = 0; i < table.cells.size(); ++i) {
    const std::string_view field = record.fields[table.cells[i]];
    const auto cell = cell_from(field);
    if (!cell)
      throw BadInput(fmt::format("'{}' in column {} is not a cell; a cell is 0 or 1", printable(field, 20),
                                 printable(table.names[table.cells[i]], 20)));
    rows[i / kSide] |= *cell << i % kSide;
  }
  return rows;
}

// Throws BadInput.
Claim claim_in(std::string_view field) {
  if (field.ends_with(",0")) field.remove_suffix(2);  // a decimal comma
  if (const Claim claim = parse_whole_number(field); claim || is_missing_value(field)) return claim;
  throw BadInput(fmt::format("the answer is '{}', which is not a whole number", printable(field, 20)));
}

// After a stray quote or a lost line end, a field runs on through the records that follow.
bool has_swallowed_records(const CsvRecord& record, const Table& table) {
  for (std::size_t column = 0; column < record.fields.size(); ++column) {
    const std::string_view field = record.fields[column];
    if (field.size() < kCubeCells || !has_cells_for_a_puzzle(field)) continue;
    const bool is_for_cells = table.cells.size() == 1
                                  ? column == table.cells[0]
                                  : column < table.names.size() && table.names[column] == "cells";
    if (!is_for_cells || (field.find('"') != std::string_view::npos && find_line_end(field) < field.size()))
      return true;
  }
  return record.has_open_quote;
}

// Scans some records of one table.
class RecordScanner {
 public:
  RecordScanner(const Table& table, std::optional<std::int64_t> last_index, Tokens& tokens,
                const ScanOptions& options)
      : table_(table), last_index_(last_index), tokens_(tokens), options_(options), answer_(table.answer) {}

  void scan(std::string_view records);

 private:
  void scan_record(const CsvRecord& record);
  void add_rows(const CsvRecord& record);
  void add_puzzle(const CsvRecord& record);

  const Table& table_;
  std::optional<std::int64_t> last_index_;
  Tokens& tokens_;
  const ScanOptions& options_;
  std::optional<AnswerColumn> answer_;
};

void RecordScanner::scan_record(const CsvRecord& record) {
  if (record.text.size() > kLongestLine) {
    return tokens_.add_broken(
        fmt::format("the record is longer than the limit of {} MiB", kLongestLine / kMebibyte), record.text);
  }
  if (has_control_codes(record.text))
    return tokens_.add_broken("the record has binary data in it", record.text);
  if (has_swallowed_records(record, table_))
    return tokens_.add_broken(
        "the record runs on into other puzzles; a quote is not closed, or a line end is lost", record.text);
  const std::size_t width = table_.names.size();
  if (record.fields.size() < width || std::any_of(record.fields.begin() + width, record.fields.end(),
                                                  [](std::string_view field) { return !field.empty(); })) {
    return tokens_.add_broken(fmt::format("the record has {}, but the header has {}",
                                          counted(record.fields.size(), "field"), width),
                              record.text);
  }
  try {
    if (table_.has_parts_of_puzzles()) return add_rows(record);
    if (answer_ && options_.needs_sure_answers) answer_->demand_one_reading(table_.names, record.fields);
    add_puzzle(record);
  } catch (const BadInput& error) {
    tokens_.add_broken(error.what(), record.text);
  }
}

// Rows that were sorted or picked out would make other puzzles.
void RecordScanner::add_rows(const CsvRecord& record) {
  const auto index = parse_whole_number(record.fields[0]);
  const auto last = std::exchange(last_index_, index);
  const auto records_in_a_puzzle = static_cast<std::int64_t>(kCubeCells / table_.cells.size());
  const bool starts_again = index && last && *index <= 1 && (*last + 1 - *index) % records_in_a_puzzle == 0;
  if (!index || (last && *index != *last + 1 && !starts_again))
    throw BadInput(
        "the index does not follow on from the one before, so a record is missing or out of order");
  const std::vector<Row> rows = rows_in(record, table_);
  tokens_.add_rows(rows, {.rows_per_line = static_cast<std::uint8_t>(rows.size())});
}

void RecordScanner::add_puzzle(const CsvRecord& record) {
  try {
    const Puzzle puzzle = puzzle_in(record, table_);
    const Claim claim = answer_ ? claim_in(record.fields[answer_->index]) : std::nullopt;
    tokens_.add_puzzle(puzzle);
    if (claim) tokens_.add_claim(*claim);
  } catch (const BadInput& error) {
    tokens_.add_spoilt_puzzle(error.what(), record.text);
  }
}

void RecordScanner::scan(std::string_view records) {
  try {
    if (!options_.column.empty()) answer_ = AnswerColumn::find(table_.names, {}, options_.column);
  } catch (const BadInput& error) {
    return tokens_.add_broken(error.what(), table_.header);
  }
  for (std::size_t column = 0; column < table_.names.size(); ++column) {
    const bool is_used =
        std::ranges::count(table_.cells, column) > 0 || (answer_ && answer_->index == column);
    if (!is_used && table_.names[column].empty()) tokens_.unread = "a column with no name";
    if (!is_used && tokens_.left_out.empty()) tokens_.left_out = table_.names[column];
  }
  const bool is_markdown = table_.delimiter == '|' && trimmed(table_.header).starts_with('|');
  for (CsvRecord record; !records.empty() && !tokens_.is_broken();) {
    const std::string_view from_record = records;
    record.take_from(records, table_.delimiter);
    const std::string_view text = trimmed(record.text);
    // Joined tables bring their headers with them, and a Markdown table ends where its bars do.
    const bool is_frame =
        text == trimmed(table_.header) || (is_markdown && text.starts_with('|') && is_markup(text));
    if (!is_frame &&
        (is_markdown ? !text.starts_with('|') : starts_comment(text) && !has_cells_for_a_puzzle(text))) {
      scan_lines(from_record.substr(0, from_record.size() - records.size()), tokens_, options_);
      continue;
    }
    if (!is_frame && !record.is_blank()) scan_record(record);
    tokens_.line += std::ranges::count(record.text, '\n') + (record.is_ended ? 1 : 0);
  }
}

}  // namespace

Puzzle puzzle_in(const CsvRecord& record, const Table& table) {
  Puzzle puzzle;
  if (table.cells.size() > 1) {
    const std::vector<Row> rows = rows_in(record, table);
    for (int row = 0; row < kPuzzleRows; ++row)
      puzzle.plates[row / kSide] |= Plate{rows[row]} << cell_bit(row % kSide, 0);
    return puzzle;
  }
  const std::string_view all = record.fields[table.cells[0]];
  if (all.empty()) throw BadInput("the record's cells are missing");
  if (all.find_first_of("01") == std::string_view::npos && all.size() < kCubeCells)
    throw BadInput(fmt::format("the record has '{}' in place of its cells", printable(all, 20)));
  const auto plain = puzzle_from_digits(all);
  return plain ? *plain : only_puzzle_in(all);
}

std::size_t TableSplitter::split(std::string_view pending, bool is_all, Chunk& chunk) {
  std::size_t begin = 0;
  if (!table_) {
    table_ = find_table(pending, true).table;
    chunk.pieces.push_back({scan_lines, 0, table_->header_begin});
    begin = table_->header_begin;
    if (table_->problem) {
      chunk.broken = *table_->problem;
      return begin;
    }
  }
  // A CR at the very end may be half of a CRLF.
  std::string_view rest = pending.substr(begin, pending.size() - begin - (pending.ends_with('\r') ? 1 : 0));
  std::size_t end = begin;
  if (rest.find('"') == std::string_view::npos) {
    end += rest.find_last_of("\r\n") + 1;
  } else {
    for (const char* start = rest.data(); record_.take_from(rest, table_->delimiter), record_.is_ended;)
      end = begin + (rest.data() - start);
  }
  if (is_all || pending.size() - end > kLongestLine + 1) end = pending.size();
  const auto scan = [table = table_, index = last_index_](std::string_view records, Tokens& tokens,
                                                          const ScanOptions& options) {
    RecordScanner(*table, index, tokens, options).scan(records);
  };
  if (std::string_view last = without_outer_space(pending.substr(begin, end - begin));
      table_->has_parts_of_puzzles() && !last.empty()) {
    last.remove_prefix(last.find_last_of("\r\n") + 1);
    record_.take_from(last, table_->delimiter);
    if (const auto index = parse_whole_number(record_.fields[0])) last_index_ = index;
  }
  chunk.pieces.push_back({scan, begin, end});
  return end;
}

static Recognised recognise_table(std::string_view start, bool is_all) {
  const TableSearch found = find_table(start, is_all);
  if (found.needs_more) return Recognised::kNeedsMore;
  return found.table && !found.table->is_plain_lines ? Recognised::kYes : Recognised::kNo;
}

constexpr Format kTableFormat = {.recognise = recognise_table, .make_splitter = make_new<TableSplitter>};

}  // namespace platemaze::internal
