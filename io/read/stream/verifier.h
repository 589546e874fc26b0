#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "io/read/parse/claims.h"
#include "io/read/stream/chunker.h"
#include "io/read/stream/puzzle_stream.h"

namespace platemaze::internal {

// Streams the answers in a file, which may be compressed or in UTF-16 like any input.
class ClaimFile {
 public:
  explicit ClaimFile(const std::string& path);

  // Null at the end. The result lasts until the next call.
  const ClaimedResult* next() { return next_ < results_.size() || refill() ? &results_[next_++] : nullptr; }

  [[nodiscard]] std::uint64_t crowded_lines() const { return scanner_.crowded_lines(); }
  [[nodiscard]] const std::string& name() const { return name_; }

 private:
  static constexpr std::size_t kReadSize = 16 << 10;

  bool refill();

  std::string name_;
  Chunker chunker_;
  std::string storage_;
  ClaimScanner scanner_;
  std::vector<ClaimedResult> results_;
  std::size_t next_ = 0;
};

// Compares claimed answers with true ones, batch by batch and in order. Each call returns the text
// that it has to report.
class Verifier {
 public:
  // With no file of answers, claims come from beside each input or from within it.
  Verifier(const std::string& answers_path, std::uint64_t most_listed);

  std::string compare(const StreamedBatch& solved);
  // A shard that stops before the last puzzle cannot tell what answers are extra.
  std::string finish(bool at_last_puzzle = true);

  [[nodiscard]] bool passed() const { return wrong_ + missing_ + extra_ == 0; }

 private:
  void judge(const StreamedBatch& batch, std::size_t index, const ClaimedResult* claim);
  void list(const StreamedBatch& batch, std::size_t index, const std::string& finding);
  void close_answers();

  std::optional<ClaimFile> answers_;
  bool one_file_for_all_;
  std::uint64_t most_listed_;
  std::string report_;
  std::uint64_t claims_taken_ = 0;  // from the open file
  std::uint64_t puzzles_ = 0;
  std::uint64_t wrong_ = 0;
  std::uint64_t missing_ = 0;
  std::uint64_t extra_ = 0;
  std::uint64_t witnesses_ = 0;
};

}  // namespace platemaze::internal
