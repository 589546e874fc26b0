#include "io/puzzles/formats/text/record.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "io/base/text/escaping.h"
#include "io/base/text/strings.h"
#include "io/puzzles/formats/assembler.h"
#include "io/puzzles/formats/text/line.h"
#include "io/puzzles/formats/text/lines.h"
#include "io/puzzles/formats/text/witness_text.h"

namespace platemaze::internal {
namespace {

bool holds_cells(const Columns& columns, std::size_t column) {
  return std::ranges::find(columns.cells, column) != columns.cells.end();
}

std::vector<std::size_t> cell_columns(Names names, FieldTexts first) {
  std::vector<std::size_t> columns = numbered_columns(names, kCubeCells);
  if (!columns.empty()) return columns;
  for (std::size_t column = 0; column < first.size(); ++column) {
    if (could_hold_puzzle(first[column])) return {column};
  }
  for (const std::size_t count : {kPlateCells, kSide}) {
    columns = numbered_columns(names, count);
    if (!columns.empty() && names.size() < kCubeCells) return columns;
  }
  if (names.size() >= kPlateCells)
    throw BadInput(
        "the names of the columns of cells do not show their order; name them c0, c1, c2 and so on, or "
        "remove any index and give --from line to take them from left to right");
  // The first record is damaged, and will be refused as that.
  if (const auto named = find_column(names, kCellNames)) return {*named};
  throw BadInput("there is no puzzle among " + list_of_names(names));
}

void find_order_columns(Columns& columns) {
  const Names names = columns.names;
  const bool has_rows = columns.cells.size() == kSide;
  columns.puzzle = find_column(names, "puzzle maze case test puzzle_id maze_id case_id test_id");
  columns.index = find_column(names, has_rows ? "row" : "plate layer");
  if (columns.index && has_rows) columns.plate = find_column(names, "plate layer");
  if (!columns.index && (names[0].empty() || names[0].starts_with("Unnamed:"))) columns.index = 0;
}

void add_order(const Columns& columns, FieldTexts fields, Tokens& tokens) {
  if (columns.puzzle)
    tokens.add(Token::kName,
               static_cast<std::int64_t>(std::hash<std::string_view>()(fields[*columns.puzzle])));
  const auto index = columns.index ? parse_number<std::int32_t>(fields[*columns.index]) : std::nullopt;
  if (!index) return;
  // Counting the plates from 1 keeps the first row of a plate from passing for a new start.
  const std::int64_t plate =
      columns.plate ? parse_number<std::uint8_t>(fields[*columns.plate]).value_or(0) + 1 : 0;
  tokens.add(Token::kIndex, plate * kSide + *index);
}

// Values may make us ask which column has the answers, but they never choose one.
void find_answers(Columns& columns, FieldTexts first, const ReadOptions& options) {
  std::vector<std::string> unknown;
  for (std::size_t column = 0; column < columns.names.size(); ++column) {
    if (column == columns.answer || column == columns.index || column == columns.plate ||
        holds_cells(columns, column) || names_something_else(columns.names[column]))
      continue;
    unknown.push_back(columns.names[column]);
    const std::int64_t value = column < first.size() ? parse_whole_number(first[column]).value_or(0) : 0;
    if (value == kNoPath || (value >= kShortestPath && value <= kLongestPath))
      columns.rivals.push_back(column);
  }
  if (columns.answer) return;
  const bool has_one_column = columns.names.size() == (columns.names[0].empty() ? 2 : 1);
  if (options.answers != nullptr && has_one_column) {
    columns.answer = columns.names.size() - 1;
  } else if (options.answers != nullptr || !unknown.empty()) {
    throw BadInput(fmt::format("it is not clear which of {} has the answers; choose one with --column",
                               list_of_names(options.answers != nullptr ? columns.names : unknown)));
  }
}

// A spreadsheet may write 1.0 as 1,0.
std::string with_decimal_point(std::string_view field) {
  std::string number(field);
  std::ranges::replace(number, ',', '.');
  return number;
}

// After a stray quote or a lost line end, a field runs on through the records that follow. A table may have
// the same cells once in a column and once in 125.
void refuse_other_puzzles(const Columns& columns, FieldTexts fields) {
  for (std::size_t column = 0; column < fields.size(); ++column) {
    if (columns.cells.size() == 1 && column == columns.cells[0]) continue;
    if (could_hold_puzzle(fields[column]) &&
        (columns.cells.size() == 1 || !names_cells(columns.names[column])))
      throw BadInput(fmt::format("{} seems to hold a puzzle too; give each puzzle a record of its own",
                                 quoted_excerpt(columns.names[column])));
  }
}

void refuse_rival_answers(const Columns& columns, FieldTexts fields) {
  for (const std::size_t rival : columns.rivals) {
    if (parse_whole_number(fields[rival]) == parse_whole_number(fields[*columns.answer])) continue;
    throw BadInput(
        fmt::format("{} could each be the answers, and they differ; choose one with --column",
                    list_of_names(std::array{columns.names[*columns.answer], columns.names[rival]})));
  }
}

// The functions below throw BadInput for damage that is confined to one record.

void add_cell_fields(const Columns& columns, FieldTexts fields, Tokens& tokens) {
  std::array<Row, kPuzzleRows> rows{};
  for (std::size_t i = 0; const std::size_t column : columns.cells) {
    const std::string_view field = fields[column];
    const auto cell = field.size() == 1 ? parse_cell(field) : parse_cell(with_decimal_point(field));
    if (!cell)
      throw BadInput(fmt::format("'{}' in column {} is not a cell; a cell is 0 or 1", printable(field, 20),
                                 printable(columns.names[column], 20)));
    rows[i / kSide] |= Row{*cell} << i % kSide;
    ++i;
  }
  const auto count = static_cast<std::uint8_t>(columns.cells.size() / kSide);
  tokens.add_rows(std::span(rows).first(count), {.rows_per_line = count});
}

// An editor's test has a puzzle in the form of a file, which may have a title.
void add_puzzle_of_lines(std::string_view field, Tokens& tokens) {
  Tokens lines;
  scan_lines(field, lines, {});
  Batch batch;
  Assembler({}).assemble(lines, true, batch);
  if (batch.fatal) throw BadInput(batch.fatal->cause);
  if (batch.size != 1) throw BadInput(fmt::format("there are {} puzzles, not one", batch.size));
  batch.unpack(lines);
  tokens.add_puzzle(batch.puzzles[0]);
  if (batch.passed_over.lines > 0 || !lines.unread.empty())
    tokens.unread = "the text beside a puzzle's cells";
}

// An answer may follow the cells within the field.
void add_puzzle_field(std::string_view field, Tokens& tokens) {
  if (refuse_if_too_long(field, tokens, "puzzle")) return;
  if (find_line_end(field) < field.size()) return add_puzzle_of_lines(field, tokens);
  thread_local Line line;
  if (line.read(field) == Line::kDamaged) throw BadInput(line.cause);
  if (line.kind != Line::kCells)
    throw BadInput(fmt::format("the record has '{}' in place of its cells", printable(field, 20)));
  if (line.rows.size() != kPuzzleRows)
    throw BadInput(fmt::format("the record has {} cells, but a puzzle has 125", line.rows.size() * kSide));
  line.add_to(tokens);
}

std::optional<reference::StatedWitness> witness_in(const Columns& columns, FieldTexts fields) {
  std::optional<reference::StatedWitness> witness;
  for (std::size_t part = 0; part < columns.witness.size(); ++part) {
    const std::string_view field = fields[columns.witness[part]];
    if (!is_missing_value(field)) set_witness_part(witness, kWitnessParts[part], field);
  }
  return witness;
}

bool may_be_path(std::string_view field) {
  return is_missing_value(field) || field.starts_with('[') ||
         kDigits.find(field[0]) != std::string_view::npos;
}

void add_cells_and_claim(const Columns& columns, FieldTexts fields, Tokens& tokens, bool with_claims) {
  const std::string_view answer = columns.answer && with_claims ? fields[*columns.answer] : "";
  const Claim claim = parse_whole_number(answer);
  if (!claim && !is_missing_value(answer))
    throw BadInput(fmt::format("{} is '{}', which is not a whole number",
                               quoted_excerpt(columns.names[*columns.answer]), printable(answer, 20)));
  auto witness = witness_in(columns, fields);
  if (columns.cells.size() > 1) {
    add_cell_fields(columns, fields, tokens);
  } else {
    add_puzzle_field(fields[columns.cells[0]], tokens);
  }
  if (!claim || tokens.is_broken()) return;
  tokens.add(Token::kClaim, *claim);
  if (!witness) return;
  tokens.add(Token::kWitness, std::ssize(tokens.witnesses));
  tokens.witnesses.push_back(*std::move(witness));
}

}  // namespace

Columns Columns::find(std::vector<std::string> names, FieldTexts first, const ReadOptions& options) {
  Columns columns = {.names = std::move(names)};
  if (options.answers == nullptr) {
    // The user's column may be numbered as those of the cells are.
    names = columns.names;
    if (!options.column.empty()) std::ranges::replace(names, std::string(options.column), "");
    columns.cells = cell_columns(names, first);
    if (options.with_witnesses) columns.witness = witness_columns(names);
    // The user's own `path` may be that of a file.
    if (!columns.witness.empty() && !first.empty() && !may_be_path(first[columns.witness.back()]))
      columns.witness.clear();
  }
  if (columns.cells.size() == kSide || columns.cells.size() == kPlateCells) find_order_columns(columns);
  // A command that has no use for the answers need not know which they are.
  if (!options.with_claims && std::ranges::count_if(columns.names, names_answers) > 1) return columns;
  columns.answer = answer_column(columns.names, options.column);
  if (columns.answer && holds_cells(columns, *columns.answer)) columns.answer.reset();
  if (!options.column.empty() && !columns.answer)
    throw BadInput(fmt::format("there is no column {} among {}", quoted_excerpt(options.column),
                               list_of_names(columns.names)));
  if (options.column.empty() && options.needs_claims) find_answers(columns, first, options);
  return columns;
}

void Columns::note_left_out(Tokens& tokens) const {
  for (std::size_t column = 0; column < names.size(); ++column) {
    if (column != answer && !holds_cells(*this, column) && std::ranges::count(witness, column) == 0)
      tokens.leave_out(names[column]);
  }
}

void scan_record(const Columns& columns, FieldTexts fields, std::string_view text, Tokens& tokens,
                 const ReadOptions& options) {
  try {
    refuse_rival_answers(columns, fields);
    if (options.answers != nullptr) return options.answers->add_record(columns, fields);
    refuse_other_puzzles(columns, fields);
  } catch (const BadInput& error) {
    return tokens.add_broken(error.what(), text);
  }
  add_order(columns, fields, tokens);
  try {
    add_cells_and_claim(columns, fields, tokens, options.with_claims);
  } catch (const BadInput& error) {
    if (columns.cells.size() > 1)
      return tokens.add_damaged(static_cast<int>(columns.cells.size()) / kSide, error.what(), text);
    if (!could_hold_several(fields[columns.cells[0]]))
      return tokens.add_damaged(kPuzzleRows, error.what(), text);
    tokens.add_broken(fmt::format("{} seems to hold several puzzles; give each a record of its own, or in "
                                  "JSON list them under \"puzzles\"",
                                  quoted_excerpt(columns.names[columns.cells[0]])),
                      text);
  }
}

}  // namespace platemaze::internal
