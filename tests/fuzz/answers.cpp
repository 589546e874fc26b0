#include "io/puzzles/formats/text/lines.h"
#include "io/sets/verify/answer_file.h"
#include "tests/support/reading.h"

using namespace platemaze::internal;

// What `verify --answers` and `validate` read.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  const std::string_view bytes(data, size);
  if (const auto damage = validate_strictly(bytes)) static_cast<void>(damage->message(bytes));
  try {
    AnswerFile file(trickle(bytes, 1 + size / 4), "answers", size % 7 == 0 ? "got" : "");
    while (const ClaimedResult* const result = file.next()) {
      if (result->details && result->details->witness)
        reference::find_flaw(kOpenPuzzle, result->answer.value_or(0), *result->details->witness);
    }
  } catch (const BadInput&) {
  }
  return 0;
}
