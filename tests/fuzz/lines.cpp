#include "tests/support/reading.h"

using namespace platemaze::internal;

// Judge and line text.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  // A line in front keeps the bytes from being taken for gzip or UTF-16, which have their own fuzzer.
  require_one_reading("\n\n\n\n" + std::string(data, size), &kJudgeFormat);
  return 0;
}
