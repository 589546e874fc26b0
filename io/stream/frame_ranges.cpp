#include "io/stream/frame_ranges.h"

#include "io/text/errors.h"

namespace platemaze::internal {

std::unique_ptr<Ranges> FrameRanges::of(const std::shared_ptr<const InputFile>& file,
                                        const Scanner& scanner) {
  auto ranges = std::make_unique<FrameRanges>(file, scanner);
  FrameOrder order;
  std::uint64_t offset = 0;
  while (offset < *file->size()) {
    const auto label = ranges->label_at(offset);
    if (!label || !label->is_of_puzzles || !order.take(label)) return nullptr;
    offset += label->size;
  }
  return offset == *file->size() && order.is_whole() && scanner ? std::move(ranges) : nullptr;
}

std::optional<FrameLabel> FrameRanges::label_at(std::uint64_t offset) {
  return label_in(
      file_->read_at(offset, std::min<std::uint64_t>(kLongestLabel, *file_->size() - offset), label_));
}

std::uint64_t FrameRanges::skip(std::uint64_t most) {
  std::uint64_t skipped = 0;
  for (std::optional<FrameLabel> label; (label = label_at(position_)) && label->puzzles <= most - skipped;) {
    skipped += label->puzzles;
    position_ += label->size;
  }
  return skipped;
}

FileRange FrameRanges::next(std::size_t /*size*/, Chunk& chunk) {
  const std::uint64_t begin = position_;
  const auto label = label_at(begin);
  if (!label) throw SystemError("a compressed file changed while it was being read");
  position_ += label->size;
  const auto scan = [label = *label, scanner = scanner_](std::string_view frame, Tokens& tokens,
                                                         const ReadOptions& options) {
    thread_local ReadBuffer buffer;
    const std::span<char> data = buffer.room_for(0, label.data_size);
    try {
      unpack_frame(frame, data);
    } catch (const BadInput& error) {
      return tokens.add_broken(error.what());
    }
    scanner({data.data(), data.size()}, tokens, options);
  };
  chunk.reset(true);
  chunk.pieces.push_back({scan, 0, label->size});
  return {file_, begin, position_};
}

}  // namespace platemaze::internal
