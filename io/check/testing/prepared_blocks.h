#pragma once

#include <string>
#include <vector>

#include "engine/parallel/thread_pool.h"
#include "io/check/testing/test_stream.h"

namespace platemaze::internal {

// Gives a stream a block at a time, solved and written as text. With a pool, its threads work some blocks
// ahead.
class PreparedBlocks {
 public:
  struct Block {
    std::vector<Puzzle> puzzles;
    std::vector<Answer> answers;
    std::string text;
    std::future<void> prepared;
  };

  // The header comes before the first block's text.
  PreparedBlocks(const TestStream& stream, std::string header, ThreadPool* pool);
  PreparedBlocks(const PreparedBlocks&) = delete;
  ~PreparedBlocks();

  // It lasts until the next call, and is empty at the end.
  const Block& next();

 private:
  void start(Block& block);

  const TestStream& stream_;
  ThreadPool* pool_;
  std::vector<Block> ring_;
  std::uint64_t given_ = 0;    // blocks
  std::uint64_t started_ = 0;  // puzzles
};

}  // namespace platemaze::internal
