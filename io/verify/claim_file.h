#pragma once

#include "io/formats/npy/npy_header.h"
#include "io/stream/chunker.h"
#include "io/verify/claims.h"

namespace platemaze::internal {

// Streams the answers in a file, which may be compressed or in UTF-16 like any input. Throws BadInput.
class ClaimFile {
 public:
  ClaimFile(const std::string& path, const std::string& column);

  // Null at the end. The result lasts until the next call.
  const ClaimedResult* next() { return next_ < results_.size() || refill() ? &results_[next_++] : nullptr; }

  [[nodiscard]] std::uint64_t crowded_lines() const { return scanner_.crowded_lines(); }
  [[nodiscard]] const std::string& name() const { return name_; }

 private:
  bool refill();
  void read_text();
  void read_array();

  std::string name_;
  std::optional<Chunker> chunker_;
  bool is_json_ = false;
  std::string storage_;
  ClaimScanner scanner_;
  std::unique_ptr<Lookahead> array_;  // in the chunker's place
  std::string array_type_;
  std::uint64_t left_in_array_ = 0;
  ClaimedResults results_;
  std::size_t next_ = 0;
};

}  // namespace platemaze::internal
