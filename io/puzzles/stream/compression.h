#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "io/base/os/files/byte_source.h"

namespace platemaze::internal {

enum class Compression { kGzip, kZstd };

std::optional<Compression> compression_of_data(std::string_view magic);  // its first four bytes
std::optional<Compression> compression_of_name(std::string_view path);

// Joined members read as one, even if some are gzip and some zstd. A zstd window, which is held in
// memory, may have up to 2 to the power `window_bits` bytes.
std::unique_ptr<ByteSource> decompress(std::unique_ptr<Lookahead> source, Compression compression,
                                       int window_bits);

// We compress a file as independent frames, which gzip calls members, so that all threads can write it and
// read it. Each starts with a label that other programs pass over. docs/formats.md gives it to the byte.
struct FrameLabel {
  std::uint32_t size = 0;  // of the whole frame
  std::uint32_t data_size = 0;
  std::uint32_t puzzles = 0;
  std::uint32_t number = 0;    // counted from 0
  bool is_of_puzzles = false;  // and then it holds only whole ones
  bool is_last = false;
};

constexpr std::size_t kLongestLabel = 36;
constexpr std::size_t kMostFrameData = 4 << 20;

// Fills in the label's sizes. A file of one frame needs no label, and gets none. Data that is only stored
// takes the same room whatever it is, and must be under 256 bytes.
void append_frame(Compression compression, std::string_view data, FrameLabel label, std::string& out,
                  bool is_stored = false);

// Whether more bytes could make these the start of a label.
bool may_start_label(std::string_view bytes);
// None unless the bytes start with a sound one.
std::optional<FrameLabel> label_in(std::string_view bytes);

// Follows a file's frames, for a file that is cut between two is still sound gzip or zstd.
class FrameOrder {
 public:
  // Returns whether a frame with this label, or with none, may come next.
  bool take(const std::optional<FrameLabel>& label) {
    const bool follows = (label ? label->number : 0) == next_;
    next_ = label && !label->is_last ? label->number + 1 : 0;
    return follows;
  }
  [[nodiscard]] bool is_whole() const { return next_ == 0; }

 private:
  std::uint32_t next_ = 0;
};

// The data must be just the label's size. Throws BadInput.
void unpack_frame(std::string_view frame, std::span<char> data);

}  // namespace platemaze::internal
