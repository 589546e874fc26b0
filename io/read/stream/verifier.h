#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "io/read/stream/claim_file.h"
#include "io/read/stream/puzzle_stream.h"

namespace platemaze::internal {

// Compares claimed answers with true ones, batch by batch and in order. Each call returns the text
// that it has to report.
class Verifier {
 public:
  // With no file of answers, claims come from beside each input or from within it.
  Verifier(const std::string& answers_path, std::uint64_t most_listed);

  std::string compare(const StreamedBatch& solved);
  std::string finish();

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
