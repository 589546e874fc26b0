#include "io/base/os/files/byte_source.h"

#include <algorithm>

namespace platemaze::internal {

std::optional<std::size_t> Lookahead::read(std::span<char> buffer, Wait wait) {
  if (seen().empty()) return ended_ ? 0 : source_->read(buffer, wait);
  const std::size_t size = seen().copy(buffer.data(), buffer.size());
  skip(size);
  return size;
}

bool Lookahead::read_more(Wait wait) {
  // A tiny input should not pay for a big buffer.
  constexpr std::size_t kFirstRead = 1 << 10;
  constexpr std::size_t kLargestRead = 1 << 16;
  if (ended_) return true;
  const std::size_t read_size = std::clamp(end_ * 4, kFirstRead, kLargestRead);
  if (begin_ > 0) std::char_traits<char>::move(buffer_.data(), seen().data(), seen().size());
  end_ -= begin_;
  begin_ = 0;
  if (buffer_.size() < end_ + read_size) buffer_.resize(end_ + read_size);
  const auto size = source_->read(std::span(buffer_).subspan(end_), wait);
  ended_ = size == 0;
  end_ += size.value_or(0);
  return size.has_value();
}

std::string_view Lookahead::peek(std::size_t size) {
  while (seen().size() < size && !ended_) read_more(Wait::kForever);
  return seen().substr(0, size);
}

}  // namespace platemaze::internal
