#include "io/puzzles/stream/blocks.h"

#include <algorithm>
#include <utility>

namespace platemaze::internal {

BlockCutter::BlockCutter(const Format* format, std::optional<Compression> compression, SetFacts set)
    : format_(format), compression_(compression), open_{.place = {.set = set}} {}

void BlockCutter::add(const std::shared_ptr<const Contents>& contents, std::vector<Block>& blocks) {
  constexpr std::size_t kBytesInBlock = 1 << 20;
  const std::size_t most = format_ != nullptr ? kPuzzlesInBlock : kBytesInBlock;
  if (!cuts()) {
    open_.place.before += contents->size();
    return blocks.push_back({{{contents, 0, contents->size()}}});
  }
  for (std::size_t first = 0; first < contents->size();) {
    if (open_.place.count == most)
      blocks.push_back(std::exchange(open_, {{}, {size(), 0, false, open_.place.set}, open_.number + 1}));
    const std::size_t count = std::min(contents->size() - first, most - open_.place.count);
    if (open_.place.before == 0 && !contents->claims.empty())
      open_.place.set.has_answers |=
          std::ranges::any_of(std::span(contents->claims).subspan(first, count), &Claim::has_value);
    open_.parts.push_back({contents, first, count});
    open_.place.count += count;
    first += count;
  }
}

Block BlockCutter::finish() {
  open_.place.is_last = true;
  return open_;
}

void BlockCutter::encode(const Block& block, std::string& out) const {
  thread_local std::string data;
  if (!cuts()) return encode_data(block, out);
  data.clear();
  encode_data(block, data);
  if (format_ != nullptr && format_->frame_block != nullptr) format_->frame_block(data, block.place);
  if (!compression_) {
    out += data;
    return;
  }
  append_frame(*compression_, data,
               {.puzzles = format_ != nullptr ? block.place.count : 0,
                .number = block.number,
                .is_of_puzzles = format_ != nullptr,
                .is_last = block.place.is_last},
               out);
}

void BlockCutter::encode_data(const Block& block, std::string& out) const {
  for (const auto& [contents, first, count] : block.parts) {
    if (format_ == nullptr) {
      out.append(contents->text, first, count);
    } else if (!contents->witnesses.empty()) {
      for (std::size_t i = first; i < first + count; ++i)
        format_->append_with_witness(out, contents->puzzles[i], contents->witnesses[i]);
    } else {
      const std::span<const Claim> claims = contents->claims;
      append_puzzles(out, *format_, std::span(contents->puzzles).subspan(first, count),
                     claims.empty() ? claims : claims.subspan(first, count));
    }
  }
}

std::string BlockCutter::encode_header(std::string_view header) {
  if (!compression_) return std::string(header);
  open_.number = std::max(open_.number, 1U);
  std::string frame;
  append_frame(*compression_, header, {.is_of_puzzles = format_ != nullptr}, frame, true);
  return frame;
}

}  // namespace platemaze::internal
