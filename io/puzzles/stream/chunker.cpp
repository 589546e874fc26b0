#include "io/puzzles/stream/chunker.h"

#include <algorithm>

#include "io/base/text/errors.h"
#include "io/puzzles/stream/decoding.h"

namespace platemaze::internal {

Chunker::Chunker(std::shared_ptr<ByteSource> source, const Format* format, const ReadOptions& options,
                 std::size_t read_size, std::shared_ptr<const InputFile> file)
    : read_size_(read_size) {
  try {
    Decoded decoded = decode(std::move(source));
    source_ = std::move(decoded.bytes);
    if (!decoded.unchanged) file.reset();
    const Format* found = nullptr;
    while ((found = recognise_format(source_->seen(), source_->ended(), options, format)) == nullptr)
      source_->read_more(Wait::kForever);
    format_ = found;
    splitter_ = format_->make_splitter(source_->seen(), options);
    has_no_bytes_ = source_->ended() && source_->seen().empty();
    const Lookahead* const unsliced = source_.get();
    if (format_ == &kNpyFormat) source_ = in_fortran_slices(std::move(source_), file);
    can_read_ranges_ = file && source_.get() == unsliced && (format_->is_binary() || line_scanner());
  } catch (const BadInput& error) {
    broken_ = error.what();
  }
}

bool Chunker::next(Chunk& chunk, std::string& storage, Wait wait) {
  chunk.reset(format_->is_binary());
  chunk.may_be_empty = ended_ = has_no_bytes_;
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
    chunk.reset(format_->is_binary());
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

}  // namespace platemaze::internal
