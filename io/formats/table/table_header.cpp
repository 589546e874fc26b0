#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <utility>

#include "engine/search/solve.h"
#include "io/formats/json/json.h"
#include "io/formats/lines/lines.h"
#include "io/formats/lines/looks.h"
#include "io/formats/table/cell_order.h"
#include "io/formats/table/table.h"
#include "io/text/unicode.h"

namespace platemaze::internal {
namespace {

bool is_answer(const Table& table, std::size_t column) {
  return table.answer && table.answer->index == column;
}

void put_in_order(Table& table) {
  std::vector<std::string> names;
  for (const std::size_t column : table.cells) names.push_back(table.names[column]);
  const auto order = order_of_cells(names);
  if (!order) return void(table.problem = kUnknownOrder);
  const std::vector<std::size_t> columns = table.cells;
  std::ranges::transform(*order, table.cells.begin(), [&](std::size_t place) { return columns[place]; });
}

// They are the columns that are numbered alike, or else all but those whose names mean something else.
void find_cell_columns(Table& table) {
  std::map<std::vector<std::string_view>, std::vector<std::size_t>> alike;
  std::vector<std::size_t> unknown;
  for (std::size_t column = 0; column < table.names.size(); ++column) {
    const NumberedName name(table.names[column]);
    if (!name.numbers.empty()) alike[name.labels].push_back(column);
    if (!is_answer(table, column) && !names_something_else(table.names[column])) unknown.push_back(column);
  }
  for (const auto& [labels, columns] : alike) {
    if (columns.size() != kCubeCells) continue;
    if (!table.cells.empty())
      table.problem = "the table has two sets of 125 columns, and either could be the cells";
    table.cells = columns;
  }
  if (table.cells.empty() && unknown.size() == kCubeCells) table.cells = unknown;
  if (!table.cells.empty()) put_in_order(table);
}

// As pandas and R write an array of rows or plates: an index with no name, and then numbered columns.
void find_part_columns(Table& table, const CsvRecord& first) {
  const auto names = std::span(table.names).subspan(1);
  const auto is_like_the_first = [&](const std::string& name) {
    return NumberedName(name).numbers.size() == 1 &&
           NumberedName(name).labels == NumberedName(names[0]).labels;
  };
  if ((names.size() != kSide && names.size() != kPlateCells) || !table.names[0].empty() ||
      !parse_whole_number(first.fields[0]) || !std::ranges::all_of(names, is_like_the_first))
    return;
  table.cells.resize(names.size());
  std::iota(table.cells.begin(), table.cells.end(), 1);
  put_in_order(table);
  if (table.problem) table.problem = kUnknownPartOrder;
}

// It is the one that holds a puzzle in the first record, or is named for that if the record is spoilt.
void find_cells_column(Table& table, const CsvRecord& first) {
  for (std::size_t column = 0; column < first.fields.size(); ++column) {
    if (!is_answer(table, column) && has_cells_for_a_puzzle(first.fields[column]))
      table.cells.push_back(column);
  }
  auto name = std::ranges::find(table.names, "cells");
  if (name == table.names.end()) name = std::ranges::find_if(table.names, names_the_cells);
  const auto named = static_cast<std::size_t>(name - table.names.begin());
  if (table.cells.size() > 1)
    table.problem = "several columns of the table hold puzzles; keep only one of them";
  if (table.cells.empty() && name != table.names.end() && table.names.size() > 1 &&
      (*name == "cells" || is_rounded_number(first.fields[named]))) {
    table.cells = {named};
  }
}

bool reads_as_one_puzzle(std::string_view line) {
  Tokens tokens;
  scan_lines(line, tokens, {.takes_json = false});
  return !tokens.list().empty() && tokens.list()[0].kind == Token::kRows &&
         tokens.list()[0].value == kPuzzleRows;
}

// A lone column after the cells holds the answers, whatever its name, if it starts with the right one.
void find_unnamed_answers(Table& table, const CsvRecord& first) {
  const std::size_t after = table.cells.size();
  if (table.answer || table.names.size() != after + 1 || std::ranges::max(table.cells) == after ||
      first.fields.size() <= after || names_something_else(table.names[after]))
    return;
  try {
    if (parse_whole_number(first.fields[after]) == solve(puzzle_in(first, table)))
      table.answer.emplace(after);
  } catch (const BadInput&) {
    // The record is read again, and then its damage is told.
  }
}

// The cells come first and in order, and only the answer follows them.
bool is_plain(const Table& table, const CsvRecord& first) {
  const std::size_t after = table.cells.size();
  const bool only_answer_follows = table.names.size() == after + (is_answer(table, after) ? 1 : 0);
  return !table.problem && table.cells.front() == 0 && table.cells.back() == after - 1 &&
         std::ranges::is_sorted(table.cells) && only_answer_follows &&
         find_line_end(first.text) == first.text.size() && reads_as_one_puzzle(first.text);
}

// The table that these would be the header and the first record of.
std::optional<Table> table_of(const CsvRecord& header, const CsvRecord& first, char delimiter) {
  Table table = {.delimiter = delimiter, .header = std::string(header.text)};
  if (has_row_names(header, first)) table.names.emplace_back();
  for (const std::string_view field : header.fields) table.names.push_back(column_name(field));
  const bool fits = table.names.size() == first.fields.size() && !first.has_open_quote;
  table.answer = AnswerColumn::find(table.names, first.fields);
  if (table.names.size() >= kCubeCells) {
    find_cell_columns(table);
  } else if (fits) {
    find_cells_column(table, first);
    if (table.cells.empty()) find_part_columns(table, first);
    if (table.has_parts_of_puzzles()) return table;
  }
  // Read as a plain line, a spoilt record could have its index taken for a cell.
  if (table.cells.empty() || (!fits && std::ranges::min(table.cells) == 0)) return std::nullopt;
  // With a number where the answers' name should be, this is a first record and not a header.
  const auto is_an_answer = [](const std::string& name) {
    return name == "_1" || parse_number<int>(name) >= kShortestPath;
  };
  if (table.cells.size() == 1 && std::ranges::any_of(table.names, is_an_answer)) return std::nullopt;

  // A title, a comment or a line of code can pass for a header, unless more than its commas say that it is
  // one.
  const bool is_named =
      table.cells.size() == kCubeCells || names_the_cells(table.names[table.cells[0]]) || header.text == "0";
  const bool is_evident = table.names.size() > 1 && delimiter != ' ' &&
                          !starts_comment(trimmed(header.text)) && !is_code(header.text);
  if (!is_named && !is_evident && !header.text.starts_with('"')) return std::nullopt;
  find_unnamed_answers(table, first);
  const bool has_plain_records = header.text != "0" && is_plain(table, first);
  std::vector<Word> words;
  split_words(header.text, words);
  table.is_plain_lines = has_plain_records && (table.cells.size() == kCubeCells || is_plain_header(words));
  const bool is_only_a_title = table.cells.size() == 1 && (delimiter == ' ' || table.names.size() == 1) &&
                               header.text != "0" && !first.text.starts_with('"');
  if (is_only_a_title && !has_row_names(header, first) &&
      (has_plain_records ? !table.is_plain_lines : !table.answer))
    return std::nullopt;
  return table;
}

// A spoilt puzzle must not pass for a header, or it would be lost.
bool could_be_names(const CsvRecord& header) {
  const std::set<std::string_view> distinct(header.fields.begin(), header.fields.end());
  const auto is_like_cells = [](std::string_view field) {
    return has_cells_for_a_puzzle(field) || is_rounded_number(field) ||
           (field.size() > 3 && field.find_first_not_of("01") > 3);
  };
  return distinct.size() * 2 > header.fields.size() && std::ranges::none_of(header.fields, is_like_cells);
}

// As in |---|---|, under the header of a Markdown table.
bool is_rule(const CsvRecord& record) {
  return record.text.find_first_not_of("|-: ") == std::string_view::npos;
}

// pandas writes a line of names for each axis, whose values are 0 to 4. Gives how many columns the first
// value spans.
std::optional<std::size_t> span_of_axis(std::string_view line) {
  std::vector<Word> words;
  split_words(line, words);
  const auto is_index = [](const Word& word) {
    return word.text.size() == 1 && word.text[0] >= '0' && word.text[0] <= '5';
  };
  if (words.size() != kCubeCells || !std::ranges::all_of(words, is_index) ||
      std::ranges::count(words, "3", &Word::text) != kPlateCells)
    return std::nullopt;
  return std::ranges::find_if(words, [&](const Word& word) { return word.text != words[0].text; }) -
         words.begin();
}

bool starts_the_cells(std::string_view line) {
  Tokens tokens;
  scan_lines(line, tokens, {.takes_json = false});
  return tokens.has(Token::kRows);
}

}  // namespace

bool is_empty_set(std::string_view text) {
  // Joined tables bring their headers with them, and a spreadsheet may add quotes or use semicolons.
  while (!text.empty()) {
    std::string names(trimmed(take_line(text)));
    std::erase(names, '"');
    std::ranges::replace(names, ';', ',');
    if (names != "cells" && names != "cells,answer") return false;
  }
  return true;
}

// Tries each of the first lines as a header, with each delimiter. It must not wait for more than one puzzle,
// since a live peer may be waiting for the answer.
TableSearch find_table(std::string_view start, bool is_all) {
  constexpr int kMostTitleLines = 50;
  const bool can_wait = !is_all && start.size() < kOpeningSize;
  start = start.substr(0, kOpeningSize);
  CsvRecord header;
  CsvRecord first;
  std::string_view rest = start;
  std::size_t next_span = kPlateCells;
  for (int lines = 0; lines < kMostTitleLines && !rest.empty(); ++lines) {
    const std::string_view from_header = rest;
    if (find_line_end(rest) == rest.size()) return {.needs_more = can_wait};
    const std::string_view line = take_line(rest);
    if (is_json_line(line) || starts_the_cells(line)) return {};
    if (const auto span = span_of_axis(line); span && std::exchange(next_span, next_span / kSide) != span)
      return {.table = std::make_shared<const Table>(
                  Table{.header_begin = start.size() - from_header.size(), .problem = kUnknownOrder})};
    for (const char delimiter : kDelimiters) {
      std::string_view copy = line;
      header.take_from(copy, delimiter);
      if (header.has_open_quote || header.is_blank() || !could_be_names(header) ||
          (header.fields.size() == 1 && delimiter != ',' && !line.starts_with('"')))
        continue;
      if (header.fields.size() == 1 && header.fields[0].find('"') != std::string_view::npos) continue;
      std::string_view records = rest;
      do {
        first.take_from(records, delimiter);
      } while (first.is_ended && (first.is_blank() || is_rule(first)));
      // A quote that stays open, as in a program, is waited for only under a line that could be a header.
      const bool could_be_header =
          header.fields.size() > 1 ? delimiter != ' ' : names_the_cells(column_name(header.fields[0]));
      if (!first.is_ended && can_wait && (could_be_header || find_line_end(first.text) == first.text.size()))
        return {.needs_more = true};
      if (!could_be_header && find_line_end(first.text) < first.text.size()) continue;
      if (auto table = table_of(header, first, delimiter)) {
        table->header_begin = start.size() - from_header.size();
        return {.table = std::make_shared<const Table>(*std::move(table))};
      }
    }
  }
  return {.needs_more = can_wait && rest.empty()};
}

}  // namespace platemaze::internal
