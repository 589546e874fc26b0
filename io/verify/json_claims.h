#pragma once

#include "io/verify/claimed_result.h"

namespace platemaze::internal {

// Appends the answers in one JSON value: a record, a list of answers or records, or an object that has such a
// list. `column` is the key that the user named, if any. Throws BadInput.
void scan_json_claims(std::string_view text, std::string_view column, Labels& labels,
                      ClaimedResults& results);

}  // namespace platemaze::internal
