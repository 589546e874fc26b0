#include "io/formats/chunk.h"

#include <algorithm>

namespace platemaze::internal {

void scan(const Chunk& chunk, Tokens& tokens, const ScanOptions& options) {
  tokens.clear();
  scan_more(chunk, tokens, options);
}

void scan_more(const Chunk& chunk, Tokens& tokens, const ScanOptions& options) {
  tokens.may_be_empty = chunk.is_binary || chunk.is_empty_set;
  std::size_t done = chunk.starts_in_line_end ? 1 : 0;
  const auto count_lines_up_to = [&](std::size_t end) {
    if (!chunk.is_binary && end > done)
      tokens.line += std::ranges::count(chunk.bytes.substr(done, end - done), '\n');
  };
  for (const Chunk::Piece& piece : chunk.pieces) {
    count_lines_up_to(piece.begin);
    piece.scan(chunk.at(piece), tokens, options);
    if (tokens.is_broken()) return;
    done = piece.end;
  }
  count_lines_up_to(chunk.bytes.size());
  if (!chunk.broken.empty()) tokens.add_broken(chunk.broken);
}

}  // namespace platemaze::internal
