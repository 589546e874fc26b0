// Finds a table's header among the first lines of an input.

#include <algorithm>

#include "io/base/text/errors.h"
#include "io/puzzles/formats/text/line.h"
#include "io/puzzles/formats/text/table.h"

namespace platemaze::internal {
namespace {

// A table of one column has nothing between its fields but line ends.
constexpr char kNoDelimiter = '\n';
constexpr std::string_view kDelimiters = ",;\t| \n";

bool is_cell_field(std::string_view field) { return parse_cell(field).has_value(); }

// A damaged puzzle or a first answer must not pass for a header, or it would be lost. pandas numbers the
// columns that have no names.
bool could_be_names(const CsvRecord& header) {
  const auto is_data = [&](std::string_view field) {
    const double number = parse_number<double>(field).value_or(0);
    return cells_within(field) >= kSide ||
           (header.fields.size() < kPlateCells && (number < 0 || number >= kShortestPath));
  };
  // Another delimiter would part such a name, or else it is a title.
  if (header.fields.size() == 1 && header.fields[0].find_first_of(kDelimiters) != std::string_view::npos)
    return false;
  return !header.is_blank() && !header.has_open_quote && std::ranges::none_of(header.fields, is_data) &&
         std::ranges::count_if(header.fields, is_cell_field) <= 2;
}

// A title may have commas, and always has spaces. So it takes more than those to make it a header.
bool is_plainly_header(Names names, const CsvRecord& header, char delimiter) {
  if (header.text == "0" || (names.size() > 1 && header.text.starts_with('"') && header.text.ends_with('"')))
    return true;
  const bool has_two_columns = std::ranges::any_of(names.subspan(1), std::not_fn(&std::string::empty));
  return has_two_columns && delimiter != ' ' && !starts_comment(trimmed(header.text));
}

bool heads_puzzles(Names names, const CsvRecord& header, const CsvRecord& first, char delimiter) {
  const std::ptrdiff_t cells = std::ranges::count_if(first.fields, is_cell_field);
  if (names.size() >= kCubeCells)
    return delimiter != ' ' || cells >= kPlateCells || !numbered_columns(names, kCubeCells).empty();
  const bool names_the_cells = std::ranges::any_of(names, names_cells);
  const bool is_named =
      find_column(names, "cells") || (names.size() > 1 && std::ranges::any_of(names, names_answers));
  if (first.fields.empty()) return is_named && names_the_cells && (delimiter != ' ' || names.size() == 2);
  if (!first.fits(names)) return find_column(names, "cells") && delimiter != ' ';
  if (const auto found = std::ranges::find_if(first.fields, could_hold_puzzle); found != first.fields.end()) {
    if (is_plainly_header(names, header, delimiter)) return true;
    const std::string& name = names[found - first.fields.begin()];
    return plain_name(name) == "cells" || (names_cells(name) && std::ranges::any_of(names, names_answers));
  }
  for (const std::size_t count : {kPlateCells, kSide}) {
    const std::vector<std::size_t> columns = numbered_columns(names, count);
    if (columns.empty()) continue;
    // Over plain lines of cells this is only a title, so that counts, claims and more titles may follow. But
    // five names over five rows may be plates side by side.
    const bool has_five_rows = count == kSide && cells_within(first.text) == kPlateCells;
    return names.size() > count || !std::ranges::is_sorted(columns) || has_five_rows;
  }
  // With no puzzle in it, the first record is damaged.
  return cells >= kPlateCells ||
         (names_the_cells && (delimiter == kNoDelimiter ? is_named && cells_within(first.text) != kSide
                                                        : is_plainly_header(names, header, delimiter)));
}

bool heads_answers(Names names, const CsvRecord& header, const CsvRecord& first, char delimiter,
                   std::string_view wanted) {
  if (!first.fits(names) && !first.fields.empty()) return false;
  if (!wanted.empty()) return answer_column(names, wanted).has_value();
  const auto is_value = [](std::string_view field) {
    return parse_whole_number(field) || is_missing_value(field);
  };
  if (names.size() > 1 && is_plainly_header(names, header, delimiter) &&
      std::ranges::any_of(first.fields, is_value))
    return true;
  // A title such as "Results" may also stand over lines such as `Case 1: 18`.
  const auto named = static_cast<std::size_t>(std::ranges::find_if(names, names_answers) - names.begin());
  return named < names.size() && (named >= first.fields.size() || is_value(first.fields[named]));
}

bool is_plain(const Columns& columns, const CsvRecord& first) {
  const std::size_t count = columns.cells.size();
  return (count == 1 || count == kCubeCells) && columns.cells.back() == count - 1 &&
         std::ranges::is_sorted(columns.cells) && columns.names.size() == count + (columns.answer ? 1 : 0) &&
         !first.text.starts_with('"');
}

// The table that these are the header and the first record of, if any.
std::optional<Table> table_of(const CsvRecord& header, const CsvRecord& first, char delimiter,
                              const ReadOptions& options) {
  std::vector<std::string> names(header.fields.begin(), header.fields.end());
  // R gives the index no field in the header.
  if (first.fields.size() == names.size() + 1 && !first.fits(names) && !could_hold_puzzle(first.fields[0]) &&
      (delimiter != ' ' || header.text.starts_with('"') || parse_number<unsigned>(first.fields[0]) <= 1U))
    names.insert(names.begin(), "");
  if ((names.size() == 1) != (delimiter == kNoDelimiter)) return std::nullopt;
  Table table = {.delimiter = delimiter};
  try {
    if (options.answers != nullptr ? !heads_answers(names, header, first, delimiter, options.column)
                                   : !heads_puzzles(names, header, first, delimiter))
      return std::nullopt;
    table.columns = Columns::find(names, first.fits(names) ? first.fields : FieldTexts(), options);
    table.is_plain = is_plain(table.columns, first);
  } catch (const BadInput& error) {
    table.problem = error.what();
  }
  return table;
}

// Tries one line as a header, with each delimiter.
TableSearch try_header(std::string_view line, std::string_view rest, bool can_wait,
                       const ReadOptions& options) {
  for (const char delimiter : kDelimiters) {
    CsvRecord header;
    // NumPy writes its header as a comment.
    std::string_view names = line.substr(line.starts_with("# ") ? 2 : 0);
    header.take_from(names, delimiter);
    header.text = line;
    if (!could_be_names(header)) continue;
    CsvRecord first;
    std::string_view records = rest;
    const auto is_skipped = [&] {
      return first.is_blank() || first.text.starts_with("# ") || first.text == line;
    };
    do {
      first.take_from(records, delimiter);
    } while (first.is_ended && is_skipped());
    if (!first.is_ended && can_wait) return {.needs_more = true};
    if (is_skipped()) first = {};
    if (auto table = table_of(header, first, delimiter, options)) return {.table = std::move(table)};
  }
  return {};
}

}  // namespace

TableSearch find_table(std::string_view start, bool is_all, const ReadOptions& options) {
  const bool can_wait = !is_all && start.size() < kOpeningSize;
  start = start.substr(0, kOpeningSize);
  std::string_view rest = start;
  Line line;
  for (int titles = 0; titles < kMostTitles; ++titles) {
    const std::size_t begin = start.size() - rest.size();
    if (find_line_end(rest) == rest.size() && (can_wait || rest.empty())) return {.needs_more = can_wait};
    const std::string_view text = trimmed(take_line(rest));
    if (line.read(text) == Line::kCells || !encoding_damage(text).empty()) break;
    TableSearch found =
        try_header(start.substr(begin, text.end() - start.begin() - begin), rest, can_wait, options);
    if (found.table) {
      found.table->begin = begin;
      found.table->header = text;
    }
    if (found.table || found.needs_more) return found;
    if (line.kind == Line::kDamaged || (line.kind == Line::kNumber && options.answers != nullptr)) break;
  }
  return {};
}

}  // namespace platemaze::internal
