#include "tests/support/reading.h"

#include <cstdlib>

#include "io/puzzles/stream/chunker.h"

namespace platemaze::internal {
namespace {

class Trickle final : public ByteSource {
 public:
  Trickle(std::string_view bytes, std::size_t piece) : bytes_(bytes), piece_(piece) {}

  std::optional<std::size_t> read(std::span<char> buffer, Wait wait) override {
    stalled_ = !stalled_ && wait != Wait::kForever;
    if (stalled_) return std::nullopt;
    const std::size_t size = bytes_.copy(buffer.data(), std::min(buffer.size(), piece_));
    bytes_.remove_prefix(size);
    return size;
  }

 private:
  std::string_view bytes_;
  std::size_t piece_;
  bool stalled_ = false;
};

}  // namespace

std::unique_ptr<ByteSource> trickle(std::string_view bytes, std::size_t piece) {
  return std::make_unique<Trickle>(bytes, piece);
}

void Reading::add(Batch& batch) {
  puzzles.insert(puzzles.end(), batch.puzzles.begin(), batch.puzzles.end());
  claims.insert(claims.end(), batch.claims.begin(), batch.claims.end());
  damaged.insert(damaged.end(), batch.damaged.begin(), batch.damaged.end());
  fatal = batch.fatal;
  passed_over.add(batch.passed_over.first, batch.passed_over.lines);
}

Reading read_in_pieces(std::string_view bytes, std::size_t piece, ReadOptions options, const Format* format) {
  Chunker chunker(trickle(bytes, piece), format, options, piece);
  Assembler assembler(options);
  Chunk chunk;
  std::string storage;
  Tokens tokens;
  Batch batch;
  Reading reading;
  while (!chunker.ended() && !reading.fatal) {
    if (!chunker.next(chunk, storage, Wait::kNone)) continue;
    scan(chunk, tokens, options);
    assembler.assemble(tokens, chunker.ended(), batch);
    batch.unpack(tokens);
    reading.add(batch);
  }
  return reading;
}

void require_one_reading(std::string_view bytes, const Format* format) {
  const ReadOptions options = {.keep_going = bytes.size() % 3 == 1, .with_claims = bytes.size() % 3 == 2};
  const Reading whole = read_in_pieces(bytes, 1 << 16, options, format);
  if (read_in_pieces(bytes, 1 + bytes.size() % 61 + bytes.size() / 32, options, format) != whole)
    std::abort();
  ReadOptions general = options;
  general.fast_paths = false;
  if (read_in_pieces(bytes, 1 << 16, general, format) != whole) std::abort();
}

}  // namespace platemaze::internal
