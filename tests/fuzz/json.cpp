#include "tests/support/reading.h"

using namespace platemaze::internal;

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  demand_one_reading("    " + std::string(data, size), &kJsonFormat);
  return 0;
}
