#pragma once

#include "io/puzzles/stream/chunker.h"
#include "io/sets/verify/answer_text.h"

namespace platemaze::internal {

// Streams the answers in a file, which may be compressed or in UTF-16 like any input. Throws BadInput.
class AnswerFile {
 public:
  // The column, if the user has named one, must outlast this.
  AnswerFile(std::unique_ptr<ByteSource> source, std::string name, std::string_view column);

  // Null at the end. The result lasts until the next call.
  const ClaimedResult* next() {
    return next_ < text_.results.size() || refill() ? &text_.results[next_++] : nullptr;
  }

  [[nodiscard]] std::uint64_t crowded_lines() const { return text_.crowded_lines; }
  [[nodiscard]] const std::string& name() const { return name_; }

 private:
  bool refill();
  void read_text();
  void read_array();

  std::string name_;
  AnswerText text_;
  std::size_t next_ = 0;

  ReadOptions options_;
  std::optional<Chunker> chunker_;
  std::string storage_;
  Tokens tokens_;

  std::unique_ptr<Lookahead> array_;  // in the chunker's place
  std::string array_type_;
  std::uint64_t left_in_array_ = 0;
};

}  // namespace platemaze::internal
