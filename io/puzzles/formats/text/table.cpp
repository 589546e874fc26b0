// Reads a table's records, and writes the `csv` format.

#include "io/puzzles/formats/text/table.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "io/puzzles/formats/results.h"
#include "io/puzzles/formats/row_texts.h"
#include "io/puzzles/formats/text/line.h"
#include "io/puzzles/formats/text/line_pattern.h"
#include "io/puzzles/formats/text/lines.h"

namespace platemaze::internal {
namespace {

// Where the first column is an id or a name, a comment mark may be the start of that.
bool could_start_record(const Table& table, const CsvRecord& record) {
  const std::string_view text = trimmed(record.text);
  return !table.is_plain && !text.starts_with("# ") && !text.starts_with("// ") &&
         record.fits(table.columns.names);
}

// Returns whether the line was a record.
bool scan_csv_record(const Table& table, CsvRecord& record, Tokens& tokens, const ReadOptions& options) {
  const std::string_view text = record.text;
  const std::size_t width = table.columns.names.size();
  // Joined tables bring their headers with them.
  if (refuse_if_too_long(text, tokens, "record") || record.is_blank() || trimmed(text) == table.header)
    return false;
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
        "this could be a comment or a record; for a comment, put a space after the # or //, and for a "
        "record, quote the field",
        text);
  } else if (!record.fits(table.columns.names) && !lacks_only_answer) {
    // In a plain table, a cell too few or too many still leaves a line for each puzzle.
    const bool is_one_puzzle = table.is_plain && could_hold_puzzle(text) && !could_hold_several(text);
    tokens.add_damaged(
        is_one_puzzle ? kPuzzleRows : 0,
        fmt::format("the record has {}, but the header has {}{}", counted(record.fields.size(), "field"),
                    width, record.fields.size() == 1 ? "; if it is a remark, put `# ` before it" : ""),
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

void append_csv_with_witness(std::string& out, const Puzzle& puzzle, const Witness& witness) {
  append_csv_record(out, puzzle, std::nullopt);
  out.back() = ',';
  append_witness(out, ResultFormat::kCsv, witness);
}

void frame_csv_records(std::string& records, BlockPlace place) {
  const bool has_header = place.before == 0 && !place.set.is_later_shard;
  if (place.set.has_witnesses) {
    if (has_header) records.insert(0, "cells,answer,order,turns,path\n");
    return;
  }
  const auto answers = static_cast<std::size_t>(std::ranges::count(records, ','));
  if (!place.set.has_answers && answers > 0) {
    throw BadInput(
        "the first puzzles have no answers but later ones do, and the table has no column for them; give "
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
  if (has_header) records.insert(0, place.set.has_answers ? "cells,answer\n" : "cells\n");
}

}  // namespace

void CsvRecord::take_from(std::string_view& rest, char delimiter) {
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

constexpr Format kCsvFormat = {.name = "csv",
                               .recognise = recognise_table,
                               .make_splitter = make_table_splitter,
                               .largest_range = kLargestTextRange,
                               .append = append_csv_record,
                               .append_with_witness = append_csv_with_witness,
                               .frame_block = frame_csv_records};

}  // namespace platemaze::internal
