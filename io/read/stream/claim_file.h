#pragma once

#include <string>
#include <vector>

#include "io/read/parse/claims.h"
#include "io/read/stream/chunker.h"

namespace platemaze::internal {

// Streams the answers in a file, which may be compressed or in UTF-16 like any input.
class ClaimFile {
 public:
  explicit ClaimFile(const std::string& path);

  // Null at the end. The result lasts until the next call.
  const ClaimedResult* next() { return next_ < results_.size() || refill() ? &results_[next_++] : nullptr; }

  [[nodiscard]] const std::string& name() const { return name_; }

 private:
  bool refill();

  std::string name_;
  Chunker chunker_;
  std::string storage_;
  ClaimScanner scanner_;
  std::vector<ClaimedResult> results_;
  std::size_t next_ = 0;
};

}  // namespace platemaze::internal
