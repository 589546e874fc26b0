// The `csv` format, and any other table that has a header: as spreadsheets, pandas, NumPy and R write them.

#include <fmt/format.h>

#include <algorithm>

#include "io/base/text/strings.h"
#include "io/puzzles/formats/row_texts.h"
#include "io/puzzles/formats/text/line.h"
#include "io/puzzles/formats/text/line_pattern.h"
#include "io/puzzles/formats/text/lines.h"
#include "io/puzzles/formats/text/record.h"

namespace platemaze::internal {
namespace {

// A table of one column has nothing between its fields but line ends.
constexpr char kNoDelimiter = '\n';
constexpr std::string_view kDelimiters = ",;\t| \n";

// A record as RFC 4180 has it. Several spaces together count as one delimiter.
struct CsvRecord {
  std::vector<std::string_view> fields;  // without their quotes, or the spaces round them
  std::string_view text;                 // without its line end
  bool is_ended = false;
  bool has_open_quote = false;

  // Removes it from the front of `rest`.
  void take_from(std::string_view& rest, char delimiter) {
    fields.clear();
    const auto ends_line = [&](std::size_t at) { return at == rest.size() || is_line_end(rest[at]); };
    std::size_t at = rest.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
    for (;; ++at) {
      while (at < rest.size() && rest[at] == ' ') ++at;
      if (delimiter == ' ' && ends_line(at) && !fields.empty()) break;
      const std::size_t begin = at;
      // A doubled quote closes the field and opens it again.
      for (has_open_quote = false; !has_open_quote && rest.substr(at).starts_with('"');) {
        at = rest.find('"', at + 1) + 1;
        has_open_quote = at == 0;
      }
      const std::size_t quoted_end = at = has_open_quote ? rest.size() : at;
      while (!ends_line(at) && rest[at] != delimiter) ++at;
      const std::string_view field = trimmed(rest.substr(begin, at - begin));
      const bool is_quoted = !has_open_quote && quoted_end > begin && field.size() == quoted_end - begin;
      fields.push_back(is_quoted ? trimmed(field.substr(1, field.size() - 2)) : field);
      if (ends_line(at)) break;
    }
    text = rest.substr(0, at);
    is_ended = at < rest.size();
    rest.remove_prefix(at + line_end_size(rest.substr(at)));
  }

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
  if (header.text == "0" || (names.size() > 1 && header.text.starts_with('"'))) return true;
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
  if (std::ranges::any_of(first.fields, could_hold_puzzle))
    return is_named || is_plainly_header(names, header, delimiter);
  for (const std::size_t count : {kPlateCells, kSide}) {
    const std::vector<std::size_t> columns = numbered_columns(names, count);
    if (columns.empty()) continue;
    // Over plain rows or plates this is only a title, so that counts, claims and more titles may follow.
    return names.size() > count || !std::ranges::is_sorted(columns) || cells_within(first.text) > 4 * count;
  }
  // With no puzzle in it, the first record is damaged.
  return cells >= kPlateCells ||
         (names_the_cells &&
          (delimiter == kNoDelimiter ? is_named : is_plainly_header(names, header, delimiter)));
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

struct TableSearch {
  bool needs_more = false;
  std::optional<Table> table;
};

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

// The header comes before any cells. We must not wait for more than those, as a live peer may be waiting for
// their answer.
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

// Where the first column is an id or a name, # may be the start of that.
bool could_start_record(const Table& table, const CsvRecord& record) {
  const std::string_view text = trimmed(record.text);
  return !table.is_plain && text.starts_with('#') && !text.starts_with("# ") &&
         record.fits(table.columns.names);
}

// Returns whether the line was a record.
bool scan_csv_record(const Table& table, CsvRecord& record, Tokens& tokens, const ReadOptions& options) {
  const std::string_view text = record.text;
  const std::size_t width = table.columns.names.size();
  // Joined tables bring their headers with them.
  if (refuse_if_too_long(text, tokens) || record.is_blank() || trimmed(text) == table.header) return false;
  const bool is_comment = starts_comment(trimmed(text));
  const bool lacks_only_answer = table.is_plain && record.fields.size() == table.columns.cells.size();
  if (const std::string_view cause = encoding_damage(text); !cause.empty()) {
    tokens.add_broken(std::string(cause), text);
  } else if (record.has_open_quote || (is_comment && find_line_end(text) < text.size())) {
    tokens.add_broken("a quote is not closed", text);
  } else if (is_comment && !could_start_record(table, record)) {
    tokens.add_line(Token::kComment, text);
  } else if (is_comment && options.answers == nullptr) {
    tokens.add_broken(
        "this could be a comment or a record; put a space after the #, or quotes round the field", text);
  } else if (!record.fits(table.columns.names) && !lacks_only_answer) {
    // In a plain table, a cell too few or too many still leaves a line for each puzzle.
    const bool is_one_puzzle = table.is_plain && could_hold_puzzle(text) && !could_hold_several(text);
    tokens.add_damaged(is_one_puzzle ? kPuzzleRows : 0,
                       fmt::format("the record has {}, but the header has {}",
                                   counted(record.fields.size(), "field"), width),
                       text);
  } else {
    record.fields.resize(width);
    scan_record(table.columns, record.fields, text, tokens, options);
    return true;
  }
  return false;
}

void scan_table(const Table& table, std::string_view text, Tokens& tokens, const ReadOptions& options) {
  tokens.may_be_empty = !starts_comment(table.header);
  table.columns.note_left_out(tokens);
  CsvRecord record;
  Line line;
  LinePattern pattern(tokens, options);
  while (!text.empty() && !tokens.is_broken()) {
    const char* const start = text.data();
    // A plain table may have been cut at any line end, so none of its fields can run on past one.
    std::string_view rest = table.is_plain ? take_line(text) : text;
    record.take_from(rest, table.delimiter);
    if (!table.is_plain) text = rest;
    const std::string_view with_end(start, text.data());
    const bool is_record = scan_csv_record(table, record, tokens, options);
    const bool is_sample = is_record && table.is_plain && tokens.list().back().kind != Token::kDamaged;
    tokens.line += std::ranges::count(record.text, '\n') + (with_end.size() > record.text.size() ? 1 : 0);
    if (!is_sample || tokens.is_broken() || line.read(record.text) != Line::kCells) continue;
    // The line's last word may be another field, or only part of the answer's.
    if (line.answer != (table.columns.answer ? record.fields.back() : "")) continue;
    pattern.learn(with_end, line.cell_offsets(), line.layout, line.answer);
    pattern.read(text);
  }
}

class TableSplitter final : public LineSplitter {
 public:
  explicit TableSplitter(const std::shared_ptr<const Table>& table)
      : LineSplitter([table](std::string_view text, Tokens& tokens, const ReadOptions& options) {
          scan_table(*table, text, tokens, options);
        }),
        table_(table) {}

