#include "io/formats/chunk.h"

#include <algorithm>

namespace platemaze::internal {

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

}  // namespace platemaze::internal
