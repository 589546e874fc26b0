#include "io/read/parse/chunk.h"

#include "io/read/parse/json.h"
#include "io/read/parse/lines.h"
#include "io/read/parse/packed.h"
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

}  // namespace

std::optional<Syntax> recognise_syntax(std::string_view start, bool is_all) {
  constexpr std::size_t kWindow = 4096;
  is_all = is_all || start.size() >= kWindow;
  start = start.substr(0, kWindow);
  if (start.starts_with(kPackedMagic)) return Syntax::kPacked;
  if (start.size() < kPackedMagic.size() && !is_all) return std::nullopt;

  if (start.starts_with(kByteOrderMark)) start.remove_prefix(kByteOrderMark.size());
  start.remove_prefix(std::min(start.find_first_not_of(kSpace), start.size()));
  std::optional<Syntax> syntax;
  if (!start.empty()) {
    syntax = start[0] == '{'   ? recognise_object(start)
             : start[0] == '[' ? recognise_array(start)
                               : Syntax::kLines;
  }
  if (syntax || !is_all) return syntax;
  return start.empty() ? Syntax::kLines : Syntax::kJson;
}

std::unique_ptr<Splitter> splitter_for(Syntax syntax) {
  if (syntax == Syntax::kJson) return std::make_unique<JsonSplitter>();
  if (syntax == Syntax::kPacked) return std::make_unique<PackedSplitter>();
  return std::make_unique<LineSplitter>();
}

void scan(const Chunk& chunk, Tokens& tokens, const ScanOptions& options) {
  tokens.clear();
  if (chunk.syntax == Syntax::kJson) {
    scan_json(chunk, tokens);
  } else {
    for (const Chunk::Piece piece : chunk.pieces) {
      chunk.syntax == Syntax::kPacked ? scan_packed_block(chunk.at(piece), tokens)
                                      : scan_lines(chunk.at(piece), tokens, options);
    }
  }
  if (!chunk.broken.empty()) tokens.add_broken(chunk.broken);
}

}  // namespace platemaze::internal
