#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/parallel/thread_pool.h"

namespace platemaze::internal {

class ByteSource {
 public:
  virtual ~ByteSource() = default;

  // Reads what there is, without waiting to fill the buffer. Returns 0 at the end, and nothing if
  // the wait was over first. Throws BadInput for corrupt data, after delivering all that came before it.
  virtual std::optional<std::size_t> read(std::span<char> buffer, Wait wait) = 0;
};

// A source with a buffer in front, to look at bytes before taking them.
class Lookahead final : public ByteSource {
 public:
  explicit Lookahead(std::shared_ptr<ByteSource> source) : source_(std::move(source)) {}

  std::optional<std::size_t> read(std::span<char> buffer, Wait wait) override;

  [[nodiscard]] std::string_view seen() const {
    return std::string_view(buffer_).substr(begin_, end_ - begin_);
  }
  [[nodiscard]] bool ended() const { return ended_; }
  void skip(std::size_t size) { begin_ += size; }

  // Reads once more. Returns false if the wait was over first.
  bool read_more(Wait wait);
  // Waits for so many bytes, or the end.
  std::string_view peek(std::size_t size);

 private:
  std::shared_ptr<ByteSource> source_;
  std::string buffer_;
  std::size_t begin_ = 0;
  std::size_t end_ = 0;
  bool ended_ = false;
};

}  // namespace platemaze::internal
