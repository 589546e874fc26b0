#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/reference/checker.h"
#include "io/formats/batch.h"

namespace platemaze::internal {

// One answer from another solver's output, or from a results file in any of our formats.
struct ClaimedResult {
  struct Details {
    std::string text;  // of an answer that is not a number
    std::optional<std::uint64_t> puzzle;
    std::optional<reference::StatedWitness> witness;
  };

  static ClaimedResult of(std::string_view word);

  // These make the part if it is not there yet.
  Details& more();
  reference::StatedWitness& witness();

  Claim answer;
  std::unique_ptr<Details> details;  // null for a bare number, as nearly all are
};
using ClaimedResults = std::vector<ClaimedResult>;

// Watches what stands beside the answers for signs that they are out of order.
class Labels {
 public:
  // A number of a puzzle, counted from 0 or from 1.
  void take_number(std::uint64_t number, ClaimedResult& result);
  // Ids that differ only in a number, as 2.in and 10.in do, must not fall. Throws BadInput.
  void take_id(std::string_view id);

 private:
  std::optional<std::uint64_t> first_number_;
  std::pair<std::string, std::uint64_t> last_id_;  // its text without the number, and the number
};

}  // namespace platemaze::internal
