#include "io/check/testing/prepared_blocks.h"

#include <algorithm>

#include "engine/search/solve.h"
#include "io/base/os/process/signals.h"
#include "io/puzzles/formats/format.h"

namespace platemaze::internal {
namespace {

// This many fill the search's vectors, and a pipe.
constexpr std::uint64_t kPreparedAtOnce = 4096;
// Breeding is slow, and Ctrl-C should not wait for a whole block.
constexpr std::size_t kMadeAtOnce = 256;
// Each takes a megabyte. Long before this many are in use, the one thread that writes them sets the pace.
constexpr int kMostBlocks = 32;

}  // namespace

PreparedBlocks::PreparedBlocks(const TestStream& stream, std::string header, ThreadPool* pool)
    : stream_(stream),
      pool_(pool != nullptr && pool->threads() > 1 && stream.size() > kPreparedAtOnce ? pool : nullptr),
      ring_(pool_ != nullptr ? std::min(3 * pool_->threads(), kMostBlocks) : 1) {
  ring_[0].text = std::move(header);
}

PreparedBlocks::~PreparedBlocks() {
  for (const Block& block : ring_) {
    if (block.prepared.valid()) block.prepared.wait();
  }
}

const PreparedBlocks::Block& PreparedBlocks::next() {
  if (given_ == 0) {
    for (Block& block : ring_) start(block);
  } else {
    Block& used = ring_[(given_ - 1) % ring_.size()];
    used.text.clear();
    start(used);
  }
  Block& block = ring_[given_++ % ring_.size()];
  if (block.prepared.valid()) block.prepared.get();
  return block;
}

void PreparedBlocks::start(Block& block) {
  block.puzzles.resize(std::min(kPreparedAtOnce, stream_.size() - started_));
  block.answers.resize(block.puzzles.size());
  const auto prepare = [this, &block, first = started_] {
    for (std::size_t done = 0; done < block.puzzles.size(); done += kMadeAtOnce) {
      throw_if_interrupted();
      stream_.fill(
          first + done,
          std::span(block.puzzles).subspan(done, std::min(kMadeAtOnce, block.puzzles.size() - done)));
    }
    solve(block.puzzles, block.answers);
    append_puzzles(block.text, kJudgeFormat, block.puzzles);
  };
  started_ += block.puzzles.size();
  if (pool_ == nullptr) return prepare();
  block.prepared = pool_->start(prepare);
}

}  // namespace platemaze::internal
