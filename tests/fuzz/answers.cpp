#include "io/formats/lines/strict.h"
#include "io/verify/claims.h"

using namespace platemaze::internal;

// What `verify --answers` and `validate` read.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  const std::string_view bytes(data, size);
  if (const auto damage = validate_strictly(bytes)) static_cast<void>(damage->message(bytes));
  std::vector<ClaimedResult> results;
  try {
    ClaimScanner().scan(bytes, results);
  } catch (const Damage& damage) {
    static_cast<void>(damage.message("answers"));
  }

  for (const ClaimedResult& result : results) {
    if (result.details && result.details->witness) {
      reference::find_flaw(kOpenPuzzle, result.answer.value_or(0), *result.details->witness);
    }
  }
  return 0;
}
