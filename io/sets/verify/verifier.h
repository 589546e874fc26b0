#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/parallel/shard.h"
#include "io/puzzles/stream/puzzle_stream.h"
#include "io/sets/verify/answer_file.h"

namespace platemaze::internal {

struct Mismatch {
  std::uint64_t number;
  std::string file;  // printable, as is the finding
  Puzzle puzzle;
  Answer expected;
  Claim claimed;
  std::string finding;  // such as "claimed 14"
};

struct Verification {
  std::uint64_t puzzles = 0;
  std::uint64_t wrong = 0;
  std::uint64_t missing = 0;
  std::uint64_t extra = 0;
  std::uint64_t witnesses = 0;  // that were sound
  std::vector<Mismatch> mismatches;

  [[nodiscard]] bool passed() const { return wrong + missing + extra == 0; }
  [[nodiscard]] std::string summary() const;
};

struct VerifyOptions {
  std::string answers_path;  // with none, claims come from beside each input or from within it
  std::string column;
  std::uint64_t most_listed = 10;
  bool keeps_listed = false;  // in the result, as well as in the text
  bool requires_witness = false;
};

// Compares claimed answers with true ones, batch by batch and in order. Each call returns the text
// that it has to report.
class Verifier {
 public:
  explicit Verifier(VerifyOptions options);

  std::string compare(const StreamedBatch& solved);
  // A shard that stops before the last puzzle cannot tell what answers are extra.
  std::string finish(bool at_last_puzzle = true);

  [[nodiscard]] const Verification& result() const { return result_; }

 private:
  void judge(const StreamedBatch& batch, std::size_t index, const ClaimedResult* claim);
  void list(const StreamedBatch& batch, std::size_t index, Claim claimed, const std::string& finding);
  [[nodiscard]] bool has_listed_enough() const {
    return result_.wrong + result_.missing > options_.most_listed;
  }
  void open_answers(const std::string& path);
  void close_answers();

  VerifyOptions options_;
  bool one_file_for_all_;
  std::optional<AnswerFile> answers_;
  std::string report_;
  std::uint64_t claims_taken_ = 0;  // from the open file
  Claim first_claim_;
  Verification result_;
};

std::string to_json(const Verification& verification, Shard shard);
std::string to_junit(const Verification& verification, double seconds);

}  // namespace platemaze::internal
