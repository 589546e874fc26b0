#pragma once

#include <string_view>

#include "io/read/parse/chunk.h"

namespace platemaze::internal {

class LineSplitter final : public Splitter {
 public:
  std::size_t split(std::string_view pending, bool is_all, Chunk& chunk) override;

 private:
  std::size_t searched_ = 0;
  bool after_carriage_return_ = false;
};

// Scans whole lines of text.
void scan_lines(std::string_view text, Tokens& tokens, const ScanOptions& options);

}  // namespace platemaze::internal
