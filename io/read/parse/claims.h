#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "engine/reference/checker.h"
#include "io/read/parse/batch.h"

namespace platemaze::internal {

// One answer from another solver's output, or from a results file in any of our formats.
struct ClaimedResult {
  struct Details {
    std::string text;  // of an answer that is not a number
    std::optional<std::uint64_t> puzzle;
    std::optional<reference::StatedWitness> witness;
  };

  Claim answer;
  std::unique_ptr<Details> details;  // null for a bare number, as nearly all are
};

class ClaimScanner {
 public:
  // Appends the results in some whole lines. Throws a Damage at a line that is not in the file's format.
  void scan(std::string_view lines, std::vector<ClaimedResult>& results);

  [[nodiscard]] std::uint64_t line() const { return line_; }

 private:
  void scan_line(std::string_view line, std::vector<ClaimedResult>& results);

  std::uint64_t line_ = 1;
  bool is_csv_ = false;
};

}  // namespace platemaze::internal
