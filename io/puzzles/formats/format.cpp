#include "io/puzzles/formats/format.h"

#include "io/base/text/hash.h"

namespace platemaze::internal {

static Recognised recognise_as(const Format& format, std::string_view start, bool is_all,
                               const ReadOptions& options) {
  if (format.recognise != nullptr) return format.recognise(start, is_all, options);
  if (start.size() < format.magic.size() && !is_all) return Recognised::kNeedsMore;
  return format.is_binary() && start.starts_with(format.magic) ? Recognised::kYes : Recognised::kNo;
}

const Format* recognise_format(std::string_view start, bool is_all, const ReadOptions& options,
                               const Format* given) {
  if (given != nullptr)
    return recognise_as(*given, start, is_all, options) == Recognised::kNeedsMore ? nullptr : given;
  for (std::size_t i = kFormats.size() - 1; i > 0; --i) {
    const Recognised found = recognise_as(*kFormats[i], start, is_all, options);
    if (found != Recognised::kNo) return found == Recognised::kYes ? kFormats[i] : nullptr;
  }
  return kFormats.front();
}

Chunk chunk_of(std::string_view bytes) {
  const Format& format = *recognise_format(bytes, true, {});
  Chunk chunk = {.is_binary = format.is_binary(), .bytes = bytes, .may_be_empty = format.is_binary()};
  format.make_splitter(bytes, {})->split(bytes, true, chunk);
  return chunk;
}

void append_puzzles(std::string& out, const Format& format, std::span<const Puzzle> puzzles,
                    std::span<const Claim> claims) {
  if (claims.empty() && format.append_many != nullptr) return format.append_many(out, puzzles);
  for (std::size_t i = 0; i < puzzles.size(); ++i)
    format.append(out, puzzles[i], claims.empty() ? Claim() : claims[i]);
}

void scan(const Chunk& chunk, Tokens& tokens, const ReadOptions& options) {
  tokens.clear();
  scan_more(chunk, tokens, options);
}

void scan_more(const Chunk& chunk, Tokens& tokens, const ReadOptions& options) {
  tokens.may_be_empty = tokens.may_be_empty || chunk.may_be_empty;
  for (const Chunk::Piece& piece : chunk.pieces) {
    piece.scan(chunk.bytes.substr(piece.begin, piece.end - piece.begin), tokens, options);
    if (tokens.is_broken()) return;
  }
  if (!chunk.broken.empty()) tokens.add_broken(chunk.broken);
}

std::string judge_text(std::span<const Puzzle> puzzles) {
  std::string text;
  append_puzzles(text, kJudgeFormat, puzzles);
  return text;
}

std::string digits_of(const Puzzle& puzzle) {
  std::string text;
  kLineFormat.append(text, puzzle, std::nullopt);
  text.pop_back();
  return text;
}

std::string hash_of(std::span<const Puzzle> puzzles) {
  Hash hash;
  for (const Puzzle& puzzle : puzzles) hash.add(digits_of(puzzle));
  return hash.text();
}

std::optional<Puzzle> puzzle_from_digits(std::string_view digits) {
  if (digits.size() != kCubeCells || digits.find_first_not_of("01") != std::string_view::npos)
    return std::nullopt;
  return Puzzle::from_digits(digits);
}

}  // namespace platemaze::internal
