#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "io/formats/json/json.h"
#include "io/formats/lines/lines.h"
#include "io/formats/lines/looks.h"
#include "io/formats/table/table.h"
#include "io/text/unicode.h"

namespace platemaze::internal {
namespace {

constexpr std::array<std::string_view, 20> kOtherNames = {
    "",     "id",     "index", "unnamed:_0", "no",      "n",    "num",   "number",  "name",    "case",
    "test", "puzzle", "seed",  "family",     "density", "note", "notes", "comment", "seconds", "time"};

bool is_among(std::span<const std::string_view> names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

bool names_the_cells(const std::string& name) { return find_cells_name({&name, 1}).has_value(); }

// A name such as p1_r2_c3, as the text before each number and the numbers.
struct NumberedName {
  std::vector<std::string_view> labels;
  std::vector<int> numbers;

  explicit NumberedName(std::string_view name) {
    for (std::string_view digits; !(digits = first_digits(name)).empty(); name = {digits.end(), name.end()}) {
      labels.emplace_back(name.begin(), digits.begin());
      numbers.push_back(parse_number<int>(digits).value_or(-1));
    }
    labels.push_back(name);
  }

  // Where each label says whether its number is the plate, the row or the column, puts them in that order.
  bool sort_by_axis() {
    constexpr std::array<std::string_view, 3> kInitials = {"plz", "ry", "cx"};
    if (numbers.size() != kInitials.size()) return false;
    std::vector<int> sorted;
    for (const std::string_view initials : kInitials) {
      for (std::size_t i = 0; i < numbers.size(); ++i) {
        std::string_view label = labels[i].substr(0, labels[i].find_last_not_of('_') + 1);
        label.remove_prefix(label.rfind('_') + 1);
        if (!label.empty() && label != "cell" && initials.find(label[0]) != std::string_view::npos)
          sorted.push_back(numbers[i]);
      }
    }
    if (sorted.size() != numbers.size()) return false;
    numbers = sorted;
    return true;
  }
};

// Sorts 125 columns whose names differ only in their numbers, as c0 to c124 do.
void order_by_numbers(Table& table) {
  std::vector<std::vector<int>> keys(table.names.size());
  bool is_order_known = true;
  for (const std::size_t column : table.cells) {
    NumberedName name(table.names[column]);
    is_order_known = name.sort_by_axis() || name.numbers.size() == 1;
    keys[column] = name.numbers;
  }
  const auto key_of = [&](std::size_t column) -> const std::vector<int>& { return keys[column]; };
  const bool is_in_order = std::ranges::is_sorted(table.cells, {}, key_of);
  std::ranges::stable_sort(table.cells, {}, key_of);
  const bool has_repeat = std::ranges::adjacent_find(table.cells, {}, key_of) != table.cells.end();
  const bool has_gap = keys[table.cells[0]].size() == 1 &&
                       keys[table.cells.back()][0] != keys[table.cells[0]][0] + std::int64_t{kCubeCells - 1};
  if (!is_in_order && (has_repeat || has_gap || !is_order_known)) {
    table.problem =
        "the names of the 125 columns of cells do not show their order; number them from 0 to 124";
  }
}

// They are the columns that are numbered alike, or else all but those whose names mean something else.
void find_cell_columns(Table& table) {
  std::map<std::vector<std::string_view>, std::vector<std::size_t>> alike;
  std::vector<std::size_t> unknown;
  for (std::size_t column = 0; column < table.names.size(); ++column) {
    const NumberedName name(table.names[column]);
    if (!name.numbers.empty()) alike[name.labels].push_back(column);
    if (column != table.answer && !is_among(kOtherNames, table.names[column])) unknown.push_back(column);
  }
  for (const auto& [labels, columns] : alike) {
    if (columns.size() != kCubeCells) continue;
    if (!table.cells.empty())
      table.problem = "the table has two sets of 125 columns, and either could be the cells";
    table.cells = columns;
  }
  if (!table.cells.empty()) return order_by_numbers(table);
  if (unknown.size() == kCubeCells) table.cells = unknown;
}

// It is the one that holds a puzzle in the first record, or is named for that if the record is spoilt.
void find_cells_column(Table& table, const CsvRecord& first) {
  for (std::size_t column = 0; column < first.fields.size(); ++column) {
    if (column != table.answer && has_cells_for_a_puzzle(first.fields[column])) table.cells.push_back(column);
  }
  const auto named = find_cells_name(table.names);
  if (table.cells.size() > 1)
    table.problem = "several columns of the table hold puzzles; keep only one of them";
  if (table.cells.empty() && named && table.names.size() > 1 &&
      (table.names[*named] == "cells" || is_rounded_number(first.fields[*named]))) {
    table.cells = {*named};
  }
}

bool reads_as_one_puzzle(std::string_view line) {
  Tokens tokens;
  scan_lines(line, tokens, {.takes_json = false});
  return !tokens.list().empty() && tokens.list()[0].kind == Token::kRows &&
         tokens.list()[0].value == kPuzzleRows;
}

// The cells come first and in order, and whatever follows them may be the answer.
bool is_plain(const Table& table, const CsvRecord& first) {
  const std::size_t after = table.cells.size();
  const bool only_answer_follows =
      table.names.size() == after ||
      (table.names.size() == after + 1 && !is_among(kOtherNames, table.names[after]));
  return !table.problem && table.cells.front() == 0 && table.cells.back() == after - 1 &&
         std::ranges::is_sorted(table.cells) && only_answer_follows &&
         find_line_end(first.text) == first.text.size() && reads_as_one_puzzle(first.text);
}

// The table that these would be the header and the first record of.
std::optional<Table> table_of(const CsvRecord& header, const CsvRecord& first, char delimiter) {
  Table table = {.delimiter = delimiter, .header = std::string(header.text)};
  // R gives the column of row names no name.
  if (first.fields.size() == header.fields.size() + 1 && header.text.starts_with('"'))
    table.names.emplace_back();
  for (const std::string_view field : header.fields) table.names.push_back(column_name(field));
  const bool fits = table.names.size() == first.fields.size() && !first.has_open_quote;
  table.answer = find_answer_column(table.names);
  if (table.names.size() >= kCubeCells) {
    find_cell_columns(table);
  } else if (fits) {
    find_cells_column(table, first);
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
  const bool has_plain_records = header.text != "0" && is_plain(table, first);
  std::vector<Word> words;
  split_words(header.text, words);
  table.is_plain_lines = has_plain_records && (table.cells.size() == kCubeCells || is_plain_header(words));
  const bool is_only_a_title = table.cells.size() == 1 && (delimiter == ' ' || table.names.size() == 1) &&
                               header.text != "0" && !first.text.starts_with('"');
  if (is_only_a_title && (has_plain_records ? !table.is_plain_lines : !table.answer)) return std::nullopt;
  if (has_plain_records && table.names.size() > table.cells.size()) table.answer = table.cells.size();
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

bool starts_the_cells(std::string_view line) {
  Tokens tokens;
  scan_lines(line, tokens, {.takes_json = false});
  return tokens.has(Token::kRows);
}

}  // namespace

// Tries each of the first lines as a header, with each delimiter. It must not wait for more than one puzzle,
// since a live peer may be waiting for the answer.
TableSearch find_table(std::string_view start, bool is_all) {
  constexpr int kMostTitleLines = 50;
  const bool can_wait = !is_all && start.size() < kOpeningSize;
  start = start.substr(0, kOpeningSize);
  CsvRecord header;
  CsvRecord first;
  std::string_view rest = start;
  for (int lines = 0; lines < kMostTitleLines && !rest.empty(); ++lines) {
    const std::string_view from_header = rest;
    if (find_line_end(rest) == rest.size()) return {.needs_more = can_wait};
    const std::string_view line = take_line(rest);
    if (is_json_line(line) || starts_the_cells(line)) return {};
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
