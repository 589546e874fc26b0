#include "io/verify/claimed_result.h"

#include <utility>

#include "io/text/errors.h"
#include "io/text/numbers.h"

namespace platemaze::internal {

ClaimedResult ClaimedResult::of(std::string_view word) {
  ClaimedResult result = {parse_whole_number(word), nullptr};
  if (!result.answer) result.more().text = word;
  return result;
}

ClaimedResult::Details& ClaimedResult::more() {
  if (!details) details = std::make_unique<Details>();
  return *details;
}

reference::StatedWitness& ClaimedResult::witness() {
  return more().witness ? *more().witness : more().witness.emplace();
}

void Labels::take_number(std::uint64_t number, ClaimedResult& result) {
  if (!first_number_) first_number_ = number;
  result.more().puzzle = number + (first_number_ == 0 ? 1 : 0);
}

void Labels::take_id(std::string_view id) {
  const std::string_view digits = first_digits(id);
  const auto number = parse_number<std::uint64_t>(digits);
  if (!number) return;
  const std::string stem = std::string(id.begin(), digits.begin()).append(digits.end(), id.end());
  const auto last = std::exchange(last_id_, {stem, *number});
  if (last.first == stem && *number < last.second)
    throw BadInput("the id is lower than the one before, so the answers may be out of order");
}

}  // namespace platemaze::internal
