#include "io/read/stream/claim_file.h"

#include "io/system/input_file.h"
#include "io/text/errors.h"

namespace platemaze::internal {

constexpr std::size_t kReadSize = 16 << 10;

ClaimFile::ClaimFile(const std::string& path)
    : name_(input_name(path)), chunker_(std::make_unique<InputFile>(path), Syntax::kLines, kReadSize) {}

bool ClaimFile::refill() {
  results_.clear();
  next_ = 0;
  try {
    for (Chunk chunk; results_.empty() && !chunker_.ended();) {
      chunker_.next(chunk, storage_, Wait::kForever);
      for (const Chunk::Piece piece : chunk.pieces) scanner_.scan(chunk.at(piece), results_);
      if (!chunk.broken.empty()) throw Damage{scanner_.line(), 0, chunk.broken, {}};
    }
  } catch (const Damage& damage) {
    throw BadInput(damage.message(name_));
  }
  return !results_.empty();
}

}  // namespace platemaze::internal
