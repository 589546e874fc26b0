#include "io/formats/chunk.h"

#include <algorithm>

#include "io/formats/json/json.h"
#include "io/formats/lines/lines.h"
#include "io/formats/npy/npy.h"
#include "io/formats/packed/packed.h"
#include "io/formats/table/table.h"
#include "io/text/unicode.h"

namespace platemaze::internal {
namespace {

constexpr std::string_view kSpace = " \t\r\n";
constexpr std::size_t kMissing = std::string_view::npos;

std::optional<Syntax> recognise_object(std::string_view text) {
  const std::size_t key = text.find_first_not_of(kSpace, 1);
  if (key == kMissing) return std::nullopt;
  if (text[key] != '"') return Syntax::kLines;  // a C initialiser
  const std::size_t line_end = text.find_first_of("\r\n");
  if (line_end == kMissing) return std::nullopt;
  const std::string_view line = trimmed(text.substr(0, line_end));
  return line.ends_with('}') && line.find("\"plates\"") != kMissing ? Syntax::kLines : Syntax::kJson;
}

// Not JSON: a title such as [Test 1], a bracketed row on each line, and NumPy's arrays without commas.
std::optional<Syntax> recognise_array(std::string_view text) {
  const std::size_t first = text.find_first_not_of("[ \t\r\n");
  if (first == kMissing) return std::nullopt;
  if (text[first] == '{') return Syntax::kJson;
  const bool flat = text.substr(1, first - 1).find_first_of("[\n") == kMissing;
  if (text[first] == '"') {
    if (text.size() < first + 3) return std::nullopt;
    return flat && text[first + 2] == '"' ? Syntax::kLines : Syntax::kJson;
  }
  const std::size_t after = text.find_first_of(",]\r\n", first);
  if (after == kMissing) return std::nullopt;
  return !flat && text[after] == ',' ? Syntax::kJson : Syntax::kLines;
}

std::optional<Syntax> recognise_text(std::string_view start, bool is_all) {
  constexpr std::size_t kWindow = 4096;
  is_all = is_all || start.size() >= kWindow;
  start = start.substr(0, kWindow);
  if (start.starts_with(kByteOrderMark)) start.remove_prefix(kByteOrderMark.size());
  start.remove_prefix(std::min(start.find_first_not_of(kSpace), start.size()));
  std::optional<Syntax> syntax;
  if (!start.empty())
    syntax = start[0] == '{'   ? recognise_object(start)
             : start[0] == '[' ? recognise_array(start)
                               : Syntax::kLines;
  if (syntax || !is_all) return syntax;
  return start.empty() ? Syntax::kLines : Syntax::kJson;
}

void scan_piece(const Chunk& chunk, Chunk::Piece piece, Tokens& tokens, const ScanOptions& options) {
  const std::string_view bytes = chunk.at(piece);
  switch (piece.kind) {
    case Chunk::Piece::kLines:
      return scan_lines(bytes, tokens, options);
    case Chunk::Piece::kJsonValue:
      return scan_json_value(bytes, tokens);
    case Chunk::Piece::kJsonInText:
      return scan_json_in_text(bytes, tokens, options);
    case Chunk::Piece::kRecords:
      return scan_records(bytes, *chunk.table, tokens, options);
    case Chunk::Piece::kPackedBlock:
      return scan_packed_block(bytes, tokens, *options.kernel);
    case Chunk::Piece::kArrayPart:
      return scan_array_part(bytes, chunk.arrays[piece.array], tokens, options);
  }
}

}  // namespace

std::optional<Syntax> recognise_syntax(std::string_view start, bool is_all) {
  if (start.starts_with(kPackedMagic)) return Syntax::kPacked;
  if (start.starts_with(kNpyMagic)) return Syntax::kNpy;
  if (start.size() < kPackedMagic.size() && !is_all) return std::nullopt;
  const auto syntax = recognise_text(start, is_all);
  if (syntax != Syntax::kLines) return syntax;
  const TableSearch found = find_table(start, is_all);
  if (found.needs_more) return std::nullopt;
  return found.table && !found.table->is_plain_lines ? Syntax::kTable : Syntax::kLines;
}

std::unique_ptr<BinarySplitter> binary_splitter_for(Syntax syntax) {
  if (syntax == Syntax::kNpy) return std::make_unique<NpySplitter>();
  return std::make_unique<PackedSplitter>();
}

std::unique_ptr<Splitter> splitter_for(Syntax syntax) {
  if (syntax == Syntax::kJson) return std::make_unique<JsonSplitter>();
  if (syntax == Syntax::kTable) return std::make_unique<TableSplitter>();
  if (is_binary(syntax)) return binary_splitter_for(syntax);
  return std::make_unique<LineSplitter>();
}

void scan(const Chunk& chunk, Tokens& tokens, const ScanOptions& options) {
  tokens.clear();
  scan_more(chunk, tokens, options);
}

void scan_more(const Chunk& chunk, Tokens& tokens, const ScanOptions& options) {
  std::size_t done = chunk.starts_in_line_end ? 1 : 0;
  const auto count_lines_up_to = [&](std::size_t end) {
    if (!is_binary(chunk.syntax) && end > done)
      tokens.line += std::ranges::count(chunk.bytes.substr(done, end - done), '\n');
  };
  for (const Chunk::Piece piece : chunk.pieces) {
    count_lines_up_to(piece.begin);
    scan_piece(chunk, piece, tokens, options);
    if (tokens.is_broken()) return;
    done = piece.end;
  }
  count_lines_up_to(chunk.bytes.size());
  if (!chunk.broken.empty()) tokens.add_broken(chunk.broken);
}

}  // namespace platemaze::internal
