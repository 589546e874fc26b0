#include "io/read/stream/chunker.h"

#include <algorithm>

#include "io/read/parse/lines.h"
#include "io/read/stream/decoding.h"
#include "io/read/stream/fortran_slices.h"
#include "io/text/errors.h"
#include "io/text/unicode.h"

namespace platemaze::internal {
namespace {

// The first position from `at` on that follows a line end, if the text is long enough to tell.
std::optional<std::size_t> line_start_from(std::string_view text, std::size_t at, bool text_is_all) {
  for (std::size_t start = at - std::min(at, kLongestLineEnd);;) {
    const std::size_t end = find_line_end(text, start);
    start = end + line_end_size(text.substr(end));
    if (start == text.size()) return text_is_all ? std::optional(start) : std::nullopt;
    if (start >= at) return start;
  }
}

}  // namespace

Chunker::Chunker(std::unique_ptr<ByteSource> source, std::optional<Syntax> syntax, std::size_t read_size,
                 std::shared_ptr<const InputFile> file)
    : read_size_(read_size) {
  try {
    Decoded decoded = decode(std::move(source));
    source_ = std::move(decoded.bytes);
    if (!decoded.unchanged) file.reset();
    while (!syntax && !(syntax = recognise_syntax(source_->seen(), source_->ended()))) {
      source_->look_further(Wait::kForever);
    }
    syntax_ = *syntax;
    is_plain_lines_ = file && syntax_ == Syntax::kLines && can_cut_at_any_line(source_->peek(kOpeningSize));
    if (syntax_ == Syntax::kNpy) source_ = in_fortran_slices(std::move(source_), std::move(file));
  } catch (const BadInput& error) {
    broken_ = error.what();
  }
  splitter_ = splitter_for(syntax_);
}

bool Chunker::next(Chunk& chunk, std::string& storage, Wait wait) {
  chunk.reset(syntax_);
  std::size_t taken = 0;
  while (taken == 0 && !ended_ && broken_.empty()) {
    // A tiny input should not pay for a big buffer.
    const std::size_t size =
        source_->seen().empty() && !source_->ended() ? read_size_ : source_->seen().size() + 1;
    pending_.resize(std::max(pending_.size(), pending_size_ + size));
    std::optional<std::size_t> received;
    try {
      received = source_->read(std::span(pending_).subspan(pending_size_, size), wait);
    } catch (const BadInput& error) {
      broken_ = error.what();
      break;
    }
    if (!received) return false;
    pending_size_ += *received;
    ended_ = *received == 0;
    chunk.reset(syntax_);
    taken = splitter_->split({pending_.data(), pending_size_}, ended_, chunk);
    broken_ = chunk.broken;
  }
  chunk.broken = broken_;
  ended_ = ended_ || !broken_.empty();

  storage.swap(pending_);
  chunk.bytes = {storage.data(), taken};
  pending_size_ -= taken;
  pending_.resize(std::max(pending_.size(), pending_size_));
  storage.copy(pending_.data(), pending_size_, taken);
  return true;
}

void LineRange::read(Chunk& chunk, std::string& storage) const {
  constexpr std::size_t kUsualOverhang = 512;
  constexpr std::size_t kLongestOverhang = kLongestLine + 2 * kLongestLineEnd;
  const std::uint64_t origin = begin - std::min<std::uint64_t>(begin, kLongestLineEnd);
  const std::uint64_t available = *file->size() - origin;

  std::string_view text;
  std::optional<std::size_t> last;
  for (std::size_t overhang = kUsualOverhang; !last; overhang *= 8) {
    const std::size_t size =
        std::min<std::uint64_t>(end - origin + std::min(overhang, kLongestOverhang), available);
    storage.resize(std::max(storage.size(), size));
    file->read_at(origin + text.size(), std::span(storage).subspan(text.size(), size - text.size()));
    text = {storage.data(), size};
    last = line_start_from(text, end - origin, size == available);
    // The scanner refuses a line that is too long, and needs no more of it than this.
    if (!last && overhang >= kLongestOverhang) last = size;
  }
  const std::size_t first = begin == 0 ? 0 : *line_start_from(text, begin - origin, true);

  chunk.reset(Syntax::kLines);
  if (first >= *last) return;
  chunk.bytes = text.substr(first, *last - first);
  chunk.pieces.push_back({Chunk::Piece::kLines, 0, chunk.bytes.size()});
}

}  // namespace platemaze::internal
