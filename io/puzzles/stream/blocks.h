#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "io/puzzles/formats/format.h"
#include "io/puzzles/stream/compression.h"

// An output is cut into blocks at fixed counts, so its bytes do not depend on how its contents were handed
// over. Cutting copies nothing, and any thread can then encode a block.
namespace platemaze::internal {

// Text, or else puzzles.
struct Contents {
  std::string text;
  std::vector<Puzzle> puzzles;
  std::vector<Claim> claims;       // one for each, or none
  std::vector<Witness> witnesses;  // likewise; an Output finds these, and writes them in place of claims

  [[nodiscard]] std::size_t size() const { return text.size() + puzzles.size(); }
};

struct Block {
  struct Part {
    std::shared_ptr<const Contents> contents;
    std::size_t first;
    std::size_t count;
  };

  std::vector<Part> parts;
  BlockPlace place{};  // in puzzles, or in bytes of text
  std::uint32_t number = 0;
};

class BlockCutter {
 public:
  // The format is that of the puzzles, or is null for text.
  BlockCutter(const Format* format, std::optional<Compression> compression, SetFacts set);

  // Whether blocks are needed at all.
  [[nodiscard]] bool cuts() const {
    return compression_ || (format_ != nullptr && format_->frame_block != nullptr);
  }
  [[nodiscard]] std::uint64_t size() const { return open_.place.before + open_.place.count; }

  // Appends the blocks that are complete. A full one waits until it is known not to be the last.
  void add(const std::shared_ptr<const Contents>& contents, std::vector<Block>& blocks);
  Block finish();

  void encode(const Block& block, std::string& out) const;
  // It comes before all blocks, and takes the same room whatever it says.
  [[nodiscard]] std::string encode_header(std::string_view header);

 private:
  void encode_data(const Block& block, std::string& out) const;

  const Format* format_;
  std::optional<Compression> compression_;
  Block open_;
};

}  // namespace platemaze::internal
