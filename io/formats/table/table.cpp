#include "io/formats/table/table.h"

#include <fmt/format.h>

#include <algorithm>

#include "io/formats/assembler/assembler.h"
#include "io/formats/lines/lines.h"
#include "io/formats/lines/looks.h"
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
Puzzle puzzle_in(const CsvRecord& record, const Table& table) {
  const std::string_view all = record.fields[table.cells[0]];
  const bool is_digits =
      all.size() == kCubeCells && std::ranges::all_of(all, [](char c) { return c == '0' || c == '1'; });
  if (table.cells.size() == 1 && all.empty()) throw BadInput("the record's cells are missing");
  if (table.cells.size() == 1 && all.find_first_of("01") == std::string_view::npos && all.size() < kCubeCells)
    throw BadInput(fmt::format("the record has '{}' in place of its cells", printable(all, 20)));
  if (table.cells.size() == 1 && !is_digits) return only_puzzle_in(all);
  Puzzle puzzle;
  for (int i = 0; i < kCubeCells; ++i) {
    const std::string_view field = table.cells.size() == 1 ? all.substr(i, 1) : record.fields[table.cells[i]];
    const auto cell = cell_from(field);
    if (!cell)
      throw BadInput(fmt::format("'{}' in column {} is not a cell; a cell is 0 or 1", printable(field, 20),
                                 printable(table.names[table.cells[i]], 20)));
    puzzle.plates[i / kPlateCells] |= Plate{*cell} << cell_bit(i / kSide % kSide, i % kSide);
  }
  return puzzle;
}

// Throws BadInput.
Claim claim_in(const CsvRecord& record, const Table& table) {
  if (!table.answer) return std::nullopt;
  std::string_view field = record.fields[*table.answer];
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

void scan_record(const CsvRecord& record, const Table& table, Tokens& tokens) {
  if (record.text.size() > kLongestLine) {
    return tokens.add_broken(
        fmt::format("the record is longer than the limit of {} MiB", kLongestLine / kMebibyte), record.text);
  }
  if (has_control_codes(record.text))
    return tokens.add_broken("the record has binary data in it", record.text);
  if (has_swallowed_records(record, table))
    return tokens.add_broken(
        "the record runs on into other puzzles; a quote is not closed, or a line end is lost", record.text);
  const std::size_t width = table.names.size();
  if (record.fields.size() < width || std::any_of(record.fields.begin() + width, record.fields.end(),
                                                  [](std::string_view field) { return !field.empty(); })) {
    return tokens.add_broken(fmt::format("the record has {}, but the header has {}",
                                         counted(record.fields.size(), "field"), width),
                             record.text);
  }
  try {
    const Puzzle puzzle = puzzle_in(record, table);
    const Claim claim = claim_in(record, table);
    tokens.add_puzzle(puzzle);
    if (claim) tokens.add_claim(*claim);
  } catch (const BadInput& error) {
    tokens.add_spoilt_puzzle(error.what(), record.text);
  }
}

}  // namespace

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
  const auto scan = [table = table_](std::string_view records, Tokens& tokens, const ScanOptions& options) {
    scan_records(records, *table, tokens, options);
  };
  chunk.pieces.push_back({scan, begin, end});
  return end;
}

void scan_records(std::string_view records, const Table& table, Tokens& tokens, const ScanOptions& options) {
  const bool is_markdown = table.delimiter == '|' && trimmed(table.header).starts_with('|');
  for (CsvRecord record; !records.empty() && !tokens.is_broken();) {
    const std::string_view from_record = records;
    record.take_from(records, table.delimiter);
    const std::string_view text = trimmed(record.text);
    // Joined tables bring their headers with them, and a Markdown table ends where its bars do.
    const bool is_frame =
        text == trimmed(table.header) || (is_markdown && text.starts_with('|') && is_markup(text));
    if (!is_frame &&
        (is_markdown ? !text.starts_with('|') : starts_comment(text) && !has_cells_for_a_puzzle(text))) {
      scan_lines(from_record.substr(0, from_record.size() - records.size()), tokens, options);
      continue;
    }
    if (!is_frame && !record.is_blank()) scan_record(record, table, tokens);
    tokens.line += std::ranges::count(record.text, '\n') + (record.is_ended ? 1 : 0);
  }
}

static Recognised recognise_table(std::string_view start, bool is_all) {
  const TableSearch found = find_table(start, is_all);
  if (found.needs_more) return Recognised::kNeedsMore;
  return found.table && !found.table->is_plain_lines ? Recognised::kYes : Recognised::kNo;
}

constexpr Format kTableFormat = {.recognise = recognise_table, .make_splitter = make_new<TableSplitter>};

}  // namespace platemaze::internal