  std::size_t split(std::string_view pending, bool is_all, Chunk& chunk) override {
    const std::size_t begin = std::exchange(is_past_titles_, true) ? 0 : table_->begin;
    if (begin > 0) chunk.pieces.push_back({scan_lines, 0, begin});
    chunk.broken = table_->problem;
    if (!chunk.broken.empty()) return begin;
    const std::size_t size = LineSplitter::split(pending.substr(begin), is_all, chunk);
    if (size > 0) {
      chunk.pieces.back().begin += begin;
      chunk.pieces.back().end += begin;
    }
    return begin + size;
  }

  [[nodiscard]] Scanner line_scanner() const override {
    return table_->is_plain && table_->begin == 0 ? LineSplitter::line_scanner() : nullptr;
  }

 private:
  std::size_t end_of_lines(std::string_view pending, std::size_t searched) override {
    if (table_->is_plain || !contains(pending, "\"")) return LineSplitter::end_of_lines(pending, searched);
    std::size_t end = 0;
    for (std::string_view rest = pending; record_.take_from(rest, table_->delimiter), record_.is_ended;)
      end = pending.size() - rest.size();
    return end;
  }

  std::shared_ptr<const Table> table_;
  CsvRecord record_;
  bool is_past_titles_ = false;
};

Recognised recognise_table(std::string_view start, bool is_all, const ReadOptions& options) {
  const TableSearch found = find_table(start, is_all, options);
  return found.needs_more ? Recognised::kNeedsMore : found.table ? Recognised::kYes : Recognised::kNo;
}

std::unique_ptr<Splitter> make_table_splitter(std::string_view start, const ReadOptions& options) {
  const Table headless = {
      .problem = start.empty() ? "" : "there is no header that names the cells; try --from line"};
  return std::make_unique<TableSplitter>(
      std::make_shared<const Table>(find_table(start, true, options).table.value_or(headless)));
}

// The space between plates keeps pandas and spreadsheets from taking the cells for a number.
void append_csv_record(std::string& out, const Puzzle& puzzle, Claim answer) {
  static constexpr RowTexts kRows("#####");
  for (const Plate& plate : puzzle.plates) {
    kRows.append(out, {&plate, 1});
    out += ' ';
  }
  out.pop_back();
  if (answer) append_number(out += ',', *answer);
  out += '\n';
}

void frame_csv_records(std::string& records, BlockPlace place) {
  const auto answers = static_cast<std::size_t>(std::ranges::count(records, ','));
  if (!place.set.has_answers && answers > 0) {
    throw BadInput(
        "the first puzzles have no answers, so the table has no column for those of later ones; give "
        "--with-answers or --no-answers");
  }
  if (place.set.has_answers && answers < place.count) {
    std::string padded;
    for (std::string_view rest = records; !rest.empty();) {
      const std::string_view record = take_line(rest);
      (padded += record) += contains(record, ",") ? "\n" : ",\n";
    }
    records = std::move(padded);
  }
  if (place.before == 0 && !place.set.is_later_shard)
    records.insert(0, place.set.has_answers ? "cells,answer\n" : "cells\n");
}

}  // namespace

constexpr Format kCsvFormat = {.name = "csv",
                               .recognise = recognise_table,
                               .make_splitter = make_table_splitter,
                               .largest_range = kLargestTextRange,
                               .append = append_csv_record,
                               .frame_block = frame_csv_records};

}  // namespace platemaze::internal
